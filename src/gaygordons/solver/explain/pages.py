"""Pages that demonstrate a loss, either by a proof or by playing out every continuation."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...core.cards import COUNT_WORDS, Card, Pair, describe_pair, format_text, join_text
from ...core.position import Position
from .deduction import Argument, Claim
from .endings import Moves, find_safety_reason, list_candidate_pairs, list_continuations
from .phrases import join_clauses
from .proofs import MAX_STEPS, Proof, find_direct_proof, find_proof, find_short_proof
from .reasons import NO_PAIR

_DEAD_END = join_clauses([NO_PAIR, "that is a dead end"])
_ORDINALS = ("first", "second", "third")


class Page(NamedTuple):
    """One step of an explanation, with the position to display."""

    text: str
    position: Position
    headline: str = ""
    highlighted: tuple[Card, ...] = ()
    arrows: tuple[Pair, ...] = ()
    # A pair to draw in the style of `mark`.
    marked: tuple[Card, ...] = ()
    mark: Literal["hint", "losing", "move"] = "move"
    # For a tangle: the cards that are not blocked, in crossing-off order.
    crossed_off: tuple[Card, ...] = ()
    # The deadlock or the claim that this page shows, from which each card's check is built.
    argument: Argument | None = None
    claim: Claim | None = None
    # The screen reader's alternative to `text` and the diagram. Empty if `text` is sufficient.
    spoken: str = ""

    def add_sentences(self, before: str = "", after: str = "") -> Page:
        """Return a copy with `before` and `after` around `text`, and around `spoken` if set."""
        text, spoken = (
            body and join_text(" ", filter(None, [before, body, after]))
            for body in (self.text, self.spoken)
        )
        return self._replace(text=text, spoken=spoken)


class Demonstration(NamedTuple):
    """Pages built from either `proof` or `lines`."""

    pages: tuple[Page, ...]
    proof: Proof | None = None
    lines: tuple[Moves, ...] = ()


def demonstrate_loss(position: Position, headline: str = "") -> Demonstration | None:
    """Return the shortest demonstration of at most MAX_STEPS pages, or None."""

    def from_proof(proof: Proof | None) -> Demonstration | None:
        return proof and Demonstration(build_proof_pages(position, proof, headline), proof)

    def from_continuations(*, stop_at_traps: bool) -> Demonstration | None:
        lines = list_continuations(position, stop_at_traps=stop_at_traps)
        pages = tuple(_iter_line_pages(position, lines, headline))
        return Demonstration(pages, lines=lines) if 0 < len(pages) <= MAX_STEPS else None

    if position.result == "stuck":
        return from_continuations(stop_at_traps=False)
    candidates = from_proof(find_direct_proof(position)), from_continuations(stop_at_traps=False)
    # On a tie the proof is chosen, because it has a lesson.
    if shortest := min(filter(None, candidates), key=lambda found: len(found.pages), default=None):
        return shortest
    # These two are slower to find and harder to follow, so they come last.
    return from_continuations(stop_at_traps=True) or from_proof(find_proof(position))


def build_proof_pages(
    position: Position, proof: Proof, headline: str, conclusion: str = "The game is lost."
) -> tuple[Page, ...]:
    """Return one page per step of `proof`, with `conclusion` appended to the last."""
    *pages, last_page = (
        Page(position=position, headline=headline, **step._asdict()) for step in proof.steps
    )
    return *pages, last_page.add_sentences(after=conclusion)


def _iter_line_pages(start: Position, lines: tuple[Moves, ...], headline: str) -> Iterator[Page]:
    """Yield a page per move and per ending, omitting moves shared with an earlier line."""
    shown_pairs: dict[Position, list[Pair]] = {}
    for index, line in enumerate(lines):
        if len(lines) > 1:
            headline = f"The {_ORDINALS[index]} of {COUNT_WORDS[len(lines)]} ways on"
        elif line:
            headline = "Playing on from there"
        position = start
        for pair in line:
            if pair not in shown_pairs.setdefault(position, []):
                text = _describe_move(position, pair, shown_pairs[position])
                yield Page(text, position, headline, marked=pair)
                shown_pairs[position].append(pair)
            position = position.play(*pair)
        if position.result == "playing" and (proof := find_short_proof(position)):
            *pages, last_page = build_proof_pages(position, proof, headline)
            yield from pages
        else:
            last_page = Page(_DEAD_END, position, headline, position.exposed)
        if line is lines[-1] and any(
            len(pairs) < len(list_candidate_pairs(node)) for node, pairs in shown_pairs.items()
        ):
            ending = "the same end" if len(lines) == 1 else "one of the same ends"
            sentence = f"Every other choice on the way leads to {ending}."
            last_page = last_page.add_sentences(after=sentence)
        yield last_page


def _describe_move(position: Position, pair: Pair, shown_pairs: list[Pair]) -> str:
    pair_count, name = len(position.legal_pairs()), describe_pair(pair)
    if shown_pairs:
        previous = describe_pair(shown_pairs[-1])
        return format_text(t"Now go back, and suppose you take {name} in place of {previous}.")
    if pair_count == 1:
        return format_text(t"The only pair is {name}.")
    if reason := find_safety_reason(position, pair):
        return format_text(t"Suppose you take {name}. That can do no harm, as {reason}.")
    return format_text(t"There is a choice of {pair_count} pairs. Suppose you take {name}.")
