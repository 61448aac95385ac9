"""Review commands. Moves in a review are not stored, but opening one is recorded as help."""

from dataclasses import replace

from ...core.cards import Pair, describe_pair, format_sentence, format_text
from ...core.game import Game
from ...model.errors import CommandRejectedError
from ...model.saved_game import SavedGame
from ...solver.judge import reviews
from ...solver.judge.causes import describe_specific_needs, format_needs_clause
from ...solver.search.verdicts import evaluate_pairs
from ..coach.help_log import record_review_help
from ..context import Context
from ..game.saved_games import require_saved_game
from ..modes import ReviewAnalysis, ReviewState
from ..view.feedback import Feedback
from ..view.text import format_game_title, format_short_title


def build_review_analysis(game: Game) -> ReviewAnalysis:
    """Solver task: evaluate `game` and describe each move."""
    report = reviews.review(game)
    first_lost_step = report.losing_move or (len(game.positions) if report.deal_winnable else 0)
    pair_verdicts = [evaluate_pairs(position) for position in game.positions[:first_lost_step]]
    lost_positions = game.positions[first_lost_step:]
    pair_verdicts += [dict.fromkeys(position.legal_pairs(), False) for position in lost_positions]
    summary, initial_step = reviews.summarise_review(game, report), len(game.moves)
    descriptions = zip(game.moves, reviews.describe_moves(game, report), strict=True)
    notes = [
        format_text(t"Move {number}, {describe_pair(pair)}: {text}.")
        for number, (pair, text) in enumerate(descriptions, 1)
    ]
    if report.losing_move and report.cause:
        initial_step = report.losing_move - 1
        if needs := describe_specific_needs(game.positions[initial_step], report.cause):
            summary = format_text(t"{summary} {format_sentence(format_needs_clause(needs))}")
        notes[initial_step] = summary
    elif report.result == "won":
        initial_step = (reviews.find_riskiest_move(game) or 1) - 1
    elif not report.deal_winnable:
        initial_step = 0
    return ReviewAnalysis(game, report, summary, tuple(notes), initial_step, tuple(pair_verdicts))


def select_attempts_to_review(latest_game: Game, variations: tuple[Game, ...]) -> dict[Game, str]:
    """Solver task: return the labels of `latest_game` and of one game per distinct mistake."""
    mistakes: dict[tuple[Pair, ...], Game] = {}
    for game in latest_game, *variations:
        if number := reviews.find_losing_move(game):
            mistakes.setdefault(game.moves[:number], game)
    labels = {
        game: f"Mistake {ordinal} of {len(mistakes)}" if len(mistakes) > 1 else "Your mistake"
        for ordinal, game in enumerate(mistakes.values(), 1)
    }
    if latest_game.position.result == "won":
        return {latest_game: "Your win"} | labels
    # An undone mistake is more instructive than a winnable game, so it comes first.
    return labels if latest_game in labels else labels | {latest_game: "Your game so far"}


def open_review(
    context: Context, game_id: int | None = None, checksum: int | None = None
) -> Feedback:
    """Review saved game `game_id`, or by default the current game."""
    history, saved_game = context.history, require_saved_game(context, game_id, checksum)
    latest_game, cursor = saved_game.cursor.full_game, history.current_attempt.cursor
    title = format_short_title(saved_game, context.today)
    if saved_game is history.current_game and cursor.move_count:
        if history.current_attempt.has_own_moves and not (game_id and saved_game.won):
            latest_game = cursor.game
        elif not game_id:
            return _start_review(context, title, None, {cursor.game: ""}, cursor.game)
    if not latest_game.moves:
        raise CommandRejectedError("there are no moves to review yet")
    attempts = _load_attempts(context, saved_game, latest_game)
    return _start_review(context, title, saved_game.id, attempts, next(iter(attempts)))


def open_imported_review(context: Context, game: Game) -> Feedback:
    """Review `game`. If it is an attempt at a saved game, include the other attempts."""
    games = context.database.games
    saved_game = games.find_first_win(game.start) or games.find_unwon_game(game.start)
    if saved_game:
        attempts = _load_attempts(context, saved_game, saved_game.cursor.full_game)
        if game in attempts:
            title = format_short_title(saved_game, context.today)
            return _start_review(context, title, saved_game.id, attempts, game)
    return _start_review(context, format_game_title(game.deal), None, {game: ""}, game)


