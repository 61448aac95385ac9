import pickle
import re
from functools import partial

import pytest
from support.driver import MOVES_THROUGH_LOSS, SHORT_PROOF_LOSS
from support.helpers import LOSING_LINE, WINNING_LINE

from gaygordons import PARLETT, Game, Rules, deal, read_game, solve
from gaygordons.core.cards import describe_card
from gaygordons.play.actions import execute_action
from gaygordons.play.coach.commands import advance_demo
from gaygordons.play.coach.explanations import judge_exercise_moves
from gaygordons.play.descriptions import describe_pages
from gaygordons.play.game.pencil import toggle_pencil_mark
from gaygordons.play.game.saved_games import open_game
from gaygordons.play.game.selection import play_pair, select_card
from gaygordons.play.view.screen_reader import build_prompt_announcement

# In deal 32011 this move loses, and only a heuristic explains the loss.
HEURISTIC_LOSS = (("AD", "TC"),)
# In deal 32447 the third move leaves no legal pair.
MOVES_TO_DEAD_END = (("9H", "2D"), ("KH", "QD"), ("8C", "3S"))


def collect_explanation_views(driver):
    views = [driver.execute_actions("why")]
    while "next" in driver.button_actions:
        views.append(driver.execute_actions("next"))
    return views


@pytest.mark.parametrize(
    ("number", "rules"), [(100001, PARLETT), (4, Rules()), (25462, Rules.parse("parlett piles=5"))]
)
def test_playing_only_hinted_pairs_wins(driver, number, rules):
    driver.deal_game(number, rules)
    for _ in range(26):
        view = driver.play_pairs([tuple(driver.execute_actions("hint", "hint").marks)])
    assert "You won" in view.headline
    assert driver.get_counts() == (1, 1, 0)


def test_hint_reports_when_every_legal_pair_is_safe(driver):
    driver.execute_global_command(open_game, game=read_game("2C\n9C\nJD\nJS"))
    assert driver.execute_actions("hint").message.text.endswith("Any pair is safe here.")
    driver.play_pairs([("2C", "9C")])
    assert driver.execute_actions("hint").message.text.endswith(
        "It is the only pair, and it is safe."
    )
    assert "why" not in driver.button_actions


def test_hint_names_a_losing_pair_and_why_explains_it(driver):
    driver.deal_game(32447)
    driver.play_pairs(MOVES_TO_DEAD_END[:2])
    hint = driver.execute_actions("hint", "hint")
    assert re.search("Avoid 8♣ with 3♠: it leaves no pair.$", hint.message.short)
    assert driver.button_actions == ["why"]
    warning, dead_end, *_, last_page = collect_explanation_views(driver)
    assert warning.message.short.startswith("The 8♣ with the 3♠ would lose the game.")
    assert dead_end.headline == "If you took it"
    assert dead_end.score == 6
    assert last_page.marks == hint.marks
    assert last_page.score == 4
    assert driver.game.moves == MOVES_TO_DEAD_END[:2]


def test_why_explains_a_move_that_left_no_legal_pair(driver):
    driver.deal_game(32447)
    driver.play_pairs(MOVES_TO_DEAD_END)
    first_page, dead_end, *_, last_page = collect_explanation_views(driver)
    assert first_page.message.short.startswith(
        "Move 3 lost the game: the 8♣ with the 3♠. That left no"
    )
    assert first_page.headline == "The table before move 3"
    assert first_page.score == 4
    assert set(dead_end.highlighted) == set(dead_end.table.exposed)
    driver.play_pairs([tuple(last_page.marks)])
    assert "Nothing is wrong" in driver.execute_actions("why").message.text


