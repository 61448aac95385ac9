"""The explanation of a losing move: the simplest demonstration of the loss, and a winning pair."""

from dataclasses import dataclass
from itertools import chain
from typing import Literal, NamedTuple

from ...core.cards import Card, Pair, describe_pair, format_sentence, format_text
from ...core.game import Game
from ...core.position import Position
from ..explain import habits
from ..explain.endings import Moves
from ..explain.habits import HABIT_NAMES, Habit
from ..explain.pages import Page, build_proof_pages, demonstrate_loss
from ..explain.proofs import TRAP_NAMES, Trap
from ..search.verdicts import is_winning_pair
from . import causes

ExplanationKind = Literal["runs-out", "trap", "habit", "deep"]

_HABIT_CLAUSES: dict[Habit, str] = {
    "tall-piles": "whose piles hold more cards",
    "pairs-coming": "which uncovers more cards that have a partner showing",
}


@dataclass(frozen=True)
class Why:
    """`steps` has each page's text. Kind "trap" sets `cards`, and kind "runs-out" sets `lines`."""

    kind: ExplanationKind
    trap: Trap | None
    steps: tuple[str, ...]
    cards: tuple[Card, ...]
    lines: tuple[Moves, ...]


class Explanation(NamedTuple):
    kind: ExplanationKind
    pages: tuple[Page, ...]
    lesson_subject: Trap | Habit | None = None
    cards: tuple[Card, ...] = ()
    lines: tuple[Moves, ...] = ()

    @property
    def why(self) -> Why:
        trap = next((trap for trap in TRAP_NAMES if trap == self.lesson_subject), None)
        steps = tuple(page.spoken or page.text for page in self.pages)
        return Why(self.kind, trap, steps, self.cards, self.lines)


class _Wording(NamedTuple):
    """The text that differs between a played move and a warning about an unplayed one."""

    opening: str
    verb: str
    no_pair_sentence: str
    headline_before: str
    headline_after: str
    headline_last: str


def explain_move(game: Game, move_number: int, *, played: bool = True) -> Explanation:
    """Explain the losing move `move_number`, as a warning if it was not `played`.

    The first and last pages display the position before the move.
    """
    before, after = game.positions[move_number - 1 : move_number + 1]
    pair = game.moves[move_number - 1]
    wording = _get_wording(pair, move_number, played)
    demonstration = demonstrate_loss(after, wording.headline_after)
    if demonstration and not demonstration.proof:
        has_pair = bool(after.legal_pairs())
        result = "After it, play soon runs out." if has_pair else wording.no_pair_sentence
        wording = wording._replace(opening=format_text(t"{wording.opening} {result}"))
    first_page = _build_opening_page(before, pair, wording, requires_cause=not demonstration)
    habit_pair, habit = (None, None) if demonstration else _find_habit_pair(before, pair)
    better_pair = habit_pair or choose_best_pair(before, pair)
    better_name, losing_name = describe_pair(better_pair), describe_pair(pair)
    text = format_text(t"To win, take {better_name} instead of {losing_name}.")
    last_page = Page(text, before, wording.headline_last, marked=better_pair, mark="hint")
    if demonstration and (proof := demonstration.proof):
        # The first page already states the loss, so the proof needs no conclusion.
        headline = f"{wording.headline_after}: {TRAP_NAMES[proof.trap].lower()}"
        pages = build_proof_pages(after, proof, headline, conclusion="")
        return Explanation("trap", (first_page, *pages, last_page), proof.trap, proof.cards)
    if demonstration:
        pages = (first_page, *demonstration.pages, last_page)
        return Explanation("runs-out", pages, lines=demonstration.lines)
    if habit:
        habit_page = _build_habit_page(before, better_pair, habit, wording.headline_before)
        return Explanation("habit", (first_page, habit_page, last_page), habit)
    first_page = first_page.add_sentences(after=f"There {wording.verb} no simple way to see this.")
    return Explanation("deep", (first_page, last_page))


def choose_best_pair(position: Position, losing_pair: tuple[Card, ...] = ()) -> Pair:
    """Return the highest-ranked winning pair."""
    pairs = _rank_pairs(position, losing_pair)
    return next(pair for pair in pairs if is_winning_pair(position, pair))


def _rank_pairs(position: Position, losing_pair: tuple[Card, ...]) -> list[Pair]:
    """Sort the legal pairs: those that share a card with `losing_pair` first, then by score."""
    return sorted(
        position.legal_pairs(),
        key=lambda pair: (set(pair).isdisjoint(losing_pair), -habits.score_pair(position, pair)),
    )


def _find_habit_pair(position: Position, losing_pair: Pair) -> tuple[Pair | None, Habit | None]:
    """Return a winning pair that a habit prefers to `losing_pair`, and that habit."""
    for pair in _rank_pairs(position, losing_pair):
        habit = habits.find_preferring_habit(position, pair, losing_pair)
        if habit and is_winning_pair(position, pair):
            return pair, habit
    return None, None


def _build_habit_page(position: Position, pair: Pair, habit: Habit, headline: str) -> Page:
    name, clause = HABIT_NAMES[habit], _HABIT_CLAUSES[habit]
    text = f'The rule of thumb "{name}" prefers another pair, {clause}.'
    page = Page(text, position, headline, marked=pair, mark="hint")
    if habit == "tall-piles":
        return page
    playable = set(habits.list_uncovered_playable_cards(position, pair))
    new_pairs = [cards for cards in position.play(*pair).legal_pairs() if playable & set(cards)]
    return page._replace(highlighted=tuple(dict.fromkeys(chain(pair, *new_pairs))))


def _get_wording(pair: Pair, move_number: int, played: bool) -> _Wording:
    if played:
        return _Wording(
            opening=format_text(t"Move {move_number} lost the game: {describe_pair(pair)}."),
            verb="was",
            no_pair_sentence="That left no pair.",
            headline_before=f"The table before move {move_number}",
            headline_after=f"After move {move_number}",
            headline_last=f"Your turn again, at move {move_number}",
        )
    return _Wording(
        opening=format_sentence(t"{describe_pair(pair)} would lose the game"),
        verb="is",
        no_pair_sentence="That would leave no pair.",
        headline_before="The table as it is",
        headline_after="If you took it",
        headline_last="Your turn",
    )


def _build_opening_page(
    position: Position, pair: Pair, wording: _Wording, *, requires_cause: bool
) -> Page:
    """Name the move, and its cards' needed partners if they are specific or `requires_cause`."""
    cause = causes.find_cause(position, pair)
    needs = causes.describe_specific_needs(position, cause)
    if requires_cause and not needs:
        needs = causes.describe_narrowest_need(cause)
    arrows = tuple((card, partner) for card in needs for partner in cause.needed[card])
    highlighted = tuple(dict.fromkeys([*pair, *(partner for _, partner in arrows)]))
    if len(arrows) == 4 and cause.needed[pair[0]] == cause.needed[pair[1]]:
        # Two Jacks can each take either of the other two. Draw only one of the two matchings.
        arrows = tuple(zip(pair, cause.needed[pair[0]], strict=True))
    headline = wording.headline_before
    page = Page(wording.opening, position, headline, highlighted, arrows, pair, "losing")
    if not needs:
        return page
    clause = causes.format_needs_clause(needs, wording.verb)
    return page.add_sentences(after=format_sentence(clause))