def _load_attempts(context: Context, saved_game: SavedGame, latest_game: Game) -> dict[Game, str]:
    variations = context.database.variations.list_for_game(saved_game.id) if saved_game.id else []
    games = tuple(variation.game for variation in variations)
    return context.tasks.require_result(select_attempts_to_review, latest_game, games)


def open_next_attempt(context: Context, mode: ReviewState) -> Feedback:
    if len(mode.attempts) == 1:
        raise CommandRejectedError("this game has no other attempt to review")
    return _start_review(context, mode.title, mode.game_id, mode.attempts, mode.next_attempt)


def play_out_mistake(context: Context) -> Feedback:
    """Open a review variation at the position after the losing move just explained."""
    game, mode = context.state.feedback.mistake, context.state.mode
    if not game or not context.state.feedback.pages:
        raise CommandRejectedError("that is for when the coach offers it")
    if not isinstance(mode, ReviewState):
        analysis = context.tasks.require_result(build_review_analysis, game)
        attempt = context.history.current_attempt
        game_id = attempt.saved_game.id if attempt.has_own_moves else None
        title = format_short_title(attempt.saved_game, context.today)
        mode = ReviewState(title, game_id, {game: ""}, analysis, 0)
    step = min(mode.step, len(game.moves)) if mode.variation else len(game.moves)
    context.set_mode(replace(mode, step=step, variation=game.moves[step:]))
    return Feedback("Take any pairs you like from here. Your own game stays as it is.", "coach")


def go_to_step(context: Context, step: int) -> Feedback:
    mode = context.state.mode
    if not isinstance(mode, ReviewState):
        raise CommandRejectedError("no review is open")
    step = max(0, min(step, len(mode.analysis.game.moves)))
    context.set_mode(replace(mode, step=step, variation=()))
    return describe_step(mode.analysis, step)


def step_forward(context: Context, mode: ReviewState) -> Feedback | None:
    return None if mode.variation else go_to_step(context, mode.step + 1)


def step_backward(context: Context, mode: ReviewState) -> Feedback:
    if len(mode.variation) > 1:
        context.set_mode(replace(mode, variation=mode.variation[:-1]))
        context.announcement = f"Put back {describe_pair(mode.variation[-1])}."
        return Feedback()
    return go_to_step(context, mode.step if mode.variation else mode.step - 1)


def go_to_next_risky_move(context: Context, mode: ReviewState) -> Feedback:
    """Go to the next step that has a losing pair, or else to the end."""
    steps = [step for step in mode.analysis.risky_steps if step > mode.step]
    return go_to_step(context, min(steps, default=len(mode.analysis.game.moves)))


def go_to_previous_risky_move(context: Context, mode: ReviewState) -> Feedback:
    if mode.variation:
        return go_to_step(context, mode.step)
    steps = [step for step in mode.analysis.risky_steps if step < mode.step]
    return go_to_step(context, max(steps, default=0))


def go_to_losing_move(context: Context, mode: ReviewState) -> Feedback:
    if not (number := mode.analysis.review.losing_move):
        raise CommandRejectedError("no move of this game lost it")
    return go_to_step(context, number - 1)


def play_review_pair(context: Context, mode: ReviewState, pair: Pair) -> Feedback:
    """Advance the review if `pair` is the game's next move. Otherwise extend the variation."""
    if not mode.variation and set(pair) == set(mode.cursor.next_pair or ()):
        return go_to_step(context, mode.step + 1)
    context.set_mode(replace(mode, variation=(*mode.variation, pair)))
    return Feedback()


def _start_review(
    context: Context, title: str, game_id: int | None, attempts: dict[Game, str], game: Game
) -> Feedback:
    analysis = context.tasks.require_result(build_review_analysis, game)
    record_review_help(context, game)
    context.set_mode(ReviewState(title, game_id, attempts, analysis, analysis.initial_step))
    return Feedback(analysis.summary, "coach")


def describe_step(analysis: ReviewAnalysis, step: int) -> Feedback:
    if step < len(analysis.notes):
        return Feedback(analysis.notes[step])
    if not (number := analysis.review.losing_move):
        return Feedback(analysis.summary, "coach")
    ending = "A dead end." if analysis.review.result == "stuck" else "The game got this far."
    return Feedback(f"{ending} It was lost at move {number}.")