def test_trap_explanation_names_the_trap_and_offers_its_lesson_beside_the_next_button(driver):
    driver.deal_game(32061)
    driver.play_pairs(SHORT_PROOF_LOSS)
    _, proof_view, _ = collect_explanation_views(driver)
    assert proof_view.headline == "After move 1: stranded partners"
    assert [button.action for button in proof_view.buttons] == ["previous", "next", "rewind"]
    assert driver.button_actions == ["previous", "put-down", "lesson"]
    assert "Stranded partners" in driver.execute_actions("lesson").headline


def test_hint_in_a_lost_position_shows_rewind_and_why_buttons(driver):
    driver.deal_game(26)
    driver.play_pairs(LOSING_LINE[:2])
    view = driver.execute_actions("hint")
    assert "no longer winnable" in view.message.text
    assert view.marks == {}
    assert driver.button_actions == ["rewind", "why"]


def test_rewind_marks_the_losing_move_and_only_why_shows_its_cause(driver):
    driver.deal_game(34298)
    driver.play_pairs(MOVES_THROUGH_LOSS)
    view = driver.execute_actions("rewind")
    assert view.marks == {"8H": "losing", "3D": "losing"}
    assert view.step == 5
    assert driver.button_actions == ["why"]
    assert "needed" not in view.message.text
    cause = driver.execute_actions("why")
    assert "3♦ was needed for the 8♠, and the 8♥ for one of the 3s in pile 2" in cause.message.short
    assert set(cause.arrows) == {("3D", "8S"), ("8H", "3S"), ("8H", "3H")}
    assert driver.execute_actions("redo").step == 6


def test_losing_pair_of_jacks_has_one_arrow_per_jack(driver):
    driver.deal_game(32061)
    driver.play_pairs(SHORT_PROOF_LOSS[:1])
    assert sorted(sum(driver.execute_actions("why").arrows, ())) == ["JC", "JD", "JH", "JS"]


def test_every_explanation_page_before_the_last_has_one_exit_button(driver):
    driver.deal_game(32061)
    driver.play_pairs(SHORT_PROOF_LOSS[:1])
    for view in collect_explanation_views(driver)[:-1]:
        assert len({"put-down", "rewind"} & {button.action for button in view.buttons}) == 1


def test_why_numbers_its_pages_and_ends_playable_before_the_losing_move(driver):
    driver.deal_game(26)
    driver.play_pairs(LOSING_LINE)
    *_, last = views = collect_explanation_views(driver)
    assert [view.page_label for view in views] == [
        f"{index + 1} of {len(views)}" for index in range(len(views))
    ]
    assert all(view.is_explaining for view in views)
    assert driver.game.moves == ()
    assert last.table.playable
    first_card, second_card = last.marks
    assert driver.select_cards(first_card).marks == last.marks
    assert driver.select_cards(second_card).step == 1


def test_hint_marks_remain_after_why_and_after_pressing_a_covered_card(driver):
    driver.deal_game(32447)
    driver.play_pairs(MOVES_TO_DEAD_END[:2])
    marks = driver.execute_actions("hint", "hint").marks
    assert driver.execute_actions("why", "put-down").marks == marks
    assert driver.select_cards(driver.position.piles[0][0]).marks == marks
    assert driver.play_pairs([tuple(marks)]).marks == {}


def open_proof_page(driver, number, moves):
    driver.deal_game(number)
    driver.play_pairs(read_game(f"Deal: {number}\nMoves: {moves}").moves)
    return driver.execute_actions("why", "next")


def test_pressing_any_card_of_a_proof_checks_it_and_keeps_the_page_open(driver):
    view = open_proof_page(driver, 32230, "2H-9C")
    assert view.message.short.endswith("Choose any card to check it.")
    for card in view.table.partners:
        checked_view = driver.select_cards(card)
        assert checked_view.page_label == view.page_label
        assert checked_view.selected_card is None
        assert describe_card(card) in checked_view.message.text
        assert {arrow[0] for arrow in checked_view.arrows} <= {card}
    assert driver.select_cards(card).message == view.message
    assert len(driver.game.moves) == 1


