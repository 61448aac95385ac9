"""Moves that the static site queues before Python has loaded, and then submits."""

from functools import partial

from support.driver import SessionDriver
from support.helpers import WINNING_LINE

from gaygordons import deal, solve
from gaygordons.core.rules import STANDARD
from gaygordons.play.game.queued_moves import apply_queued_moves
from gaygordons.solver.catalog.index import load_grade_index
from gaygordons.storage.store import Store


def make_queue(driver, move_counts, number=100001, line=WINNING_LINE):
    """Build one three-second step per item of `move_counts`, the line length after that step."""
    steps = []
    for move_count in move_counts:
        driver.now += 3
        steps.append({"moves": list(line[:move_count]), "made": driver.now, "seconds": 3})
    return {"cards": f"Deal: {number}", "steps": steps}


def submit_queue(driver, queue):
    """Apply `queue` in a new session, and return the rejection, if any."""
    session = driver.create_session()
    view = session.execute_global_command(partial(apply_queued_moves, **queue), blocking=True)
    driver.refresh_view()
    return view.rejection


def test_queued_deal_opens_only_if_there_is_no_current_game():
    driver = SessionDriver(Store.create_in_memory())
    for number in 34157, 100001:
        submit_queue(driver, make_queue(driver, [0], number))
        assert driver.game.deal == 34157


def test_queued_first_win_is_clean_and_keeps_its_elapsed_time():
    driver = SessionDriver(Store.create_in_memory())
    number = next(number for number, grade in load_grade_index(STANDARD).items() if grade == "easy")
    submit_queue(driver, make_queue(driver, range(27), number, solve(deal(number)).solution))
    total = driver.get_record().total
    # The clock starts with the first move.
    assert total.played == 1
    assert total.won_clean == 1
    assert total.best_time == 25 * 3
    assert "easy" in driver.view.title


def test_queued_undo_can_revert_a_stored_move_and_prevents_a_clean_win(driver):
    driver.play_pairs(WINNING_LINE[:2], seconds_per_move=5)
    submit_queue(driver, make_queue(driver, [2, 1, *range(2, 27)]))
    total = driver.get_record().total
    assert total.played == 1
    assert total.won_unaided == 1
    assert total.won_clean == 0
    assert total.best_time == 5 + 26 * 3


def test_queue_submitted_by_two_tabs_is_applied_once(driver):
    driver.session.is_visible = False
    queue = make_queue(driver, [0, 1, 2, 3, 2])
    for _ in range(2):
        submit_queue(driver, queue)
    queue["steps"] += make_queue(driver, [3])["steps"]
    submit_queue(driver, queue)
    assert list(driver.game.moves) == list(WINNING_LINE[:3])
    assert driver.view.time.seconds == 12
    assert driver.get_counts() == (1, 0, 0)


def test_queued_moves_apply_to_their_own_deal_after_another_tab_deals(driver):
    driver.play_pairs(WINNING_LINE[:1])
    driver.deal_game(34298)
    driver.play_pairs([("7S", "4C")])
    submit_queue(driver, make_queue(driver, [1, 2]))
    assert driver.game.deal == 100001
    assert len(driver.game.moves) == 2
    assert driver.get_counts()[0] == 2
    driver.deal_game(34298, from_start=False)
    assert len(driver.game.moves) == 1


def test_queued_move_from_a_stale_position_is_ignored(driver):
    driver.play_pairs([("8C", "3C")])
    submit_queue(driver, make_queue(driver, [0, 1]))
    assert driver.game.moves == (("8C", "3C"),)
    assert driver.get_counts()[0] == 1


def test_time_between_queued_moves_is_capped_at_the_idle_timeout(driver):
    queue = make_queue(driver, [0, 1, 2])
    queue["steps"][-1].update(seconds=3600, made=driver.now + 3600)
    submit_queue(driver, queue)
    assert driver.view.time.seconds == 300


def test_illegal_queued_move_is_rejected_and_changes_nothing(driver):
    assert submit_queue(driver, make_queue(driver, [0, 1, 2], line=[WINNING_LINE[0], ("AS", "AH")]))
    assert driver.game.moves == ()
