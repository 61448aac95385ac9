from functools import partial

from support.driver import MOVES_THROUGH_LOSS, SHORT_PROOF_LOSS
from support.helpers import LOSING_LINE, WINNING_LINE

from gaygordons import Game, deal, solve
from gaygordons.play.game.saved_games import open_game
from gaygordons.play.game.selection import play_pair
from gaygordons.play.record.sharing import build_sharing
from gaygordons.play.training.curriculum import (
    LESSON_PARTS,
    open_lesson,
    open_next_mistake,
    open_puzzle,
)
from gaygordons.solver.catalog.lessons import BASICS, LESSONS
from gaygordons.solver.catalog.puzzles import get_puzzle
from gaygordons.solver.search.verdicts import evaluate_pairs

MOVES_WITH_MISTAKE = "QS-KS AS-TC 9D-2C AH-TS 9C-2S 8H-3C 4D-7C"


def find_pair(driver, is_winning):
    """Return a legal pair that keeps the position winnable if `is_winning`, or else loses."""
    return next(
        pair
        for pair, is_winnable in evaluate_pairs(driver.position).items()
        if is_winnable == is_winning
    )


def get_puzzle_number(view):
    return int(view.title.removeprefix("Puzzle "))


def test_basics_have_three_parts_with_short_text_and_return_to_the_game(driver):
    view = driver.execute_actions("teach")
    for part, (line, position) in enumerate(BASICS, 1):
        assert view.message.text == line
        assert view.url_query == f"lesson=0-{part}"
        assert len(line.split()) <= 15
        assert driver.position == position
        assert (False in evaluate_pairs(position).values()) == (part > 1)
        assert driver.open_url(view.url_query).table == view.table
        driver.play_to_win()
        assert driver.button_actions == ["new"]
        view = driver.execute_actions("new")
    assert view.mode == "game"
    assert driver.position == deal(100001)
    assert driver.button_actions == []
    first, second, *_ = driver.session.get_syllabus().lessons
    assert first.title == "The basics"
    assert first.solved == [True] * 3
    assert second.number == 1


def test_basics_resume_at_the_first_unsolved_part_and_restart_when_complete(driver):
    for expected_headline in "1 of 3", "2 of 3", "3 of 3", "1 of 3":
        assert driver.execute_actions("teach").headline == expected_headline
        driver.play_to_win()
        driver.execute_actions("done")


def test_losing_move_after_a_solved_puzzle_does_not_announce_a_retry(driver):
    driver.execute_global_command(open_puzzle, number=40)
    driver.play_pairs([("5C", "6D"), ("QD", "KC")])
    assert driver.view.tone == "bad"
    assert "come back" not in driver.execute_actions("put-down").message.text


def test_level_shows_the_change_made_by_the_latest_puzzle(driver):
    assert driver.session.get_syllabus().level == ""
    for number, level in ("\u0967", 11), (2, 20), (3, 29):
        driver.execute_global_command(open_puzzle, number=number)
        text = driver.play_pairs([find_pair(driver, is_winning=True)]).message.text
        assert f"Your level is {level}, up " in text
    driver.execute_global_command(open_puzzle, number=4)
    driver.play_pairs([find_pair(driver, is_winning=False)])
    expected = "Your level is 7, down 22 after puzzle 4."
    assert driver.session.get_syllabus().level == expected
    driver.execute_actions("put-down")
    assert driver.play_pairs([find_pair(driver, is_winning=True)]).message.text.endswith(expected)


def test_hint_in_a_mistake_exercise_is_remembered_by_a_new_session(driver):
    driver.deal_game(32061)
    driver.play_pairs(SHORT_PROOF_LOSS)
    driver.execute_actions("new")
    driver.session.run_background_tasks()
    url_query = driver.execute_global_command(open_next_mistake).url_query
    driver.execute_actions("hint")
    for expected_count in 1, 0:
        driver.session = driver.create_session()
        driver.open_url(url_query)
        driver.play_pairs([find_pair(driver, is_winning=True)])
        assert driver.session.get_syllabus().mistake_count == expected_count


def test_mistake_in_a_won_deal_has_no_help_warning(driver):
    driver.deal_game(32061)
    driver.play_pairs(SHORT_PROOF_LOSS)
    driver.execute_actions("restart")
    driver.play_to_win()
    syllabus = driver.session.get_syllabus()
    assert syllabus.mistake_count == 1
    assert syllabus.mistakes_notice == ""


def test_solved_mistake_is_queued_again_when_repeated(driver):
    line = [move.split("-") for move in MOVES_WITH_MISTAKE.split()]
    for _ in range(2):
        driver.deal_game(100001)
        driver.play_pairs(line)
        driver.execute_actions("new")
        assert driver.session.get_syllabus().mistake_count == 1
        driver.execute_global_command(open_next_mistake)
        driver.play_pairs([find_pair(driver, is_winning=True)])
        driver.deal_game(100001, from_start=False)
        driver.execute_actions("new")
        assert driver.session.get_syllabus().mistake_count == 0


