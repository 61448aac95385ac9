"""Help is logged per layout, and determines results, shared marks and statistics."""

import random

import pytest
from support.driver import MOVES_THROUGH_LOSS, SHORT_PROOF_LOSS, SessionDriver
from support.helpers import LOSING_LINE, WINNING_LINE

from gaygordons import Game, deal, solve
from gaygordons.play.game.deals import reset_record
from gaygordons.play.game.saved_games import open_game, resume_game
from gaygordons.play.game.urls import open_daily_deal
from gaygordons.play.record.sharing import build_sharing
from gaygordons.play.review.commands import open_review
from gaygordons.play.training.curriculum import open_next_mistake
from gaygordons.solver.search.verdicts import evaluate_pairs
from gaygordons.storage.store import Store


def get_shared_marks(driver):
    return driver.session.execute_query(build_sharing).result.split()[-2]


def test_shared_result_marks_every_fifth_played_by_the_demo(driver):
    driver.execute_actions("daily")
    driver.run_demo(24)
    driver.play_to_win()
    assert get_shared_marks(driver) == "🔷🔷🔷🔷🔷"


def test_shared_result_marks_every_fifth_replayed_after_a_restart(driver):
    driver.execute_actions("daily")
    driver.play_pairs(solve(driver.position).solution[:22])
    driver.execute_actions("restart")
    driver.play_to_win()
    assert get_shared_marks(driver) == "🟨🟨🟨🟨🟨"


def test_shared_result_marks_every_fifth_replayed_after_a_rewind(driver):
    driver.execute_actions("daily")
    rng = random.Random(1)
    driver.play_pairs(solve(driver.position).solution[:9])
    while pairs := driver.position.legal_pairs():
        is_winning_by_pair = evaluate_pairs(driver.position)
        driver.play_pairs([min(pairs, key=lambda pair: (is_winning_by_pair[pair], rng.random()))])
    dead_end_step, rewound_step = driver.view.step, driver.execute_actions("rewind").step
    driver.play_to_win()
    replayed_fifths = {(move - 1) * 5 // 26 for move in range(rewound_step + 1, dead_end_step + 1)}
    assert len(replayed_fifths) > 1
    assert {
        index for index, mark in enumerate(get_shared_marks(driver)) if mark != "🟢"
    } == replayed_fifths


@pytest.mark.parametrize("action", ["rewind", "why", "hint"])
def test_help_at_a_dead_end_is_recorded_for_the_losing_move(driver, action):
    driver.deal_game(26)
    driver.play_pairs(LOSING_LINE)
    driver.execute_actions(action)
    assisted_moves = driver.session.execute_query(
        lambda context: context.database.help_log.get_assisted_moves(deal(26))
    )
    assert assisted_moves == {1}


@pytest.mark.parametrize("intervening_actions", [(), ("undo", "new")])
def test_layout_shown_by_the_demo_is_won_with_help_when_reopened(driver, intervening_actions):
    driver.deal_game(34298)
    driver.run_demo(26)
    for action in intervening_actions:
        driver.execute_actions(action)
    driver.execute_global_command(open_game, game=Game(deal(34298)), from_start=True)
    driver.play_to_win()
    assert driver.view.result.stars == 1
    assert driver.list_results()[0] == "won with help"


def test_daily_result_is_that_of_the_first_win_of_its_layout(driver):
    driver.execute_actions("daily")
    driver.deal_game(driver.game.deal)
    driver.execute_actions("hint")
    driver.play_to_win(seconds_per_move=2)
    driver.execute_global_command(open_daily_deal, review=False)
    driver.play_to_win(seconds_per_move=1)
    assert driver.session.execute_query(build_sharing).result.endswith("🔷🟢🟢🟢🟢 0:50")


def test_daily_started_by_deal_number_resumes_as_the_daily(driver):
    driver.execute_actions("daily")
    driver.deal_game(driver.game.deal)
    driver.play_pairs(solve(driver.position).solution[:3])
    assert driver.execute_actions("new", "daily").step == 3
    assert driver.get_record().dailies.days == {"2026-12-25": False}


@pytest.mark.parametrize("mode", ["review", "mistake"])
def test_reviewing_or_practising_an_unfinished_game_warns_and_counts_as_help(driver, mode):
    driver.deal_game(34298)
    driver.play_pairs(MOVES_THROUGH_LOSS)
    driver.execute_actions("new")
    past = driver.get_record().past
    if mode == "review":
        assert "counts as help" in past.warning
        driver.execute_global_command(
            open_review, game_id=past.games[0].id, checksum=past.games[0].checksum
        )
    else:
        assert "counts as help" in driver.session.get_syllabus().mistakes_notice
        driver.execute_global_command(open_next_mistake)
    driver.execute_global_command(resume_game, game_id=past.games[0].id)
    driver.execute_actions("restart")
    driver.play_to_win()
    assert driver.list_results() == ["won with help"]


def test_win_with_help_sets_no_best_or_median_time(driver):
    driver.execute_actions("hint")
    driver.play_pairs(WINNING_LINE, seconds_per_move=1)
    total = driver.get_record().total
    assert total.won == 1
    assert total.best_time is None
    assert total.median_time is None


def test_imported_moves_show_a_warning_that_they_count_as_help(driver):
    view = driver.execute_global_command(open_game, game=Game(deal(100001), WINNING_LINE[:4]))
    assert "It came with 4 moves. To play on from here is help." in view.message.text


def test_reset_keeps_the_help_log_of_the_current_layout_only(driver):
    driver.execute_actions("hint")
    driver.deal_game(26)
    driver.execute_actions("hint")
    driver.execute_global_command(reset_record)
    driver.play_to_win()
    driver.deal_game(100001)
    driver.play_to_win()
    assert driver.list_results() == ["clean win", "won with help"]


def test_mistake_is_withheld_when_its_layout_is_dealt_again(driver):
    driver.deal_game(32061)
    driver.play_pairs(SHORT_PROOF_LOSS)
    driver.deal_game(32061)
    assert driver.session.get_syllabus().mistake_count == 0


def test_game_id_with_a_mismatched_checksum_is_rejected(driver):
    driver.play_pairs(WINNING_LINE[:1])
    (past_game,) = driver.get_record().past.games
    restored_driver = SessionDriver(Store.create_in_memory())
    restored_driver.deal_game(26)
    restored_driver.play_pairs(LOSING_LINE)
    for command in open_review, resume_game:
        view = restored_driver.execute_global_command(
            command, game_id=past_game.id, checksum=past_game.checksum
        )
        assert view.mode == "game"
        assert "games have changed" in view.message.text
