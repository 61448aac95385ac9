"""The state of a review or an exercise, which is displayed instead of the current game."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..core.cards import Pair
from ..core.game import Game
from ..model.cursor import Cursor
from ..solver.explain.proofs import Trap
from ..solver.judge.reviews import Review


class ReviewAnalysis(NamedTuple):
    """A game with the solver's verdict on each move."""

    game: Game
    review: Review
    summary: str
    # The comment on each move.
    notes: tuple[str, ...]
    # The step at which a review opens.
    initial_step: int
    # For each position of the game, its legal pairs and whether each wins.
    choices: tuple[dict[Pair, bool], ...]

    @property
    def risky_steps(self) -> list[int]:
        """The steps at which some pairs won and some lost."""
        return [step for step, pairs in enumerate(self.choices) if len(set(pairs.values())) == 2]


@dataclass(frozen=True)
class ReviewState:
    title: str
    # This is None when the game is not in the player's record.
    game_id: int | None
    # The attempts that are worth reviewing, and their labels. `analysis` is of one of them.
    attempts: dict[Game, str]
    analysis: ReviewAnalysis
    # How many of the game's own moves have been played.
    step: int
    # The moves that the player is trying from there.
    variation: tuple[Pair, ...] = ()

    @property
    def cursor(self) -> Cursor:
        cursor = Cursor(self.analysis.game, self.step)
        for pair in self.variation:
            cursor = cursor.play(pair)
        return cursor

    @property
    def next_attempt(self) -> Game:
        games = list(self.attempts)
        return games[(games.index(self.analysis.game) + 1) % len(games)]


@dataclass(frozen=True)
class Exercise:
    kind: Literal["lesson", "puzzle", "mistake"]
    # A lesson's or a puzzle's number, or the id of a mistake's variation.
    number: int
    title: str
    prompt: str
    cursor: Cursor
    # Which of a lesson's positions this is, from 0.
    part_index: int = 0
    # The theme that the player asked to practise.
    theme: Trap | None = None
    # For a mistake, the game that led to it.
    game: Game | None = None
    # How many of the played moves the solver has verified as winning.
    verified_move_count: int = 0
    solved: bool = False
    # Whether the player has taken a wrong pair or a hint in it.
    had_error: bool = False