def test_mistake_is_stored_when_it_extends_an_earlier_variation(driver):
    driver.deal_game(34298)
    driver.play_pairs(MOVES_THROUGH_LOSS[:3])
    driver.execute_actions("undo", "redo")
    driver.play_pairs(MOVES_THROUGH_LOSS[3:])
    driver.execute_actions("new")
    assert driver.session.get_syllabus().mistake_count == 1


def test_lessons_lead_to_the_puzzles_without_changing_the_game_or_record(driver):
    driver.play_pairs(WINNING_LINE[:2])
    before = driver.get_record()
    driver.execute_global_command(open_lesson, number=1)
    labels = []
    for lesson in LESSONS:
        for position in lesson.positions:
            assert driver.position == position
            assert driver.play_pairs(solve(position).solution, seconds_per_move=1).tone == "good"
            assert ("That ends" in driver.screen_text) == (position == lesson.positions[-1])
            labels.append(driver.view.buttons[0].label)
            driver.execute_actions("next")
    assert labels[:4] == ["Next table"] * 2 + ["Next lesson", "Next table"]
    assert labels[-1] == "Puzzles"
    assert driver.view.mode == "puzzle"
    assert [lesson.solved for lesson in driver.session.get_syllabus().lessons[1:]] == [
        [True] * len(lesson.positions) for lesson in LESSONS
    ]
    driver.execute_actions("done")
    assert driver.game.moves == WINNING_LINE[:2]
    assert driver.get_record() == before


def test_cleared_lesson_counts_before_the_solver_task_finishes(driver):
    driver.execute_global_command(open_lesson, number=1)
    for pair in solve(driver.position).solution:
        driver.session.execute_command(partial(play_pair, input_pair=pair))
    assert driver.session.get_syllabus().lessons[1].solved == [True, False, False]


def test_losing_pair_in_a_puzzle_shows_its_proof_and_allows_a_retry(driver):
    driver.execute_global_command(open_puzzle, number=300)
    view = driver.play_pairs([find_pair(driver, is_winning=False)])
    assert view.tone == "bad"
    assert view.highlighted
    assert not view.table.playable
    while "next" in driver.button_actions:
        driver.execute_actions("next")
    assert driver.execute_actions("put-down").table.piles == get_puzzle(300).position.piles
    assert driver.session.get_syllabus().puzzles_solved == 0
    assert driver.play_pairs([find_pair(driver, is_winning=True)]).tone == "good"
    assert driver.play_pairs(solve(driver.position).solution).event == "won"
    assert driver.session.get_syllabus().puzzles_solved == 1


def test_hard_puzzle_opened_by_number_does_not_set_the_level(driver):
    driver.execute_global_command(open_puzzle, number=590)
    driver.play_pairs([find_pair(driver, is_winning=False)])
    assert get_puzzle_number(driver.execute_actions("new")) < 10


def test_failed_puzzle_is_repeated_until_solved_without_error(driver):
    def solve_next_puzzles(count):
        numbers = []
        for _ in range(count):
            numbers.append(get_puzzle_number(driver.execute_actions("new")))
            assert (
                "come back"
                not in driver.play_pairs([find_pair(driver, is_winning=True)]).message.text
            )
        return numbers

    driver.execute_global_command(open_puzzle, number=7)
    driver.play_pairs([find_pair(driver, is_winning=False)])
    driver.open_url("puzzle=7")
    view = driver.play_pairs([find_pair(driver, is_winning=True)])
    assert view.headline == "Solved!"
    assert "will come back" in view.message.text
    assert [number == 7 for number in solve_next_puzzles(11)] == [False] * 4 + [True] + [False] * 6


def test_solved_puzzle_stays_solved_after_a_failed_attempt(driver):
    for is_winning in True, False:
        driver.execute_global_command(open_puzzle, number=7)
        driver.play_pairs([find_pair(driver, is_winning)])
    assert driver.session.get_syllabus().puzzles_solved == 1


def test_losing_moves_from_one_position_count_as_one_mistake(driver):
    driver.deal_game(34297)
    for pair in ("2D", "9H"), ("3H", "8H"):
        driver.play_pairs([pair])
        assert driver.execute_actions("rewind").step == 0
    driver.deal_game(34297)
    driver.play_pairs([("2D", "9H")])
    driver.execute_actions("new")
    assert driver.session.get_syllabus().mistake_count == 1
    driver.execute_global_command(open_next_mistake)
    driver.play_pairs([find_pair(driver, is_winning=True)])
    assert driver.session.get_syllabus().mistake_count == 0


