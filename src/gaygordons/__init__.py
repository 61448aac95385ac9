"""Play, study and solve Gay Gordons. `__all__` is the public API; submodules are private."""

from .core.deals import deal
from .core.errors import AmbiguousTextError, GameTextError, IllegalMoveError
from .core.game import Game
from .core.position import Position
from .core.rules import PARLETT, STANDARD, Rules
from .core.svg import render_svg
from .core.text.writer import write_game
from .solver.catalog.finder import daily_deal, find_deal
from .solver.catalog.puzzles import Puzzle, get_puzzle
from .solver.catalog.resolver import read_game
from .solver.judge.analysis import Analysis, analyse
from .solver.judge.reviews import Review, review
from .solver.judge.solve import Verdict, solve, trap
from .solver.search.grades import grade, win_chance
from .solver.search.verdicts import is_fair
from .solver.survey.surveys import Survey, SurveyInterrupted, survey

__version__ = "1.4.0"
__all__ = [
    "PARLETT",
    "STANDARD",
    "AmbiguousTextError",
    "Analysis",
    "Game",
    "GameTextError",
    "IllegalMoveError",
    "Position",
    "Puzzle",
    "Review",
    "Rules",
    "Survey",
    "SurveyInterrupted",
    "Verdict",
    "analyse",
    "daily_deal",
    "deal",
    "find_deal",
    "get_puzzle",
    "grade",
    "is_fair",
    "read_game",
    "render_svg",
    "review",
    "solve",
    "survey",
    "trap",
    "win_chance",
    "write_game",
]
