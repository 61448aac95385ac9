import pytest
from support.driver import make_small_game
from support.helpers import LOSING_LINE, WINNING_LINE

from gaygordons import Game, deal, read_game, solve
from gaygordons.play.game.deals import reset_record
from gaygordons.play.game.saved_games import open_game, resume_game
from gaygordons.play.game.urls import open_daily_deal
from gaygordons.play.record import background, statistics
from gaygordons.play.record.statistics import get_past_moves, list_past_games
from gaygordons.play.view.dialogs import Tally


def test_game_is_counted_once_from_its_first_move(driver):
    driver.execute_actions("new", "undo")
    assert driver.get_counts() == (0, 0, 0)
    driver.play_pairs(WINNING_LINE[:3])
    assert driver.get_counts() == (1, 0, 0)
    driver.execute_actions("restart", "new", "undo")
    driver.play_pairs(WINNING_LINE)
    driver.execute_actions("undo", "redo", "restart", "hint")
    driver.play_pairs(WINNING_LINE)
    assert driver.get_counts() == (1, 1, 1)


def test_played_game_stays_in_the_record_after_its_deal_is_undone(driver):
    driver.deal_game(26)
    driver.play_pairs(LOSING_LINE[:1])
    driver.execute_actions("undo", "undo")
    driver.play_pairs(WINNING_LINE[:1])
    assert [game.title for game in driver.get_record().past.games] == ["Deal 100001", "Deal 26"]


def test_unwinnable_deal_is_not_counted_as_a_loss(driver):
    driver.play_pairs(WINNING_LINE)
    driver.deal_game(10)
    driver.play_pairs([("6H", "5H")])
    driver.execute_actions("new")
    record = driver.get_record()
    assert record.total.played == 1
    assert record.total.streak == 1
    assert record.unwinnable == 1


@pytest.mark.parametrize("help_action", ["hint", "rewind", "why", "show", "live", "review"])
def test_help_makes_a_win_aided_even_after_a_restart(driver, help_action):
    driver.play_pairs(WINNING_LINE[:1])
    driver.execute_actions(help_action)
    driver.update_settings(live_status=False)
    driver.execute_actions("done", "restart")
    driver.play_pairs(WINNING_LINE)
    assert driver.get_counts() == (1, 1, 0)


def test_imported_moves_make_a_win_aided(driver):
    driver.execute_global_command(open_game, game=Game(deal(100001), WINNING_LINE[:9]))
    assert driver.play_pairs(WINNING_LINE[9:]).result.stars == 1
    assert driver.get_counts() == (1, 1, 0)


@pytest.mark.parametrize(("action", "clean_win_count"), [("pause", 1), ("undo", 0), ("restart", 0)])
def test_a_clean_win_has_no_undo_or_restart(driver, action, clean_win_count):
    driver.play_pairs(WINNING_LINE[:1])
    driver.play_pairs(WINNING_LINE[driver.execute_actions(action).step :])
    driver.execute_actions("undo")
    total = driver.get_record().total
    assert total.won_unaided == 1
    assert total.won_clean == clean_win_count


def test_live_status_before_the_first_move_is_help_unless_the_deal_is_known_winnable(driver):
    driver.update_settings(live_status=True)
    assert driver.session.execute_query(
        lambda context: context.database.help_log.get_assisted_moves(context.cursor.position)
    )
    driver.execute_actions("new")
    assert not driver.session.execute_query(
        lambda context: context.database.help_log.get_assisted_moves(context.cursor.position)
    )


def test_game_imported_as_won_is_not_counted(driver):
    driver.execute_global_command(open_game, game=Game(deal(100001), WINNING_LINE))
    driver.execute_actions("undo", "redo")
    assert driver.get_counts() == (0, 0, 0)


def test_partial_layout_sets_no_best_time(driver):
    driver.execute_global_command(open_game, game=read_game("JC\nJD"))
    driver.play_pairs([("JC", "JD")])
    assert driver.get_record().total == Tally(1, 1, 1, 1, 1, 1, None, None)


def test_record_reports_streaks_times_groups_and_past_games(driver):
    for number, seconds_per_move in (100001, 1), (34298, 2), (26, None), (34297, 4):
        driver.deal_game(number)
        driver.play_to_win(seconds_per_move) if seconds_per_move else driver.play_pairs(LOSING_LINE)
    driver.deal_game(32001)
    driver.play_pairs(solve(driver.position).solution[:1])
    record = driver.get_record()
    assert record.total == Tally(5, 3, 3, 3, 1, 2, 25, 50)
    wins = {(group.rules, group.grade): group.tally.won for group in record.groups}
    assert wins["standard", "hard"] == 2
    assert wins["standard", None] == 3
    results = [game.result for game in record.past.games]
    assert results == ["in hand", "clean win", "unfinished", "clean win", "clean win"]
    lost_game_id = record.past.games[2].id
    assert (
        driver.session.execute_query(lambda context: get_past_moves(context, lost_game_id)).moves
        == LOSING_LINE
    )


