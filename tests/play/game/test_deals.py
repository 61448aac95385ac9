from datetime import date, datetime
from functools import partial
from urllib.parse import parse_qs

import pytest
from support.helpers import LOSING_LINE, WINNING_LINE

from gaygordons import PARLETT, Game, Rules, deal, grade, is_fair, read_game, solve, win_chance
from gaygordons.core.rules import ALL_RULES
from gaygordons.play.game.deals import deal_random_game
from gaygordons.play.game.saved_games import open_game, resume_game
from gaygordons.play.game.urls import open_daily_deal
from gaygordons.play.record.sharing import build_sharing
from gaygordons.solver.catalog import fair_index, finder
from gaygordons.solver.search.grades import GRADES


def test_new_deal_uses_the_last_chosen_grade_and_rules(driver):
    five_pile_rules = Rules.parse("parlett piles=5")
    driver.execute_global_command(deal_random_game, rules=five_pile_rules, kind="hard")
    view = driver.execute_actions("new")
    assert driver.position.rules == five_pile_rules
    assert grade(driver.position) == "hard"
    assert view.title.endswith(", hard")
    assert view.rules.startswith("five piles, stacked reserve")


def test_unfiltered_deal_has_no_grade_in_its_title(driver):
    assert (
        driver.execute_global_command(deal_random_game, kind="any").title
        == f"Deal {driver.game.deal}"
    )


def test_deals_do_not_repeat(driver, monkeypatch):
    numbers = fair_index.list_suitable_deals(Rules(), "hard")[:12]
    monkeypatch.setattr(fair_index, "list_suitable_deals", lambda *_: numbers)
    deal_numbers = set()
    for _ in numbers:
        driver.execute_global_command(deal_random_game, kind="winnable")
        deal_numbers.add(driver.game.deal)
    assert deal_numbers == set(numbers)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_offered_deals_are_fair_and_graded_without_a_search(driver, rules):
    for kind in None, *GRADES, "winnable":
        command = partial(deal_random_game, rules=rules, kind=kind)
        title = driver.session.execute_global_command(command).title
        driver.refresh_view()
        deal_grade = title.rpartition(" ")[2]
        assert kind == "winnable" or deal_grade == (kind or "easy")
        assert driver.game.deal in fair_index.list_suitable_deals(rules, deal_grade)
    assert is_fair(driver.position)


def test_five_pile_deals_are_unsuitable_only_after_all_suitable_ones():
    rules = Rules(piles=5)
    *dealt, last_number = fair_index.list_suitable_deals(rules, "hard")
    assert finder.choose_fair_deal(rules, "hard", dealt.__contains__) == last_number
    number = finder.choose_fair_deal(rules, "hard", [*dealt, last_number].__contains__)
    assert number in fair_index.list_unsuitable_deals(rules, "hard")


@pytest.mark.parametrize("query", ["?deal=100001", "deal=100001&rules=standard&moves=9D2C-AHTC"])
def test_url_of_a_started_deal_resumes_it(driver, query):
    driver.play_pairs([("9D", "2C"), ("AH", "TC")])
    assert driver.open_url(query).step == 2
    driver.execute_actions("new")
    assert driver.open_url(query).step == 2
    assert driver.get_counts() == (1, 0, 0)


def test_url_format_of_earlier_releases_opens_its_deal(driver):
    driver.open_url("?deal=100001&rules=parlett")
    assert driver.position == deal(100001, PARLETT)


@pytest.mark.parametrize("query", ["deal=x", "puzzle=0", "puzzle=x", "daily=soon", "layout=JC"])
def test_invalid_url_is_rejected_and_keeps_the_current_game(driver, query):
    assert driver.open_url(query).tone == "refused"
    assert driver.position == deal(100001)


def test_shared_url_and_text_reproduce_the_game(driver):
    driver.execute_global_command(open_game, game=read_game("9D JC\nJD 2C\n2D\n9S"))
    driver.play_pairs([("2D", "9S")])
    game, shared = driver.game, driver.session.execute_query(build_sharing)
    driver.execute_actions("new")
    driver.open_url(shared.url_query_with_moves)
    assert driver.game == game == read_game(shared.text)
    assert "moves" not in parse_qs(shared.url_query)


