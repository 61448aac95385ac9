import pytest
from support.helpers import is_winnable_exhaustively, load_cases

from gaygordons import Game, deal, read_game, review, solve
from gaygordons.solver.judge.reviews import summarise_review


@pytest.mark.parametrize("case", load_cases("reviews"), ids=lambda case: case["deal"])
def test_review_finds_the_expected_losing_move(case):
    game = read_game("Rules: {rules}\nDeal: {deal}\nMoves: {moves}".format(**case))
    game_review = review(game)
    for key in "result", "deal_winnable", "losing_move":
        assert getattr(game_review, key) == case[key]
    assert bool(game_review.better) == bool(game_review.cause) == bool(game_review.losing_move)
    if number := game_review.losing_move:
        assert game_review.marks[number - 1 :] == ("losing", *["lost"] * (len(game.moves) - number))
        assert game.moves[number - 1] not in game_review.better
        assert set(game_review.cause.needed) == set(game.moves[number - 1])


def test_marks_agree_with_exhaustive_search():
    game = Game(deal(4), solve(deal(4)).solution)
    marks = review(game).marks
    assert set(marks) == {"forced", "safe", "only"}
    for position, mark in list(zip(game.positions, marks, strict=False))[8:]:
        verdicts = [
            is_winnable_exhaustively(position.play(*pair)) for pair in position.legal_pairs()
        ]
        assert mark == (
            "forced" if len(verdicts) == 1 else "only" if sum(verdicts) == 1 else "safe"
        )


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("9C\n2D\nMoves: 9C-2D", "Won, and no move offered a way to lose."),
        (
            "JC JD\nJH\nJS\n9C\n2D\nMoves: 9C-2D JD-JH JC-JS",
            "Won. 2 of the 3 moves offered a way to lose."
            " The narrowest escape was move 2, where 2 of the 3 pairs kept the win.",
        ),
        (
            "JC JD\nJH\nJS\nMoves: JH-JS",
            "Move 1 lost the game: the Jack of hearts with the Jack of spades.",
        ),
    ],
)
def test_summary_describes_the_win_or_the_losing_move(text, summary):
    game = read_game(text)
    assert summarise_review(game, review(game)) == summary