def test_card_check_lists_blockers_in_the_order_of_their_piles(driver):
    open_proof_page(driver, 1846480, "4S-7S 4C-7C")
    message = driver.select_cards("4D").message.short
    assert message.endswith("from pile 8 or 10. But they lie under the 9♥ and the 3♠.")


def test_pencilling_a_card_of_a_proof_keeps_the_page_open(driver):
    view = open_proof_page(driver, 32230, "2H-9C")
    assert driver.execute_command(toggle_pencil_mark, card="2C").page_label == view.page_label


def test_explanation_gives_front_ends_no_partners_or_rivals_to_mark(driver):
    table = open_proof_page(driver, 32230, "2H-9C").table
    assert not any(table.partners.values())
    assert not any(table.rivals.values())


def test_check_of_a_second_card_of_a_rank_says_why_the_reached_partner_is_not_enough(driver):
    view = open_proof_page(driver, 32286, "JS-JC AC-TH KH-QD 6D-5H AH-TC 2D-9H 8S-3D")
    checked_view = driver.select_cards("2S")
    assert "need a partner each" in checked_view.message.text
    assert "The 2 of spades in pile 8 needs another 9 from pile 4." in checked_view.message.text
    assert {partner for _, partner in checked_view.arrows} <= set(view.highlighted)


def test_pressing_a_covered_card_on_the_last_page_keeps_it_open(driver):
    open_proof_page(driver, 32230, "2H-9C")
    view = driver.execute_actions("next")
    assert view.headline == "Your turn again, at move 1"
    assert driver.select_cards(driver.position.piles[0][0]).page_label == view.page_label


def test_review_marks_the_losing_pair_after_an_explanation_in_the_game(driver):
    driver.deal_game(32600, PARLETT)
    driver.play_pairs([("4H", "7D"), ("KD", "QH"), ("KS", "QD")])
    losing_marks = collect_explanation_views(driver)[0].marks
    assert driver.execute_actions("review").marks == losing_marks


def test_last_page_in_a_review_is_playable_before_the_losing_move(driver):
    driver.deal_game(32447)
    driver.play_pairs(MOVES_TO_DEAD_END)
    driver.execute_actions("review", "next")
    *_, last_page = collect_explanation_views(driver)
    view = driver.select_cards(*last_page.marks)
    assert view.status.winnable
    driver.execute_actions("done")
    assert driver.game.moves == MOVES_TO_DEAD_END


def test_loss_explained_by_a_heuristic_names_it_and_links_to_its_lesson(driver):
    driver.deal_game(32011)
    driver.play_pairs(HEURISTIC_LOSS)
    *_, heuristic_page, last = collect_explanation_views(driver)
    assert 'rule of thumb "Keep pairs coming"' in heuristic_page.message.text
    assert solve(driver.position.play(*last.marks)).winnable
    assert driver.execute_actions("lesson").title == "Lesson 6"


def test_exercise_verdict_names_the_heuristic_but_not_the_winning_pair():
    verdict = judge_exercise_moves(Game(deal(32011), HEURISTIC_LOSS))
    assert verdict.pages[-1].text == 'A rule of thumb will help here: "Keep pairs coming".'
    assert "hint" not in [page.mark for page in verdict.pages]


def test_prompt_text_gives_the_hint_before_the_losing_pair_and_names_the_lesson(driver):
    driver.deal_game(34298)
    driver.play_pairs(MOVES_THROUGH_LOSS[:5])
    hint = driver.execute_actions("hint", "hint")
    assert f"({' '.join(hint.marks)}). Avoid" in build_prompt_announcement(None, hint, True)
    driver.play_pairs(MOVES_THROUGH_LOSS[5:])
    driver.execute_actions("why")
    assert driver.session.execute_query(describe_pages).endswith("type lesson 7.")


