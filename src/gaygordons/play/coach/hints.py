"""The hint command: first the ranks to look at, then a winning pair."""

from ...core.cards import describe_pair, format_text
from ...solver.judge.hints import describe_clue, find_hint
from ...solver.judge.reviews import find_losing_move
from ..context import Context
from ..modes import ReviewState
from ..view.feedback import NEW_DEAL_BUTTON, REWIND_BUTTON, WHY_BUTTON, Feedback
from .help_log import begin_help, record_help_request


def show_hint(context: Context) -> Feedback:
    state, position = context.state, context.cursor.position
    if not (hint := context.tasks.require_result(find_hint, position)):
        return report_loss(context)
    record_help_request(context)
    # A card that stayed selected could pair with the first card of the hint.
    context.clear_selection()
    # Scripts expect the prompt to answer at once, and a review already lists the losing pairs.
    skips_clue = context.is_prompt or isinstance(state.mode, ReviewState)
    if hint.losing_pair and not skips_clue and not (state.hint and state.hint[0] == position):
        state.hint = position, ()
        return Feedback(describe_clue(hint), "coach", detail="Press Hint again for a safe pair.")
    state.hint = position, hint.pair
    text = format_text(t"Hint: take {describe_pair(hint.pair)}.")
    if not hint.losing_pair:
        if len(position.legal_pairs()) == 1:
            return Feedback(text, "coach", detail="It is the only pair, and it is safe.")
        return Feedback(text, "coach", detail="Any pair is safe here.")
    detail = format_text(t"Avoid {describe_pair(hint.losing_pair)}: {hint.loss_reason}.")
    mistake = context.cursor.game.play(*hint.losing_pair)
    return Feedback(
        text, "coach", buttons=(WHY_BUTTON,), detail=detail, mistake=mistake, terse=True
    )


def report_loss(context: Context) -> Feedback:
    """Answer a request for help in a position that has no winning pair."""
    begin_help(context)
    mode = context.state.mode
    if not context.tasks.require_result(find_losing_move, context.cursor.game):
        text = "This deal was unwinnable from the start, so it is no loss."
        return Feedback(text, "coach", buttons=() if mode else (NEW_DEAL_BUTTON, WHY_BUTTON))
    if mode:
        return Feedback("The game is no longer winnable here.", "bad")
    return Feedback("The game is no longer winnable.", "bad", buttons=(REWIND_BUTTON, WHY_BUTTON))
