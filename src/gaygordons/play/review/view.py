"""The view's title, text and buttons in a review."""

from dataclasses import replace

from ...core.cards import Pair
from ...solver.search.verdicts import evaluate_pairs
from ..context import Context
from ..modes import ReviewAnalysis, ReviewState
from ..view.feedback import CLOSE_BUTTON, SHARE_BUTTON, STATUSES, WHY_BUTTON
from ..view.text import build_message
from ..view.types import ActionButton, JudgedPair, MoveListEntry, Status, View
from .commands import describe_step


def add_review_fields(context: Context, review: ReviewState, view: View) -> View:
    cursor, analysis = review.cursor, review.analysis
    is_playing = cursor.position.result == "playing"
    view = replace(
        view,
        mode="review",
        title=f"Review: {review.title}",
        toolbar=(
            ActionButton("earlier", "Earlier", enabled=cursor.move_count > 0),
            ActionButton("later", "Later", enabled=review.step < len(analysis.notes)),
            ActionButton("play-on", "Play on", enabled=is_playing, collapsible=True),
            CLOSE_BUTTON,
        ),
        buttons=(WHY_BUTTON,) if cursor.position.cards else (),
        move_list=_build_move_list(analysis),
        step=review.step,
    )
    add_fields = _add_variation_fields if review.variation else _add_main_line_fields
    view = add_fields(context, review, view)
    if not (selected_card := view.selected_card):
        return view
    # A card can be in both a winning and a losing pair, so only one card's pairs are marked.
    pairs = [judged for judged in view.judged_pairs if selected_card in judged.pair]
    wins = {card: judged.wins for judged in pairs for card in judged.pair if card != selected_card}
    return replace(view, marks={card: "hint" if wins[card] else "losing" for card in wins})


def _add_variation_fields(context: Context, review: ReviewState, view: View) -> View:
    position, status = review.cursor.position, None
    verdicts = context.tasks.request_result(evaluate_pairs, position)
    if position.result == "won":
        status = Status("Won", winnable=True)
    elif verdicts and any(verdicts.values()):
        status = STATUSES["winnable"]
    elif verdicts is not None:
        status = STATUSES["lost" if review.analysis.review.deal_winnable else "never winnable"]
    target = f"move {review.step + 1}" if review.step < len(review.analysis.notes) else "the end"
    return replace(
        view,
        message=build_message("You are trying other moves."),
        status=status,
        buttons=(*view.buttons, ActionButton("back", f"Back to {target}", primary=True)),
        judged_pairs=_list_judged_pairs(verdicts or {}),
    )


def _add_main_line_fields(context: Context, review: ReviewState, view: View) -> View:
    analysis, buttons = review.analysis, view.buttons
    if len(review.attempts) > 1:
        buttons += (ActionButton("other-attempt", review.attempts[review.next_attempt]),)
    saved_game = context.database.games.find_game(review.game_id) if review.game_id else None
    if saved_game and saved_game.daily_date and saved_game.won:
        buttons += (SHARE_BUTTON,)
    feedback = describe_step(analysis, review.step)
    is_losing_move = analysis.review.losing_move == review.step + 1
    return replace(
        view,
        message=build_message(feedback.text),
        tone=feedback.tone,
        marks=dict.fromkeys(review.cursor.next_pair or (), "losing" if is_losing_move else "move"),
        buttons=buttons,
        judged_pairs=_list_judged_pairs(analysis.choices[review.step]),
    )


def _list_judged_pairs(verdicts: dict[Pair, bool]) -> tuple[JudgedPair, ...]:
    return tuple(JudgedPair(pair, wins) for pair, wins in verdicts.items())


def _build_move_list(analysis: ReviewAnalysis) -> tuple[MoveListEntry, ...]:
    entries, review, risky_steps = [], analysis.review, analysis.risky_steps
    for step, (pair, mark) in enumerate(zip(analysis.game.moves, review.marks, strict=True)):
        if mark in ("losing", "lost"):
            entries.append(MoveListEntry(pair, mark, mark))
        elif step in risky_steps:
            entries.append(MoveListEntry(pair, "risky", "risky"))
        else:
            entries.append(MoveListEntry(pair))
    end_label = {"won": "won", "stuck": "dead end", "playing": "so far"}[review.result]
    return *entries, MoveListEntry(None, label=end_label)
