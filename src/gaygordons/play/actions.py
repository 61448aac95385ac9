"""Maps each `Action` to its command, in each mode."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import get_args

from ..core.cards import describe_card, format_sentence, join_text
from ..model.errors import CommandRejectedError
from ..model.settings import apply_setting_changes
from ..solver.explain.reasons import NO_PAIR
from .coach.commands import explain_mistake, rewind_to_mistake, toggle_demo
from .coach.hints import show_hint
from .coach.pages import change_page
from .context import Command, Context
from .game import pencil
from .game.moves import redo_move, restart_game, toggle_pause, undo_move
from .game.saved_games import play_from_review, resume_game
from .game.selection import finish_game
from .game.urls import open_daily_deal
from .modes import Exercise, ReviewState
from .record.progression import deal_next_game, lower_grade, raise_grade
from .review import commands as review_commands
from .training.curriculum import open_lesson, open_next_exercise, open_suggested_lesson
from .training.exercises import restart_exercise, show_exercise_hint, undo_exercise_move
from .view.feedback import Feedback
from .view.text import describe_pair_location
from .view.types import Action


def execute_action(context: Context, name: Action, *, is_repeat: bool = False) -> Feedback | None:
    """`is_repeat` is true for a key's auto-repeat events."""
    state = context.state
    if is_repeat and not _can_auto_repeat(context, name):
        return None
    if state.feedback.pages and name in ("next", "previous"):
        return change_page(context, 1 if name == "next" else -1)
    if name == "undo" and (state.is_planning or pencil.can_undo_marks(context)):
        return pencil.undo_marks(context)
    if name not in _PLANNING_ACTIONS:
        state.is_planning = state.is_pencilling = False
    match state.mode:
        case Exercise() as exercise if name in _EXERCISE_COMMANDS:
            return _EXERCISE_COMMANDS[name](context, exercise)
        case ReviewState() as review if name in _REVIEW_COMMANDS:
            return _REVIEW_COMMANDS[name](context, review)
        case None if name in _GAME_COMMANDS:
            return _GAME_COMMANDS[name](context)
    if name in _COMMON_COMMANDS:
        return _COMMON_COMMANDS[name](context)
    raise CommandRejectedError(_REJECTION_REASONS.get(name, "that is for your own game"))


def list_unavailable_actions(context: Context) -> list[Action]:
    """The actions that do not apply in the current mode and position."""
    mode = context.state.mode
    mode_commands = _REVIEW_COMMANDS if isinstance(mode, ReviewState) else _EXERCISE_COMMANDS
    available = {*_COMMON_COMMANDS, *(mode_commands if mode else _GAME_COMMANDS)}
    if context.state.feedback.pages:
        available |= {"next", "previous"}
    if not mode:
        available.remove("back")
    if not context.cursor.position.cards:
        available -= {"hint", "why", "show", "pause"} | (set() if mode else {"rewind"})
    return [name for name in get_args(Action) if name not in available]


def update_settings(context: Context, changes: Mapping[str, object]) -> None:
    context.history.settings = apply_setting_changes(context.history.settings, changes)


def list_pairs(context: Context) -> Feedback:
    """List the legal pairs. They are visible on the table, so this does not count as help."""
    position = context.cursor.position
    pairs = [describe_pair_location(position, pair) for pair in position.legal_pairs()]
    return Feedback(format_sentence(t"you can take {join_text('; ', pairs)}" if pairs else NO_PAIR))


def _can_auto_repeat(context: Context, name: Action) -> bool:
    """Auto-repeat steps through the moves of one game, and repeats no other action."""
    if name in ("undo", "previous"):
        return context.cursor.last_pair is not None and not context.state.feedback.pages
    if name in ("redo", "next"):
        return context.cursor.next_pair is not None and not context.state.feedback.pages
    return False


def _toggle_setting(name: str, on_text: str, off_text: str, context: Context) -> Feedback:
    is_on = not getattr(context.history.settings, name)
    update_settings(context, {name: is_on})
    return Feedback(on_text if is_on else off_text)


