"""Solver tasks that explain why a game is lost."""

from typing import Literal, NamedTuple

from ...core.cards import format_sentence
from ...core.game import Game, truncate_game
from ...solver.catalog.lessons import LESSONS, get_lesson_number
from ...solver.explain.pages import Page, build_proof_pages
from ...solver.explain.proofs import find_proof
from ...solver.judge.reviews import find_losing_move
from ...solver.judge.solve import solve
from ...solver.judge.why import Explanation, explain_move
from ...solver.search.verdicts import is_winnable

Winnability = Literal["winnable", "lost", "never winnable"]


class ExerciseVerdict(NamedTuple):
    """The first losing move of an exercise and its explanation, or None and no pages."""

    losing_move: int | None
    pages: tuple[Page, ...]


def get_winnability(game: Game) -> Winnability:
    if is_winnable(game.position):
        return "winnable"
    return "lost" if is_winnable(game.start) else "never winnable"


def explain_warning(game: Game) -> Explanation:
    """Explain the losing last move of `game` as a move that has not been played yet."""
    return explain_move(game, len(game.moves), played=False)


def explain_unwinnable_deal(game: Game) -> tuple[Page, ...]:
    """Explain why `game.start` is unwinnable."""
    intro, headline = "This deal was unwinnable from the start", "The table as it was dealt"
    if proof := find_proof(game.start):
        first_page, *other_pages = build_proof_pages(game.start, proof, headline)
        return first_page.add_sentences(before=f"{intro}."), *other_pages
    verdict = solve(game.start)
    text = format_sentence(t"{intro}: {verdict.reason}")
    return (Page(text, game.start, headline, verdict.cards),)


def judge_exercise_moves(game: Game) -> ExerciseVerdict:
    """Find and explain an exercise's losing move, without revealing a winning pair."""
    move_number = find_losing_move(game)
    if not move_number:
        return ExerciseVerdict(None, ())
    lost_position = game.positions[move_number]
    if proof := find_proof(lost_position):
        pages = build_proof_pages(lost_position, proof, "")
    else:
        explanation = explain_move(truncate_game(game, move_number), move_number, played=False)
        pages = tuple(page for page in explanation.pages if page.mark != "hint")
        if explanation.kind == "habit" and explanation.lesson_subject:
            title = LESSONS[get_lesson_number(explanation.lesson_subject) - 1].title
            pages += (Page(f'A rule of thumb will help here: "{title}".', pages[0].position),)
    pages = tuple(page._replace(headline="That pair loses") for page in pages)
    return ExerciseVerdict(move_number, pages)
