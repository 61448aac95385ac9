"""Builds the view: the common fields, then the mode's, then the feedback's. It writes nothing."""

from dataclasses import replace

from ..core.position import Position
from ..core.rules import get_rule_options
from ..model.clock import MAX_TICK_GAP, Clock, is_clock_running
from .actions import list_unavailable_actions
from .coach.commands import DEMO_STEP_SECONDS
from .coach.pages import get_displayed_page
from .context import Context
from .game.deals import get_deal_kind
from .game.planning_view import add_planning_fields
from .game.view import add_game_fields
from .modes import Exercise, ReviewState
from .record.sharing import build_url_query
from .review.view import add_review_fields
from .training.view import add_exercise_fields
from .view.feedback import GOT_IT_BUTTON, Feedback
from .view.help import PILE_KEYS, RESERVE_KEYS, build_help, format_rules_label
from .view.text import build_message
from .view.types import ActionButton, ClockState, MoveListEntry, Table, View

RIVALS_LESSON = 2
CHECK_PROMPT = "Choose any card to check it."


def build_view(context: Context, clock: Clock, is_visible: bool) -> View:
    """The session adds the notice, the full announcement and the task's id."""
    view = _build_common_fields(context)
    match context.state.mode:
        case ReviewState() as review:
            view = add_review_fields(context, review, view)
        case Exercise() as exercise:
            view = add_exercise_fields(context, exercise, view)
        case None:
            view = add_game_fields(context, view)
            view = replace(view, time=_build_clock_state(context, clock, is_visible))
    view = add_planning_fields(context, view)
    add_fields = _add_page_fields if context.state.feedback.page else _add_feedback_fields
    view = add_fields(context, view)
    return replace(view, is_complete=context.tasks.pending_task is None)


def build_table(start: Position, position: Position, playable: bool = True) -> Table:
    # In an explanation, only its own marks and arrows may point to a card's partners.
    partners = {card: position.partners(card) if playable else [] for card in position.cards}
    cards = position.cards if playable else ()
    rivals = {
        card: [other for other in cards if other[0] == card[0] and other not in (card, *own)]
        for card, own in partners.items()
    }
    reserve_slots = (*start.reserve, None, None)[:2]
    reserve = tuple(card if card in position.reserve else None for card in reserve_slots)
    is_stacked = position.rules.reserve == "stacked"
    keys = dict(zip(PILE_KEYS, position.piles, strict=False))
    for key, slot_card in zip(RESERVE_KEYS, reserve, strict=True):
        # Either key selects the upper card of a stacked reserve.
        keys[key] = tuple(card for card in position.reserve if is_stacked or card == slot_card)
    exposed = position.exposed
    return Table(position.piles, reserve, is_stacked, exposed, keys, partners, rivals, playable)


def _build_common_fields(context: Context) -> View:
    state, history, cursor = context.state, context.history, context.cursor
    start, page = cursor.full_game.start, state.feedback.page
    position = page.position if page else cursor.position
    return View(
        rules=format_rules_label(start.rules),
        url_query=build_url_query(context),
        layout_key=" ".join(start.cards),
        table=build_table(start, position, context.is_playable),
        initial_heights=tuple(map(len, (start.reserve, *start.piles))),
        selected_card=state.selected_card,
        inspected_card=state.inspected_card,
        is_beginner=_is_beginner(context),
        help=build_help(start.rules, list_unavailable_actions(context)),
        announcement=context.announcement,
        event=context.event,
        move_list=tuple(MoveListEntry(pair) for pair in cursor.game.moves),
        step=cursor.move_count,
        score=position.score if history.settings.show_score and not state.mode else None,
        settings=history.settings,
        deal_kind=get_deal_kind(context),
        rule_options=get_rule_options(history.rules),
        is_busy=state.suspended_command is not None,
    )


def _add_feedback_fields(context: Context, view: View) -> View:
    """Feedback with text overrides the mode's message, and its marks and buttons if it has any."""
    feedback, hint = context.state.feedback, context.state.hint
    shows_judged_partners = view.selected_card and view.judged_pairs
    if hint and hint[0] == context.cursor.position and not shows_judged_partners:
        view = replace(view, marks=dict.fromkeys(hint[1], "hint") or view.marks)
    if not feedback.text:
        return view
    marks = feedback.marks or view.marks
    typed_cards = marks if feedback.tone == "coach" and view.mode != "review" else ()
    return replace(
        view,
        marks=marks,
        message=build_message(feedback.text, feedback.detail, typed_cards, terse=feedback.terse),
        tone=feedback.tone,
        buttons=feedback.buttons or view.buttons,
        demo_delay=DEMO_STEP_SECONDS if feedback.demo_moves else None,
    )


def _add_page_fields(context: Context, view: View) -> View:
    """An explanation's page hides the mode's own text and buttons."""
    feedback, page = context.state.feedback, get_displayed_page(context)
    assert page
    page_count = len(feedback.pages)
    check_prompt = CHECK_PROMPT if page.argument and not view.inspected_card else ""
    message = build_message(page.text, check_prompt)
    view = replace(
        view,
        marks=dict.fromkeys(page.marked, page.mark),
        highlighted=page.highlighted,
        arrows=page.arrows,
        crossed_off=page.crossed_off,
        message=replace(message, text=page.spoken or message.text),
        tone=feedback.tone,
        headline=page.headline,
        is_explaining=True,
        page_label=f"{feedback.page_index + 1} of {page_count}" if page_count > 1 else "",
        buttons=_list_page_buttons(feedback, is_game=not context.state.mode),
    )
    view = replace(view, result=None, primer="", status=None, move_list=(), judged_pairs=())
    # The last page is ready to play, so it keeps the pencil marks.
    is_ready_to_play = feedback.is_at_last_page and page.mark == "hint"
    return view if is_ready_to_play else replace(view, pencil_marks={})


def _list_page_buttons(feedback: Feedback, *, is_game: bool) -> tuple[ActionButton, ...]:
    previous = ActionButton("previous", "Previous", enabled=feedback.page_index > 0)
    if feedback.is_at_last_page:
        return (previous, *feedback.buttons) if feedback.page_index else feedback.buttons
    # A phone has no Esc key, so every earlier page needs an exit button.
    can_rewind = feedback.rewind_move_count is not None and is_game
    exit_button = ActionButton("rewind", "Try again") if can_rewind else GOT_IT_BUTTON
    return previous, ActionButton("next", "Next", primary=True), replace(exit_button, primary=False)


def _build_clock_state(context: Context, clock: Clock, is_visible: bool) -> ClockState | None:
    history = context.history
    if not history.settings.show_clock:
        return None
    seconds = history.current_attempt.seconds + clock.pending_seconds
    is_running = is_visible and is_clock_running(history) and clock.seconds_until_idle > 0
    max_seconds = seconds + min(clock.seconds_until_idle, MAX_TICK_GAP)
    return ClockState(seconds, max_seconds, is_running, history.paused)


def _is_beginner(context: Context) -> bool:
    """A player is a beginner until they reach the lesson on rivals, or leave easy deals."""
    if get_deal_kind(context) != "easy":
        return False
    lesson_numbers = [row.number for row in context.database.practice.list_progress("lesson")]
    if isinstance(mode := context.state.mode, Exercise) and mode.kind == "lesson":
        lesson_numbers.append(mode.number)
    return max(lesson_numbers, default=0) < RIVALS_LESSON
