"""Moves from a URL or a text never replace the player's own."""

import pytest
from support.driver import SessionDriver
from support.helpers import LOSING_LINE, WINNING_LINE, run_cli

from gaygordons import Game, deal, solve, write_game
from gaygordons.core.text.writer import write_url_query
from gaygordons.play.game.deals import reset_record
from gaygordons.play.game.saved_games import resume_game
from gaygordons.play.game.urls import open_resolved_game
from gaygordons.play.review.commands import go_to_step, open_imported_review, open_review
from gaygordons.solver.catalog.resolver import resolve_text

OWN_MOVES = WINNING_LINE[:12]
IMPORTED = Game(deal(100001), (("3C", "8C"), ("2C", "9D"), ("4D", "7H")), 100001)
NEXT_PAIR = ("TC", "AS")


def open_game_url(driver, game=IMPORTED):
    return driver.open_url(write_url_query(game))


def open_text(driver):
    return driver.execute_global_command(
        open_resolved_game, resolved=resolve_text(write_game(IMPORTED))
    )


def play_on_from_text_review(driver):
    driver.execute_global_command(open_imported_review, game=IMPORTED)
    driver.execute_command(go_to_step, step=len(IMPORTED.moves))
    return driver.execute_actions("play-on")


def play_on_from_url_review(driver):
    open_game_url(driver)
    driver.execute_actions("review")
    driver.execute_command(go_to_step, step=len(IMPORTED.moves))
    return driver.execute_actions("play-on")


@pytest.fixture
def driver():
    driver = SessionDriver()
    driver.deal_game(100001)
    driver.play_pairs(OWN_MOVES, seconds_per_move=1)
    return driver


@pytest.mark.parametrize(
    "import_moves", [open_game_url, open_text, play_on_from_text_review, play_on_from_url_review]
)
def test_playing_on_from_imported_moves_is_practice_and_keeps_own_moves(driver, import_moves):
    assert "practice" in import_moves(driver).message.text
    assert driver.play_pairs([NEXT_PAIR]).title.endswith("practice")
    driver.execute_actions("new")
    driver.reopen_session()
    (own_game,) = driver.get_record().past.games
    driver.execute_global_command(resume_game, game_id=own_game.id)
    assert driver.game.moves == OWN_MOVES


@pytest.mark.parametrize("move_count", [0, 1, 23])
def test_one_press_leaves_practice_with_own_stars_and_time_intact(driver, move_count):
    seconds = driver.view.time.seconds
    open_game_url(driver)
    driver.play_pairs(solve(driver.position).solution[:move_count], seconds_per_move=1)
    assert driver.get_counts() == (1, 0, 0)
    assert driver.button_actions[0] == "carry-on"
    assert driver.execute_actions("carry-on").time.seconds == seconds
    assert driver.game.moves == OWN_MOVES
    assert "carry-on" not in driver.button_actions
    assert driver.play_to_win().result.stars == 3


def test_undo_and_restart_in_practice_cost_no_star(driver):
    open_game_url(driver)
    driver.play_pairs([NEXT_PAIR])
    driver.execute_actions("undo", "undo", "restart", "carry-on")
    assert driver.game.moves == OWN_MOVES
    assert driver.play_to_win().result.stars == 3


def test_my_games_resumes_and_reviews_own_moves_while_imported_moves_are_shown(driver):
    open_game_url(driver)
    (own_game,) = driver.get_record().past.games
    assert own_game.can_resume
    view = driver.execute_global_command(open_review, game_id=own_game.id)
    assert tuple(entry.pair for entry in view.move_list[:-1]) == OWN_MOVES


def test_practice_that_reaches_the_own_position_can_still_be_left(driver):
    open_game_url(driver, Game(deal(100001), OWN_MOVES[:-1], 100001))
    driver.play_pairs(OWN_MOVES[-1:])
    assert "practice" not in driver.execute_actions("carry-on").title


def test_an_imported_losing_move_is_not_stored_as_the_players_mistake(driver):
    driver.deal_game(26)
    driver.play_pairs(solve(driver.position).solution[:1])
    open_game_url(driver, Game(deal(26), LOSING_LINE[:-1], 26))
    driver.play_pairs(LOSING_LINE[-1:])
    driver.execute_actions("new")
    assert driver.session.get_syllabus().mistake_count == 0


def test_moves_opened_before_the_game_began_are_practice_when_undo_returns_to_them(driver):
    open_game_url(driver, Game(deal(26), LOSING_LINE[:1], 26))
    driver.deal_game(26)
    own_moves = solve(driver.position).solution[:2]
    driver.play_pairs(own_moves)
    driver.execute_actions("undo", "undo", "undo")
    driver.play_pairs(LOSING_LINE[1:2])
    driver.execute_actions("carry-on")
    driver.execute_actions("redo", "redo")
    assert driver.game.moves == tuple(own_moves)


def test_a_reset_during_practice_leaves_a_game_that_counts(driver):
    open_game_url(driver)
    driver.execute_global_command(reset_record)
    driver.play_to_win()
    assert driver.get_counts() == (1, 1, 1)


def test_the_prompt_resumes_the_own_game_with_carry_on(driver):
    output = run_cli("play", f"?{write_url_query(IMPORTED)}", stdin="carry on\n").stdout
    assert "You can type carry on" in output
    assert "back where you left off" in output
