"""An open explanation: turning its pages, and checking one card against a page."""

from dataclasses import replace

from ...core.cards import Card
from ...solver.explain.checks import build_check_page
from ...solver.explain.pages import Page
from ..context import Context
from ..modes import ReviewState
from ..view.feedback import Feedback


def change_page(context: Context, offset: int) -> Feedback | None:
    """Move by `offset` pages. Reaching the last page rewinds to the position before the mistake."""
    page_index = context.state.feedback.page_index + offset
    feedback, mode = replace(context.state.feedback, page_index=page_index), context.state.mode
    context.clear_selection()
    if feedback.page_index < 0:
        return None
    if feedback.page_index == len(feedback.pages):
        return Feedback()
    if not feedback.is_at_last_page:
        return feedback
    if (move_count := feedback.rewind_move_count) is not None:
        if isinstance(mode, ReviewState):
            step = min(mode.step, move_count)
            variation = mode.variation[: move_count - step]
            context.set_mode(replace(mode, step=step, variation=variation))
        else:
            context.history.rewind_to_move(move_count)
    # A review has its own marks, which a hint would hide after the explanation is closed.
    if (page := feedback.pages[-1]).mark == "hint" and not isinstance(mode, ReviewState):
        context.state.hint = page.position, page.marked
    return replace(feedback, rewind_move_count=None)


def toggle_card_check(context: Context, card: Card) -> None:
    """Display the check of `card`, or the page's own text if that check is displayed already."""
    state = context.state
    state.inspected_card = None if card == state.inspected_card else card


def get_displayed_page(context: Context) -> Page | None:
    page, card = context.state.feedback.page, context.state.inspected_card
    return build_check_page(page, card) if page and card in page.position.cards else page
