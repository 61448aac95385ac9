"""Card selection and pair removal, in every mode."""

from ...core.cards import Card, Pair, describe_card, describe_pair, format_count
from ...core.position import find_forced_finish, parse_pair
from ...core.rules import are_partners, explain_mismatch
from ...model.errors import CommandRejectedError, reject_invalid_input
from ..coach.pages import toggle_card_check
from ..context import Context
from ..modes import Exercise, ReviewState
from ..review.commands import play_review_pair
from ..training.exercises import play_exercise_pair
from ..view.feedback import Feedback, make_rejection_feedback
from ..view.text import count_covering_cards, describe_partner_locations, describe_uncovered_cards
from .moves import play_game_pair
from .pencil import mark_pencil_pair, toggle_crossed_off, toggle_pencil_mark


def select_card(context: Context, card: Card, *, is_double_click: bool = False) -> Feedback | None:
    """Handle a click, tap or key on `card`. `is_double_click` is True for the second click."""
    state, position = context.state, context.cursor.position
    if is_double_click and not state.is_planning:
        return _handle_double_click(context, card)
    if not context.is_playable:
        toggle_card_check(context, card)
        return None
    context.require_card_on_table(card)
    if state.is_pencilling:
        return toggle_pencil_mark(context, card)
    if state.is_planning:
        return toggle_crossed_off(context, [card])
    if card not in position.exposed:
        return None if state.feedback.pages else _inspect_covered_card(context, card)
    selected_card = state.selected_card
    if selected_card and are_partners(selected_card, card, position.rules):
        return play_pair(context, (selected_card, card))

    context.clear_selection()
    if card == selected_card:
        context.announcement = f"Put down the {describe_card(card)}."
    else:
        state.selected_card = card
        status = "pencilled and selected" if card in context.pencil_marks else "selected"
        partners = describe_partner_locations(position, card, pencilled=context.pencil_marks)
        context.announcement = f"{describe_card(card)} {status}. {partners}"
        if selected_card:
            return make_rejection_feedback(explain_mismatch(selected_card, card))
    # Keep a hint's feedback. Dismiss an explanation, a demo or a rejection.
    if state.feedback.pages or state.feedback.demo_moves or state.feedback.tone == "refused":
        return Feedback()
    return None


def play_pair(context: Context, input_pair: Pair) -> Feedback:
    """Remove `input_pair`, which may be raw user input, in the current mode."""
    if context.state.is_planning:
        return mark_pencil_pair(context, input_pair)
    before = context.cursor.position
    with reject_invalid_input():
        pair = parse_pair(before, *input_pair)
        after = before.play(*pair)
    context.clear_selection()
    match context.state.mode:
        case ReviewState() as review:
            feedback = play_review_pair(context, review, pair)
        case Exercise() as exercise:
            feedback = play_exercise_pair(context, exercise, pair)
        case None:
            feedback = play_game_pair(context, pair)
    uncovered = describe_uncovered_cards(before, after)
    context.announcement = f"Removed {describe_pair(pair)}. {uncovered}".strip()
    context.event = "pair" if after.result == "playing" else after.result
    return feedback


def finish_game(context: Context) -> Feedback:
    pairs = find_forced_finish(context.cursor.position)
    if not pairs:
        raise CommandRejectedError("Finish is for when there is nothing left to decide")
    for pair in pairs:
        play_pair(context, pair)
    played_pairs = "pair" if len(pairs) == 1 else f"{len(pairs)} pairs"
    context.announcement = f"Played the last {played_pairs}."
    return Feedback()


def _handle_double_click(context: Context, card: Card) -> Feedback | None:
    """Remove the selected `card` if it has exactly one exposed partner."""
    position = context.cursor.position
    if card != context.state.selected_card:
        return None
    partners = [other for other in position.partners(card) if other in position.exposed]
    return play_pair(context, (card, partners[0])) if len(partners) == 1 else None


def _inspect_covered_card(context: Context, card: Card) -> Feedback:
    position, marks = context.cursor.position, context.pencil_marks
    if not context.state.selected_card:
        context.state.inspected_card = card
        context.announcement = describe_partner_locations(position, card, pencilled=marks)
    cover_count = format_count(count_covering_cards(position, card), "card")
    return make_rejection_feedback(t"the {describe_card(card)} is covered by {cover_count}")