def test_proof_pages_show_the_position_that_they_describe(driver):
    driver.deal_game(32061)
    driver.play_pairs(SHORT_PROOF_LOSS)
    cause, *steps = collect_explanation_views(driver)
    driver.execute_actions("redo", "redo", "why")
    assert cause.table.piles == deal(32061).piles
    assert not cause.table.playable
    assert any(step.arrows for step in steps)
    for step in steps:
        assert set(step.highlighted) <= {*step.table.partners}
    assert driver.select_cards("JD").table.piles == cause.table.piles
    assert driver.game.moves == SHORT_PROOF_LOSS


def test_unwinnable_deal_is_explained_at_its_start_position(driver):
    driver.deal_game(10)
    driver.play_pairs([("6H", "5H"), ("6S", "5S")])
    for view in collect_explanation_views(driver):
        assert "no two uncovered cards" not in view.message.text
        assert view.table.piles == deal(10).piles


@pytest.mark.parametrize("action", ["hint", "rewind", "why", "show"])
def test_coach_actions_report_an_unwinnable_deal(driver, action):
    driver.deal_game(21)
    assert "unwinnable from the start" in driver.execute_actions(action).message.text


def test_live_status_is_off_until_enabled(driver):
    assert driver.deal_game(26).status is None
    assert driver.update_settings(live_status=True).status.winnable
    assert driver.play_pairs(LOSING_LINE[:1]).status.text == "No longer winnable"
    assert driver.button_actions == ["rewind", "why"]


def test_demo_marks_each_pair_before_playing_it(driver):
    view = driver.execute_actions("show")
    assert len(view.marks) == 2
    assert view.step == 0
    assert view.demo_delay
    driver.execute_command(advance_demo)
    assert set(driver.game.moves[0]) == set(view.marks)


@pytest.mark.parametrize("action", ["show", "undo", "new", "escape"])
def test_action_during_a_demo_stops_the_demo(driver, action):
    driver.run_demo(2)
    view = driver.execute_actions(action)
    assert view.demo_delay is None
    assert "Showing" not in view.message.text
    assert driver.execute_command(advance_demo).table == view.table


def test_win_by_demo_is_not_counted(driver):
    assert "not by you" in driver.run_demo(26).headline
    driver.execute_actions("undo", "redo")
    assert driver.get_counts() == (1, 0, 0)


def test_pending_task_and_its_result_can_be_pickled_for_another_process(driver):
    session = driver.session
    view = session.execute_command(partial(execute_action, name="hint"))
    assert view.is_busy
    assert view.marks == {}
    assert session.execute_command(partial(select_card, card="9D")).task_id == view.task_id
    task = session.get_pending_task()
    result = pickle.loads(pickle.dumps(task))()
    session.store_task_result(task, pickle.loads(pickle.dumps(result)))
    assert len(session.refresh_view().marks) == 2


def test_move_cancels_a_pending_hint_without_counting_as_help(driver):
    driver.session.execute_command(partial(execute_action, name="hint"))
    view = driver.session.execute_command(partial(play_pair, input_pair=WINNING_LINE[0]))
    assert not view.is_busy
    assert view.step == 1
    driver.play_pairs(WINNING_LINE[1:])
    assert driver.get_counts() == (1, 1, 1)


def test_demo_stops_for_a_command_with_a_pending_task(driver):
    driver.run_demo(2)
    assert driver.session.execute_command(partial(execute_action, name="review")).demo_delay is None
    assert driver.execute_command(advance_demo).mode == "review"
    assert len(driver.game.moves) == 2


def test_rejection_is_kept_while_the_view_waits_for_a_task(driver):
    driver.update_settings(live_status=True)
    driver.session = driver.create_session()
    assert driver.execute_actions("redo").status
    assert driver.view.rejection.reason == "there is nothing to redo"


def test_dead_end_at_the_start_has_no_rewind_button(driver):
    driver.execute_global_command(open_game, game=read_game("9C KH\n2C QD 2S\n9S JC\nJD 5C 6C"))
    assert driver.button_actions == ["new", "why"]
