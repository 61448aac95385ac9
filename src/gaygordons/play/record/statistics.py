"""Statistics computed from the saved games."""

from collections import Counter, defaultdict
from datetime import date

from ...core.game import Game
from ...core.rules import Rules
from ...model.errors import CommandRejectedError
from ...model.rows import GameStatus, GameSummary
from ...model.wins import STARS
from ...solver.search.grades import GRADES, Grade
from ..context import Context
from ..game.saved_games import compute_layout_checksum, require_saved_game
from ..training.curriculum import find_weakness
from ..view import dialogs
from ..view.dialogs import Dailies, GameResult, PastGame, PastGames, Progress, Record, Tally
from ..view.help import format_rules_label, format_rules_name
from ..view.text import format_game_title
from .skill_segments import split_skill_segments

PAGE_SIZE = 50
# The progress chart's limits: games in total, and games per grade.
MAX_CHARTED_GAMES = 1000
MIN_CHARTED_GAMES = 10

# A game's status, and its seconds if it is a timed win.
TallyRow = tuple[GameStatus, int | None]


def read_record(context: Context, *, reveal_unwinnable: bool = False) -> Record:
    current_id, hidden_ids = _get_current_game_id(context), _find_hidden_grade_ids(context)
    outcomes = list(context.database.statistics.iter_outcomes())
    # The current game is exempt from breaking the streak only if it is the latest game.
    is_latest = outcomes and current_id == outcomes[-1][0]
    playing_id = current_id if is_latest else None
    total: list[TallyRow] = []
    # Keyed by (rules, grade). Grade None holds all the games of a rule set.
    grouped: dict[tuple[str, Grade | None], list[TallyRow]] = defaultdict(list)
    for game_id, rules, grade, win, seconds in outcomes:
        if game_id in hidden_ids and not (reveal_unwinnable and grade == "unwinnable"):
            grade = None
        if grade != "unwinnable":
            total.append((win or ("in hand" if game_id == playing_id else "unfinished"), seconds))
            grouped[rules, None].append(total[-1])
            if grade:
                grouped[rules, grade].append(total[-1])
    rule_sets = {rules for rules, _ in grouped}
    tallies = {key: _compute_tally(rows) for key, rows in grouped.items()}
    groups = [
        dialogs.TallyGroup(
            rules, format_rules_name(Rules.parse(rules)), grade, tallies[rules, grade]
        )
        for rules in sorted(rule_sets, key=lambda rules: (-len(grouped[rules, None]), rules))
        for grade in (None, *GRADES)
        if (rules, grade) in tallies
    ]
    return Record(
        total=_compute_tally(total),
        unwinnable=len(outcomes) - len(total),
        groups=groups,
        progress=_build_progress_charts(context),
        weakness=find_weakness(context),
        dailies=summarise_dailies(context),
        past=list_past_games(context),
    )


def list_past_games(context: Context, before: int | None = None) -> PastGames:
    summaries = context.database.statistics.list_summaries(PAGE_SIZE + 1, before)
    hidden_ids = _find_hidden_grade_ids(context)
    summaries = [row._replace(grade=None) if row.id in hidden_ids else row for row in summaries]
    games = [_build_past_game(context, summary) for summary in summaries[:PAGE_SIZE]]
    warning = ""
    if any(game.result in ("in hand", "unfinished") for game in games):
        warning = "A review counts as help: if you then win that game, it earns one star."
    return PastGames(games, len(summaries) > PAGE_SIZE, warning)


def get_past_moves(context: Context, game_id: int) -> Game:
    """Return the winning moves of saved game `game_id`, or else its latest moves."""
    game = require_saved_game(context, game_id).cursor.full_game
    if not game.moves:
        raise CommandRejectedError("there are no moves to review yet")
    return game


def summarise_dailies(context: Context) -> Dailies:
    days = context.database.statistics.get_daily_results()
    # Day ordinal -> length of the winning streak that ends on that day.
    streaks: dict[int, int] = {}
    for day in sorted(day for day, won in days.items() if won and day <= context.today):
        number = date.fromisoformat(day).toordinal()
        streaks[number] = streaks.get(number - 1, 0) + 1
    # Today's deal can still be won, so it does not break the streak.
    today = date.fromisoformat(context.today).toordinal()
    streak = streaks.get(today) or streaks.get(today - 1, 0)
    return Dailies(context.today, days, streak, max(streaks.values(), default=0))


def _compute_tally(games: list[TallyRow]) -> Tally:
    """`games` is ordered oldest first."""
    counts = Counter(status for status, _ in games)
    times = [seconds for _, seconds in games if seconds is not None]
    streak = best_streak = 0
    for status, _ in games:
        if status == "unfinished":
            streak = 0
        # The current game can still be won, so it does not break the streak.
        elif status != "in hand":
            streak += 1
            best_streak = streak if streak > best_streak else best_streak
    return Tally(
        played=len(games),
        won=len(games) - counts["unfinished"] - counts["in hand"],
        won_unaided=counts["clean win"] + counts["won"],
        won_clean=counts["clean win"],
        streak=streak,
        best_streak=best_streak,
        best_time=min(times, default=None),
        median_time=_compute_median(times) if times else None,
    )


def _compute_median(times: list[int]) -> int:
    """`statistics.median` would add 40 KB of modules to the site's download."""
    times = sorted(times)
    return (times[(len(times) - 1) // 2] + times[len(times) // 2]) // 2


def _get_current_game_id(context: Context) -> int | None:
    return context.history.current_game.id if context.history.current_game else None


def _find_hidden_grade_ids(context: Context) -> set[int]:
    """Return the ids of games whose grade would reveal whether the current game is winnable."""
    current_game = context.history.current_game
    if not current_game or current_game.known_winnable or current_game.won:
        return set()
    return context.database.games.list_unwon_ids(current_game.layout)


def _build_progress_charts(context: Context) -> list[Progress]:
    by_grade: dict[Grade, list[tuple[str, bool]]] = defaultdict(list)
    statistics, current_id = context.database.statistics, _get_current_game_id(context)
    for grade, day, win in statistics.list_chart_games(MAX_CHARTED_GAMES, current_id):
        by_grade[grade].append((day, win == "clean win"))
    charted = [grade for grade in GRADES if len(by_grade[grade]) >= MIN_CHARTED_GAMES]
    return [Progress(grade, split_skill_segments(by_grade[grade])) for grade in charted]


def _build_past_game(context: Context, summary: GameSummary) -> PastGame:
    is_current = summary.id == _get_current_game_id(context)
    is_in_hand = is_current and not context.history.current_attempt.hides_own_game
    result: GameResult = summary.win or ("in hand" if is_in_hand else "unfinished")
    grade = None if summary.grade == "unwinnable" else summary.grade
    if result == "unfinished" and summary.grade == "unwinnable":
        result = "unwinnable"
    return PastGame(
        id=summary.id,
        checksum=compute_layout_checksum(summary.layout),
        date=summary.date,
        title=format_game_title(summary.deal, summary.daily),
        rules=format_rules_label(Rules.parse(summary.rules)),
        grade=grade,
        result=result,
        stars=STARS[summary.win],
        seconds=summary.seconds,
        can_resume=result in ("unfinished", "unwinnable"),
    )
