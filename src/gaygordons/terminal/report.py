"""Formats the record, lessons and daily results, for `stats` and both terminal front ends."""

from calendar import Calendar
from collections.abc import Iterable
from datetime import date

from ..core.cards import format_count
from ..core.errors import escape_unprintable
from ..play.record.sharing import ASSISTED_MARK, UNAIDED_MARK, UNDO_MARK, UNKNOWN_MARK
from ..play.view.dialogs import Dailies, LessonSummary, PastGame, Record, Sharing, Tally
from ..play.view.help import format_duration

_ASCII_MARKS = str.maketrans(
    {UNAIDED_MARK: "o", UNDO_MARK: "<", ASSISTED_MARK: "?", UNKNOWN_MARK: "-"}
)


def format_stars(count: int, use_symbols: bool) -> str:
    return "★" * count if use_symbols else format_count(count, "star")


def format_record(record: Record, use_symbols: bool = False) -> str:
    statistics = format_statistics(record, use_symbols)
    if not record.dailies.days:
        return statistics
    return f"{statistics}\n\n{format_daily_calendar(record.dailies)}"


def format_statistics(record: Record, use_symbols: bool) -> str:
    lines, total = ["No games yet. A game counts from its first move."], record.total
    star_headings = [format_stars(count, use_symbols) for count in (3, 2, 1)]
    heading_row, total_row, *group_rows = _align_columns(
        ["", "played", "won", *star_headings, "best", "median"],
        _list_cells("All games", total),
        *(_list_cells(f"  {group.grade or 'all'}", group.tally) for group in record.groups),
    )
    if total.played:
        streaks = f"Wins in a row: {total.streak}. Longest run: {total.best_streak}."
        lines = [heading_row, total_row, streaks]
    for group, row in zip(record.groups, group_rows, strict=True):
        if not group.grade:
            lines += ["", f"Rules: {escape_unprintable(group.rules)}"]
        lines.append(row)
    if record.unwinnable:
        lines += ["", f"Not counted: {format_count(record.unwinnable, 'unwinnable deal')}."]
    if record.progress:
        lines += ["", "Won with three stars:"]
    for progress in record.progress:
        win_rates = [
            f"{segment.clean_win_count / segment.game_count:.0%} of {segment.game_count}"
            for segment in progress.segments
        ]
        lines.append(f"  {progress.grade:7}{', then '.join(win_rates)}")
    if record.weakness:
        lines += ["", record.weakness.text]
    return "\n".join(lines)


def format_daily_calendar(dailies: Dailies) -> str:
    today = date.fromisoformat(dailies.today)

    def format_day(day: date) -> str:
        if day.month != today.month:
            return " " * 5
        marker = {True: "*", False: "-", None: " "}[dailies.days.get(day.isoformat())]
        return f"[{day.day:2}{marker}]" if day == today else f" {day.day:2}{marker} "

    weeks = Calendar().monthdatescalendar(today.year, today.month)
    lines = [
        f"Daily deals, {today:%B %Y} (* won, - tried, [today])",
        " Mo   Tu   We   Th   Fr   Sa   Su",
        *("".join(map(format_day, week)).rstrip() for week in weeks),
        f"Daily streak: {format_count(dailies.streak, 'day')}. Longest: {dailies.best_streak}.",
    ]
    return "\n".join(lines)


def format_past_game(game: PastGame, use_symbols: bool = False) -> str:
    title = f"{game.title}, {game.grade}" if game.grade else game.title
    rules = f" ({game.rules})" if game.rules else ""
    result = format_stars(game.stars, use_symbols) if game.stars else game.result
    duration = format_duration(game.seconds)
    return escape_unprintable(f"{game.date}  {result:10} {duration:>8}  {title}{rules}")


def format_game_list(games: Iterable[PastGame], use_symbols: bool) -> str:
    return "\n".join(f"{game.id:5}  {format_past_game(game, use_symbols)}" for game in games)


def format_lesson(lesson: LessonSummary) -> str:
    name = f"Lesson {lesson.number}: {lesson.title}" if lesson.number else lesson.title
    return f"{name} ({sum(lesson.solved)} of {len(lesson.solved)})"


def format_daily_result(sharing: Sharing, use_symbols: bool) -> str:
    if not sharing.result:
        return "Win a daily deal, and its result will be here to share."
    text = f"{sharing.result}\n\n{sharing.legend}"
    return text if use_symbols else text.translate(_ASCII_MARKS)


def _list_cells(name: str, tally: Tally) -> list[str]:
    win_counts = tally.won_clean, tally.won_unaided - tally.won_clean, tally.won - tally.won_unaided
    times = map(format_duration, (tally.best_time, tally.median_time))
    return [name, *map(str, (tally.played, tally.won, *win_counts)), *times]


def _align_columns(*rows: list[str]) -> list[str]:
    """Pad each column to its widest cell. Only the first column is left-aligned."""
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([name.ljust(name_width), *map(str.rjust, cells, widths, strict=True)])
        for name, *cells in rows
    ]
