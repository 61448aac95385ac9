"""Commands that reveal solver results. Each one is recorded as help."""

from dataclasses import replace

from ...core.cards import Pair, describe_pair, format_text
from ...core.game import Game, truncate_game
from ...solver.catalog.lessons import get_lesson_number
from ...solver.judge.hints import find_hint
from ...solver.judge.reviews import find_losing_move
from ...solver.judge.why import Explanation, explain_move
from ...solver.search.verdicts import find_solution
from ..context import Context
from ..game.moves import play_game_pair
from ..modes import Exercise, ReviewState
from ..view.feedback import GOT_IT_BUTTON, NEW_DEAL_BUTTON, WHY_BUTTON, Feedback
from ..view.types import ActionButton
from .explanations import explain_unwinnable_deal, explain_warning, get_winnability
from .help_log import begin_help
from .hints import report_loss

# How long the demo highlights a pair before removing it.
DEMO_STEP_SECONDS = 0.9


def explain_mistake(context: Context) -> Feedback:
    """Explain the losing move, the move just undone, or else a pair to avoid."""
    begin_help(context)
    cursor, require_result, mode = context.cursor, context.tasks.require_result, context.state.mode
    winnability = require_result(get_winnability, cursor.game)
    warning = None if context.state.feedback.pages else context.state.feedback.mistake
    context.clear_selection()
    if winnability == "never winnable":
        buttons = (replace(GOT_IT_BUTTON, primary=False), NEW_DEAL_BUTTON)
        pages = require_result(explain_unwinnable_deal, cursor.game)
        return Feedback(tone="coach", pages=pages, buttons=(GOT_IT_BUTTON,) if mode else buttons)
    if winnability == "lost":
        feedback = _explain_loss(context, cursor.game)
        return replace(feedback, text="The game is no longer winnable.")
    undone_game = cursor.step_forward().game if cursor.next_pair and not warning else None
    if undone_game and require_result(get_winnability, undone_game) == "lost":
        return _explain_loss(context, cursor.full_game)
    if not warning and isinstance(mode, ReviewState):
        hint = require_result(find_hint, cursor.position)
        warning = cursor.game.play(*hint.losing_pair) if hint and hint.losing_pair else None
    if warning:
        return _build_explanation_feedback(context, require_result(explain_warning, warning))
    return Feedback("Nothing is wrong: the game is still winnable.", "coach")


def _explain_loss(context: Context, game: Game) -> Feedback:
    move_number, mode = context.tasks.require_result(find_losing_move, game), context.state.mode
    assert move_number
    explanation = context.tasks.require_result(explain_move, game, move_number)
    feedback = _build_explanation_feedback(context, explanation)
    if not isinstance(mode, Exercise) and context.cursor.move_count >= move_number:
        feedback = replace(feedback, rewind_move_count=move_number - 1)
    if explanation.kind != "deep" or isinstance(mode, Exercise):
        return feedback
    buttons = *feedback.buttons, ActionButton("try", "Play it out")
    return replace(feedback, buttons=buttons, mistake=truncate_game(game, move_number))


def _build_explanation_feedback(context: Context, explanation: Explanation) -> Feedback:
    """The dismiss button is primary, so that one press of Enter too many opens nothing."""
    feedback = Feedback(tone="coach", pages=explanation.pages, buttons=(GOT_IT_BUTTON,))
    if not explanation.lesson_subject or isinstance(context.state.mode, Exercise):
        return feedback
    buttons = *feedback.buttons, ActionButton("lesson", "Lesson")
    return replace(feedback, buttons=buttons, lesson=get_lesson_number(explanation.lesson_subject))


def rewind_to_mistake(context: Context) -> Feedback:
    begin_help(context)
    game = context.cursor.game
    if context.tasks.require_result(get_winnability, game) == "winnable":
        return Feedback("No need to go back: the game is still winnable.", "coach")
    move_number = context.tasks.require_result(find_losing_move, game)
    if not move_number:
        return report_loss(context)
    context.history.rewind_to_move(move_number - 1)
    context.clear_selection()
    pair = game.moves[move_number - 1]
    name = describe_pair(pair)
    text = format_text(t"Back before move {move_number}, which lost the game: {name}.")
    detail = "Try another pair."
    return Feedback(text, "coach", dict.fromkeys(pair, "losing"), (WHY_BUTTON,), detail)


def toggle_demo(context: Context) -> Feedback:
    """Start or stop the demo. Its moves are part of the feedback, so new feedback stops it."""
    if context.state.feedback.demo_moves:
        return Feedback("Stopped. Your move.")
    begin_help(context)
    solution = context.tasks.require_result(find_solution, context.cursor.position)
    context.clear_selection()
    return _build_demo_feedback(solution) if solution else report_loss(context)


def advance_demo(context: Context) -> Feedback | None:
    """Play the demo's highlighted pair and highlight the next."""
    if not context.state.feedback.demo_moves:
        return None
    pair, *remaining_moves = context.state.feedback.demo_moves
    play_game_pair(context, pair, is_demo=True)
    context.event = "pair"
    return _build_demo_feedback(tuple(remaining_moves)) if remaining_moves else Feedback()


def stop_demo(context: Context) -> None:
    """Stop the demo when a command suspends, as its next feedback would cancel that command."""
    if context.state.feedback.demo_moves:
        context.state.feedback = Feedback()


def _build_demo_feedback(solution: tuple[Pair, ...]) -> Feedback:
    pair = solution[0]
    text = format_text(t"Showing you: {describe_pair(pair)}.")
    stop_button = ActionButton("show", "Stop", primary=True)
    return Feedback(text, "coach", dict.fromkeys(pair, "hint"), (stop_button,), demo_moves=solution)