def test_partial_layout_reports_the_number_of_missing_cards(driver):
    assert (
        "50 of the 52"
        in driver.execute_global_command(open_game, game=read_game("JC\nJD")).message.text
    )


def test_game_left_by_undo_is_named_and_resumable(driver):
    driver.play_pairs(WINNING_LINE)
    driver.deal_game(26)
    driver.play_pairs(LOSING_LINE)
    assert "Deal 26 is kept in My games" in driver.execute_actions(*["undo"] * 4).message.text
    driver.execute_actions("new")
    past_game = driver.get_record().past.games[0]
    assert past_game.title == "Deal 26"
    assert past_game.result == "unfinished"
    assert past_game.can_resume
    driver.execute_global_command(resume_game, game_id=past_game.id)
    assert driver.game.moves == LOSING_LINE


def test_resumed_game_opens_at_its_last_position(driver):
    driver.play_pairs(WINNING_LINE[:5])
    driver.execute_actions("undo", "undo", "new")
    assert (
        driver.execute_global_command(
            resume_game, game_id=driver.get_record().past.games[0].id
        ).step
        == 3
    )
    driver.play_pairs(WINNING_LINE[3:])
    assert driver.get_counts() == (1, 1, 1)


@pytest.mark.parametrize("is_abandoned", [False, True])
def test_game_finished_by_the_demo_reopens_at_its_start(driver, is_abandoned):
    driver.run_demo(26)
    if is_abandoned:
        driver.execute_actions("new")
        driver.execute_global_command(resume_game, game_id=driver.get_record().past.games[0].id)
    else:
        driver.deal_game(100001, from_start=False)
    assert driver.position == deal(100001)


def test_undo_and_redo_across_attempts_describe_the_destination(driver):
    driver.play_pairs(WINNING_LINE[:1])
    driver.deal_game(26)
    assert driver.execute_actions("undo").message.text == "Deal 100001 is back on the table."
    assert driver.execute_actions("restart", "undo").message.text == "Back where you were."
    assert driver.execute_actions("redo").message.text == "Back at the start."


def test_a_daily_deal_is_found_outside_the_transaction(driver):
    view = driver.session.execute_command(open_daily_deal)
    assert view.is_busy
    assert driver.session.get_pending_task().function == finder.daily_deal


def test_held_undo_or_new_key_does_not_change_the_deal(driver):
    driver.deal_game(26)
    driver.play_pairs(LOSING_LINE)
    driver.execute_actions("undo")
    driver.execute_actions(*["undo"] * 9, is_repeat=True)
    assert driver.game == Game(deal(26), (), 26)
    driver.execute_actions("new")
    dealt_game = driver.game
    driver.execute_actions(*["new"] * 9, is_repeat=True)
    assert driver.game == dealt_game


def test_daily_deal_uses_the_sessions_date(driver):
    driver.session.today = "2027-03-01"
    assert driver.execute_actions("daily").title.startswith("1 March")
    driver.run_demo(1)
    assert driver.execute_actions("daily").step == 1
    assert driver.get_record().past.games[0].date == "2027-03-01"


def test_won_daily_opens_in_review_and_keeps_the_current_game(driver):
    driver.execute_global_command(open_daily_deal, day="2026-12-20")
    driver.play_to_win()
    driver.deal_game(26)
    driver.play_pairs(LOSING_LINE[:1])
    view = driver.execute_global_command(open_daily_deal, day="2026-12-20")
    assert view.mode == "review"
    assert len(view.move_list) == 27
    driver.execute_actions("done")
    assert driver.game.moves == LOSING_LINE[:1]


def test_shared_daily_result_has_marks_and_time_but_no_moves(driver):
    driver.execute_actions("daily")
    solution = solve(driver.position).solution
    driver.play_pairs(solution[:2])
    driver.execute_actions("undo", "redo")
    driver.play_pairs(solution[2:24])
    assert driver.session.execute_query(build_sharing).result is None
    driver.execute_actions("hint")
    driver.play_pairs(solution[24:], seconds_per_move=3)
    assert "result" in driver.button_actions
    driver.session.run_background_tasks()
    shared = driver.session.execute_query(build_sharing)
    expected_grade = grade(driver.game.start)
    assert shared.result == f"Gay Gordons, 25 December 2026, {expected_grade}\n🟨🟢🟢🟢🔷 0:06"
    assert shared.url_query == "daily=2026-12-25"
    assert driver.execute_actions("new", "daily").mode == "review"
    assert "result" in driver.button_actions
    assert driver.session.execute_query(build_sharing).result == shared.result


