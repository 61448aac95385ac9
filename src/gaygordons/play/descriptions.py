"""Queries for a text-only front end: the position in sentences, and a whole explanation."""

import textwrap

from ..core.cards import Card, describe_card, format_count, format_sentence, parse_card
from ..core.errors import quote_input
from ..core.game import Game
from ..core.position import Position
from ..core.text.headings import format_titled_table
from ..model.errors import CommandRejectedError, reject_invalid_input
from ..solver.catalog.resolver import ResolvedGame
from ..solver.explain.checks import build_check_page
from ..solver.explain.pages import Page
from ..solver.explain.reasons import NO_PAIR
from ..solver.judge.reviews import Review
from .context import Context
from .modes import Exercise, ReviewState
from .view import text
from .view.help import format_rules_name


def describe_pairs(context: Context) -> str:
    position = context.cursor.position
    lines = [
        f"{'-'.join(pair)}: {text.describe_pair_location(position, pair)}."
        for pair in position.legal_pairs()
    ]
    return "\n".join(lines) or format_sentence(NO_PAIR)


def describe_pile(context: Context, number: int) -> str:
    piles = context.cursor.position.piles
    if not 1 <= number <= len(piles):
        raise CommandRejectedError(f"the piles run from 1 to {len(piles)}")
    names = [f"the {describe_card(card)}" for card in reversed(piles[number - 1])]
    if not names:
        return f"Pile {number} is empty."
    covered = f" Under it, in order: {', '.join(names[1:])}." if names[1:] else ""
    return f"Pile {number} has {names[0]} uncovered.{covered}"


def describe_reserve(context: Context) -> str:
    position = context.cursor.position
    cards = [
        f"the {describe_card(card)}, {'uncovered' if card in position.exposed else 'covered'}"
        for card in reversed(position.reserve)
    ]
    return f"The reserve has {', and '.join(cards)}." if cards else "The reserve is empty."


def describe_partners(context: Context, card_text: str) -> str:
    """A bare rank stands for all the cards of that rank."""
    position = context.cursor.position
    cards = _find_cards(position, card_text)
    sentences = [
        f"The {describe_card(card)} is in {text.describe_card_depth(position, card)}."
        for card in cards
    ]
    return " ".join([*sentences, text.describe_partner_locations(position, *cards)])


def describe_pages(context: Context) -> str:
    """Every page of any explanation. A page about another position follows that table."""
    feedback, mode = context.state.feedback, context.state.mode
    if not feedback.pages:
        return ""
    lines = [feedback.text] if feedback.text else []
    printed_position, headline = context.cursor.position, ""
    for page in feedback.pages:
        if page.highlighted and page.position != printed_position:
            # Indented, so that neither a script nor a person takes it for the current game.
            lines.append(textwrap.indent(format_titled_table(page.headline, page.position), "    "))
        elif page.highlighted and page.headline != headline:
            lines.append(f"{page.headline}:")
        if page.highlighted:
            printed_position, headline = page.position, page.headline
        lines.append(page.spoken or page.text)
    if any(page.argument for page in feedback.pages):
        lines.append("To check a card, type why and that card.")
    if feedback.lesson:
        lines.append(f"To learn more, type lesson {feedback.lesson}.")
    if feedback.mistake and not mode:
        lines.append(f"To try it, type step {len(feedback.mistake.moves) + 1}.")
    if isinstance(mode, Exercise) and feedback.tone == "bad":
        lines.append("That pair is back on the table. Try again.")
    return "\n".join(lines)


def describe_card_check(pages: tuple[Page, ...], card_text: str) -> str:
    """What the last proof in `pages` says of one card, or of each card of a bare rank."""
    if not (page := next((page for page in reversed(pages) if page.argument), None)):
        raise CommandRejectedError("that is for just after why has given a proof")
    cards = _find_cards(page.position, card_text)
    return "\n".join(build_check_page(page, card).text for card in cards)


def _find_cards(position: Position, card_text: str) -> list[Card]:
    with reject_invalid_input():
        prefix = parse_card(card_text)
    if not (cards := [card for card in position.cards if card.startswith(prefix)]):
        raise CommandRejectedError(f"{quote_input(prefix)} is not on the table")
    return cards


def get_reviewed_game(context: Context) -> tuple[Game, Review]:
    mode = context.state.mode
    if not isinstance(mode, ReviewState):
        raise CommandRejectedError("no review is open")
    return mode.analysis.game, mode.analysis.review


def describe_resolved_game(resolved: ResolvedGame) -> str:
    """How game text was parsed, for the player to check before it is used."""
    game, query = resolved
    subject = text.format_game_title(game.deal, query.get("daily"))
    if not game.deal:
        subject = f"A layout of {len(game.start.cards)} cards"
    for name in "puzzle", "lesson":
        if name in query and not game.moves:
            return f"{name.capitalize()} {query[name]}."
    moves = f" and {format_count(len(game.moves), 'move')}" if game.moves else ""
    summary = f"{subject}{moves}. It will use: {format_rules_name(game.start.rules)}."
    return " ".join([summary, *text.list_caveats(game)])