def test_progress_is_charted_and_old_games_are_paged(driver, monkeypatch):
    monkeypatch.setattr(statistics, "PAGE_SIZE", 6)
    for number in range(10):
        assert driver.get_record().progress == []
        driver.execute_global_command(open_game, game=make_small_game(number))
        if number < 4:
            driver.play_pairs(driver.position.legal_pairs()[:1])
            driver.execute_actions("undo")
        driver.play_to_win()
    record = driver.get_record()
    assert [
        (segment.game_count, segment.clean_win_count) for segment in record.progress[0].segments
    ] == [(10, 6)]
    assert [game.stars for game in record.past.games] == [3] * 6
    older_page = driver.session.execute_query(
        lambda context: list_past_games(context, record.past.games[-1].id)
    )
    assert record.past.has_more
    assert len(older_page.games) == 4
    assert not older_page.has_more


def test_daily_streak_counts_consecutive_won_days(driver):
    for day, moves in (19, 26), (20, 26), (21, 1), (22, 0), (24, 26):
        driver.execute_global_command(open_daily_deal, day=f"2026-12-{day}")
        if moves:
            driver.play_pairs(solve(driver.position).solution[:moves])
    dailies = driver.get_record().dailies
    assert {int(day[-2:]): won for day, won in dailies.days.items()} == {
        19: True,
        20: True,
        21: False,
        24: True,
    }
    assert dailies.streak == 1
    assert dailies.best_streak == 2
    driver.session.today = "2026-12-26"
    assert driver.get_record().dailies.streak == 0


def test_win_of_a_future_daily_counts_from_its_date(driver):
    for day in 25, 26, 27:
        driver.execute_global_command(open_daily_deal, day=f"2026-12-{day}")
        driver.play_to_win()
    assert driver.get_record().dailies.streak == 1
    assert driver.get_record().dailies.best_streak == 1
    driver.session.today = "2026-12-27"
    assert driver.get_record().dailies.streak == 3
    assert driver.get_record().dailies.best_streak == 3


def test_resuming_an_unfinished_game_does_not_join_two_streaks(driver):
    for number, moves in enumerate([2, 2, 1, 2, 2]):
        driver.execute_global_command(open_game, game=make_small_game(number))
        driver.play_pairs(solve(driver.position).solution[:moves])
    driver.execute_global_command(resume_game, game_id=driver.get_record().past.games[2].id)
    assert driver.get_record().total.best_streak == 2


@pytest.mark.parametrize("number", [34298, 10])
def test_record_hides_the_grade_of_the_current_game(driver, number):
    driver.deal_game(number)
    driver.play_pairs(driver.position.legal_pairs()[:1])
    record = driver.get_record()
    assert record.total.played == 1
    assert record.unwinnable == 0
    assert record.progress == []
    assert [group.grade for group in record.groups] == [None]
    assert [(game.grade, game.result) for game in record.past.games] == [(None, "in hand")]


@pytest.mark.parametrize("number", [34298, 10])
def test_record_hides_the_grade_of_a_duplicate_of_the_current_game(driver, number):
    driver.deal_game(number)
    driver.play_pairs(driver.position.legal_pairs()[:1])
    driver.store_duplicate_game()
    record = driver.get_record()
    assert record.total.played == 2
    assert [group.grade for group in record.groups] == [None]
    results = [(game.grade, game.result) for game in record.past.games]
    assert results == [(None, "unfinished"), (None, "in hand")]


def test_a_game_is_graded_once(driver, monkeypatch):
    graded_layouts = []
    monkeypatch.setattr(background, "grade", lambda start: graded_layouts.append(start) or "hard")
    for _ in range(3):
        driver.session = driver.create_session()
        driver.deal_game(100001)
        driver.play_pairs(WINNING_LINE[:1])
        driver.get_record()
    assert graded_layouts == [deal(100001)]


def test_reset_keeps_the_current_position(driver):
    driver.play_pairs(WINNING_LINE)
    driver.deal_game(26)
    before = driver.play_pairs(LOSING_LINE[:1])
    assert driver.execute_global_command(reset_record).table == before.table
    assert driver.get_counts() == (0, 0, 0)
    assert driver.execute_actions("undo", "undo").tone == "refused"


def test_reset_after_a_win_clears_the_win_and_the_undo_history(driver):
    driver.play_pairs(WINNING_LINE)
    view = driver.execute_global_command(reset_record)
    assert view.headline == ""
    assert not driver.is_enabled("undo")
    assert driver.get_counts() == (0, 0, 0)


def test_reset_discards_earlier_attempts_at_the_current_game(driver):
    driver.play_pairs(WINNING_LINE[:2])
    driver.execute_actions("restart")
    driver.execute_global_command(reset_record)
    assert driver.execute_actions("undo").tone == "refused"


def test_duplicates_are_graded_together(driver):
    driver.play_pairs(WINNING_LINE[:1])
    for _ in range(50):
        driver.store_duplicate_game()
    statements = []
    driver.session.execute_query(
        lambda context: context.database.games.db.set_trace_callback(statements.append)
    )
    assert {game.grade for game in driver.get_record().past.games} == {None}
    assert len([statement for statement in statements if statement.startswith("UPDATE games")]) == 2
    driver.execute_actions("new")
    assert {game.grade for game in driver.get_record().past.games} == {"hard"}