@pytest.mark.parametrize("exit_action", ["new", "undo"])
def test_help_before_the_first_move_is_remembered_after_switching_deals(driver, exit_action):
    driver.execute_actions("daily", "hint", exit_action, "daily")
    assert driver.play_to_win().result.stars == 1


def test_custom_layout_left_by_undo_is_named_in_the_feedback(driver):
    layout = read_game("9D JC\nJD 2C\n2D\n9S")
    driver.execute_global_command(open_game, game=layout)
    driver.play_pairs([("2D", "9S")])
    assert "Your layout is kept" in driver.execute_actions("undo", "undo").message.text


def test_a_daily_deal_is_graded_before_its_first_move(driver):
    driver.execute_actions("daily")
    driver.session.run_background_tasks()
    assert driver.refresh_view().title.endswith(grade(driver.position))


def test_beginner_deals_are_dealt_until_the_third_win(driver):
    for min_win_chance in 0.46, 0.25, 0.25:
        for _ in range(3):
            driver.execute_actions("new")
            assert win_chance(driver.position) >= min_win_chance
        driver.play_to_win()
    later_deals = [driver.execute_actions("new") and driver.game.deal for _ in range(8)]
    assert not set(later_deals) <= set(fair_index.get_beginner_percents(Rules()))


def test_chosen_grade_overrides_beginner_deals_for_a_new_player(driver):
    assert driver.execute_global_command(deal_random_game, kind="hard").title.endswith("hard")


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_beginner_deals_are_ordered_by_descending_win_chance(rules):
    win_percentages = fair_index.get_beginner_percents(rules)
    first, *_, last = win_percentages
    assert [int(100 * win_chance(deal(number, rules))) for number in (first, last)] == [
        max(win_percentages.values()),
        min(win_percentages.values()),
    ]
    beginner_deals = finder.list_beginner_deals(rules, 0)
    next_deal = finder.choose_fair_deal(rules, "easy", beginner_deals.__contains__, wins=0)
    assert next_deal == list(win_percentages)[len(beginner_deals)]


def test_table_daily_opened_by_number_has_its_date_and_the_grade_of_its_weekday(driver):
    number = fair_index.get_table_deal(date(2027, 2, 7), Rules())
    assert finder.daily_deal(datetime(2027, 2, 7, 12)) == number
    assert finder.get_indexed_grade(number, Rules()) == "expert"
    assert driver.open_url(f"deal={number}").title == "7 February 2027, expert"


def test_daily_game_stored_with_other_cards_keeps_its_date_and_is_shared_by_number(driver):
    # Release 1.3.0 dealt the first winnable deal on every date.
    number = finder.find_deal(20270301000000)
    game = Game(deal(number), (), number)
    driver.execute_global_command(open_game, game=game, day="2027-03-01")
    driver.play_pairs(solve(game.start).solution[:1])
    driver.execute_actions("new")
    driver.execute_global_command(open_daily_deal, day="2027-03-01")
    assert driver.game.deal == number
    assert driver.session.execute_query(build_sharing).url_query == f"deal={number}&rules=standard"
    driver.play_to_win()
    driver.execute_actions("new")
    assert driver.execute_global_command(open_daily_deal, day="2027-03-01").mode == "review"


@pytest.mark.parametrize("actions", [["daily"], ["new", "daily"]])
@pytest.mark.parametrize("standard_move_count", [0, 1])
def test_daily_asked_for_again_keeps_the_rules_last_chosen(driver, actions, standard_move_count):
    driver.execute_actions("daily")
    driver.play_pairs(driver.position.legal_pairs()[:standard_move_count])
    for rules in PARLETT, Rules():
        driver.execute_global_command(open_daily_deal, rules=rules)
        expected_position = driver.position
        assert expected_position.rules == rules
        driver.execute_actions(*actions)
        assert driver.position == expected_position