def test_imported_moves_are_not_stored_as_mistakes(driver):
    driver.execute_global_command(open_game, game=Game(deal(34298), MOVES_THROUGH_LOSS))
    driver.play_pairs(driver.position.legal_pairs()[:1])
    driver.execute_actions("new")
    assert driver.session.get_syllabus().mistake_count == 0


def test_mistake_in_the_current_game_is_reported_as_withheld(driver):
    assert "None is waiting" in driver.session.get_syllabus().mistakes_notice
    driver.deal_game(26)
    driver.play_pairs(LOSING_LINE)
    notice = driver.session.get_syllabus().mistakes_notice
    assert "held back" in notice
    assert "None" not in notice
    assert "held back" in driver.execute_global_command(open_next_mistake).message.text


def test_solving_only_the_last_lesson_part_does_not_complete_the_lessons(driver):
    driver.execute_global_command(open_lesson, number=len(LESSONS))
    driver.execute_actions(*["new"] * (len(LESSONS[-1].positions) - 1))
    driver.play_to_win()
    assert f"{len(LESSON_PARTS) - 1} tables that you have yet to clear" in driver.screen_text
    assert driver.session.get_syllabus().lessons[-1].solved[-3:] == [False, False, True]
    assert driver.execute_actions("new").title == "Lesson 1"


def test_puzzle_url_opens_the_puzzle_and_is_shared(driver):
    driver.open_url("?puzzle=12")
    assert driver.position == get_puzzle(12).position
    assert driver.session.execute_query(build_sharing).url_query == "puzzle=12"


def test_mistakes_repeat_until_solved_and_those_with_a_proof_come_first(driver):
    driver.deal_game(32061)
    driver.play_pairs(SHORT_PROOF_LOSS)
    driver.execute_actions("rewind")
    driver.play_pairs(SHORT_PROOF_LOSS[:1])
    driver.deal_game(25)
    driver.play_pairs([("JS", "JC")])
    driver.execute_actions("new")
    assert driver.session.get_syllabus().mistake_count == 2
    assert "Deal 32061, move 1" in driver.execute_global_command(open_next_mistake).message.text
    driver.play_pairs([tuple(driver.execute_actions("hint", "hint").marks)])
    assert "Deal 25, move 1" in driver.execute_actions("next").message.text
    driver.play_pairs([find_pair(driver, is_winning=True)])
    assert driver.session.get_syllabus().mistake_count == 1
    assert "Deal 32061" in driver.execute_actions("next").message.text
    driver.play_pairs([find_pair(driver, is_winning=True)])
    assert driver.execute_global_command(open_next_mistake).tone == "refused"


def test_most_common_trap_excludes_the_current_game_and_selects_the_puzzle_theme(driver):
    driver.deal_game(32061)
    driver.play_pairs(SHORT_PROOF_LOSS[:1])
    driver.execute_actions("undo")
    assert driver.session.get_syllabus().mistake_count == 0
    assert driver.get_record().weakness is None
    driver.execute_actions("new")
    trap = driver.get_record().weakness.trap
    driver.execute_global_command(open_puzzle, theme=trap)
    numbers = [get_puzzle_number(driver.execute_actions("new")) for _ in range(3)]
    assert [get_puzzle(number).theme for number in numbers] == [trap] * 3


def test_only_remaining_mistake_is_followed_by_a_puzzle(driver):
    driver.deal_game(32061)
    driver.play_pairs(SHORT_PROOF_LOSS)
    driver.execute_actions("new")
    driver.session.run_background_tasks()
    driver.execute_global_command(open_next_mistake)
    driver.play_pairs([tuple(driver.execute_actions("hint", "hint").marks)])
    assert driver.execute_actions("new").title == "Puzzle 1"
    assert "No other mistake" in driver.screen_text
    assert driver.session.get_syllabus().mistake_count == 1


def test_winning_pair_solves_a_puzzle_even_if_a_losing_pair_follows_before_the_verdict(driver):
    driver.execute_global_command(open_puzzle, number=301)
    for is_winning in True, False:
        driver.session.execute_command(partial(play_pair, input_pair=find_pair(driver, is_winning)))
    assert driver.refresh_view().tone == "bad"
    assert driver.view.step == 1
    (progress,) = driver.session.execute_query(
        lambda context: context.database.practice.list_progress("puzzle")
    )
    assert progress.solved
    assert not progress.had_error


def test_exercise_opens_without_earlier_hint_marks(driver):
    driver.deal_game(32061)
    driver.play_pairs(SHORT_PROOF_LOSS)
    assert driver.execute_actions("rewind", "hint", "hint").marks
    driver.session.run_background_tasks()
    assert driver.execute_global_command(open_next_mistake).marks == {}
    driver.execute_global_command(open_puzzle, number=7)
    assert driver.execute_actions("hint", "hint").marks
    driver.execute_actions("new")
    assert driver.execute_global_command(open_puzzle, number=7).marks == {}