def _open_next_if_solved(context: Context, exercise: Exercise) -> Feedback | None:
    """The key for Next also turns pages, so one press too many must not skip an exercise."""
    return open_next_exercise(context, exercise) if exercise.solved else None


def _cancel_selection(context: Context) -> Feedback | None:
    """Deselect a card. If none is selected, clear the feedback and any suspended command."""
    card, has_pages = context.state.selected_card, context.state.feedback.pages
    context.clear_selection()
    if card:
        context.announcement = f"Put down the {describe_card(card)}."
        return None
    context.announcement = "Back at the cards." if has_pages else "Nothing is selected."
    return Feedback()


def _close_mode(context: Context) -> Feedback | None:
    if not context.state.mode:
        return _cancel_selection(context)
    context.set_mode(None)
    context.announcement = "Back at your game."
    return Feedback()


def _go_back(context: Context) -> Feedback | None:
    mode = context.state.mode
    if isinstance(mode, ReviewState) and mode.variation:
        return review_commands.go_to_step(context, mode.step)
    return _close_mode(context)


def _handle_escape(context: Context) -> Feedback | None:
    """Leave the innermost state."""
    state = context.state
    if state.selected_card or state.inspected_card or state.is_pencilling or state.feedback.pages:
        return _cancel_selection(context)
    if state.is_planning:
        return pencil.toggle_planning(context)
    return _go_back(context)


# Any other action ends planning.
_PLANNING_ACTIONS = ("plan", "pencil", "rub-out", "put-down", "escape", "pairs", "score", "clock")
_COMMON_COMMANDS: dict[Action, Command] = {
    "new": deal_next_game,
    "daily": open_daily_deal,
    "lesson": open_suggested_lesson,
    "teach": partial(open_lesson, number=0),
    "hint": show_hint,
    "why": explain_mistake,
    "try": review_commands.play_out_mistake,
    "finish": finish_game,
    "pairs": list_pairs,
    "plan": pencil.toggle_planning,
    "pencil": pencil.mark_selected_card,
    "rub-out": pencil.clear_pencil_marks,
    "live": partial(
        _toggle_setting, "live_status", "Warnings on. They count as help.", "Warnings off."
    ),
    "score": partial(_toggle_setting, "show_score", "Score on.", "Score off."),
    "clock": partial(_toggle_setting, "show_clock", "Clock on.", "Clock off."),
    "put-down": _cancel_selection,
    "back": _go_back,
    "done": _close_mode,
    "escape": _handle_escape,
}
_GAME_COMMANDS: dict[Action, Command] = {
    "undo": undo_move,
    "redo": redo_move,
    "restart": restart_game,
    "carry-on": resume_game,
    "pause": toggle_pause,
    "rewind": rewind_to_mistake,
    "show": toggle_demo,
    "review": review_commands.open_review,
    "harder": raise_grade,
    "easier": lower_grade,
}
_REVIEW_COMMANDS: dict[Action, Callable[[Context, ReviewState], Feedback | None]] = {
    "undo": review_commands.step_backward,
    "previous": review_commands.step_backward,
    "redo": review_commands.step_forward,
    "next": review_commands.step_forward,
    "earlier": review_commands.go_to_previous_risky_move,
    "later": review_commands.go_to_next_risky_move,
    "restart": lambda context, _: review_commands.go_to_step(context, 0),
    "rewind": review_commands.go_to_losing_move,
    "review": lambda context, _: _close_mode(context),
    "other-attempt": review_commands.open_next_attempt,
    "play-on": play_from_review,
}
_EXERCISE_COMMANDS: dict[Action, Callable[[Context, Exercise], Feedback | None]] = {
    "undo": undo_exercise_move,
    "restart": restart_exercise,
    "hint": show_exercise_hint,
    "new": open_next_exercise,
    "next": _open_next_if_solved,
}
_REJECTION_REASONS: dict[Action, str] = {
    **dict.fromkeys(("next", "previous"), "that is for a review, or the steps of an explanation"),
    **dict.fromkeys(("earlier", "later", "other-attempt", "play-on"), "that is for a review"),
}
