"""The data of the dialogs: the record, Learn and sharing."""

from dataclasses import dataclass
from typing import Literal

from ...solver.explain.proofs import Trap
from ...solver.search.grades import Grade

GameResult = Literal["clean win", "won", "won with help", "in hand", "unfinished", "unwinnable"]


@dataclass(frozen=True)
class Tally:
    """Statistics for a set of games. Times are whole seconds, of unaided full-pack wins only."""

    played: int
    won: int
    won_unaided: int
    won_clean: int
    streak: int
    best_streak: int
    best_time: int | None
    median_time: int | None


@dataclass(frozen=True)
class TallyGroup:
    """The games of one rule set and grade. If `grade` is None, it has those of every grade."""

    # The serialized rules, followed by their display name.
    rules: str
    rules_name: str
    grade: Grade | None
    tally: Tally


@dataclass(frozen=True)
class PastGame:
    id: int
    # A request sends this with the id, which a restore may have given to another game.
    checksum: int
    date: str
    title: str
    # The name of the rules. It is empty for the standard ones.
    rules: str
    grade: Grade | None
    result: GameResult
    # From 1 to 3 for a win, and otherwise 0.
    stars: int
    seconds: int
    can_resume: bool


@dataclass(frozen=True)
class PastGames:
    """A page of games, latest first. If `has_more`, request those before the last id."""

    games: list[PastGame]
    has_more: bool
    # A warning that the player should see before reviewing any of them.
    warning: str


@dataclass(frozen=True)
class SkillSegment:
    """Consecutive games at one grade with a steady win rate. `date` is that of the last one."""

    date: str
    game_count: int
    clean_win_count: int


@dataclass(frozen=True)
class Progress:
    grade: Grade
    # The earliest segment comes first.
    segments: list[SkillSegment]


@dataclass(frozen=True)
class Weakness:
    """The most frequent trap in the player's mistakes. Puzzles with that theme practise it."""

    trap: Trap
    text: str


@dataclass(frozen=True)
class Dailies:
    today: str
    # For each day whose deal was started, whether it was won.
    days: dict[str, bool]
    streak: int
    best_streak: int


@dataclass(frozen=True)
class Record:
    total: Tally
    # Games that were started but could never have been won. No other figure includes them.
    unwinnable: int
    groups: list[TallyGroup]
    progress: list[Progress]
    weakness: Weakness | None
    dailies: Dailies
    past: PastGames


@dataclass(frozen=True)
class LessonSummary:
    number: int
    title: str
    # Whether each of the lesson's tables has been solved.
    solved: list[bool]


@dataclass(frozen=True)
class Syllabus:
    """What the Learn dialog lists."""

    lessons: list[LessonSummary]
    puzzles_solved: int
    puzzle_count: int
    # The player's level at puzzles and its latest change, after the first attempt.
    level: str
    # The player's own mistakes that are yet to be solved.
    mistake_count: int
    mistakes_notice: str
    weakness: Weakness | None


@dataclass(frozen=True)
class Sharing:
    """The displayed game. Each query lacks the "?" and the base URL, which the page adds."""

    title: str
    text: str
    file_name: str
    url_query: str
    url_query_with_moves: str | None
    # The result of a won daily deal. It reveals no moves. The page appends the URL.
    result: str | None
    # What the result's marks mean.
    legend: str | None
