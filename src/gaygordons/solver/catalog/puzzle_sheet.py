"""A printable HTML sheet of puzzles, with the answers on a separate page."""

from html import escape

from ...core.cards import Pair, describe_pair, format_list, format_sentence, format_with_symbols
from ...core.position import Position
from ...core.svg import render_svg
from ..judge.causes import find_cause
from ..judge.solve import solve
from .puzzles import Puzzle

STYLE = """
@page { margin: 14mm }
body { font: 11pt/1.35 sans-serif; max-width: 180mm; margin: auto; font-variant-emoji: text }
h1 { font-size: 16pt; margin: 0 }
p, ul { margin: 2mm 0 }
section { break-inside: avoid; margin-top: 3mm }
svg { width: 100%; height: auto; max-height: 46mm }
#answers { break-before: page }
"""
RULES = (
    "Take two uncovered cards at a time: two that make 11 (an Ace is 1), a King and a Queen, or"
    " two Jacks. The last card of each pile is uncovered, and so are both cards of the reserve."
)


def render_puzzle_sheet(puzzles: list[Puzzle]) -> str:
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Gay Gordons puzzles</title>'
        f"<style>{STYLE}</style><h1>Gay Gordons puzzles</h1><p>{RULES}</p>"
        f'{"".join(map(_render_question, puzzles))}<h1 id="answers">Answers</h1>'
        f"{''.join(map(_render_answer, puzzles))}</html>\n"
    )


def _render_question(puzzle: Puzzle) -> str:
    pair_count = len(puzzle.position.legal_pairs())
    question = f"You can take {pair_count} pairs. Find one that still lets you clear the table."
    picture = render_svg(puzzle.position, background="white")
    return f"<section><b>Puzzle {puzzle.number}.</b> {question}{picture}</section>"


def _render_answer(puzzle: Puzzle) -> str:
    position, winning = puzzle.position, list(map(set, puzzle.winning))
    answer = _format_html(format_list(map(describe_pair, puzzle.winning), "or"))
    losing_pairs = [pair for pair in position.legal_pairs() if set(pair) not in winning]
    reasons = "".join(f"<li>{_explain_loss(position, pair)}</li>" for pair in losing_pairs)
    return f"<section><b>Puzzle {puzzle.number}.</b> Take {answer}.<ul>{reasons}</ul></section>"


def _explain_loss(position: Position, pair: Pair) -> str:
    reason = solve(position.play(*pair)).reason
    sentence = format_sentence(t"taking {describe_pair(pair)} loses. After it, {reason}")
    return f"{_format_html(sentence)} {_format_html(find_cause(position, pair).text)}"


def _format_html(text: str) -> str:
    return escape(format_with_symbols(text))
