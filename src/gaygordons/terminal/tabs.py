"""Builds the tabs of the help, Learn, record and daily result dialogs."""

from datetime import date, timedelta
from functools import partial
from itertools import zip_longest

from ..core.errors import escape_unprintable
from ..play.game.saved_games import resume_game
from ..play.game.urls import open_daily_deal
from ..play.review.commands import open_review
from ..play.training import curriculum
from ..play.view.dialogs import Dailies, PastGames, Record, Sharing, Syllabus
from ..play.view.help import KEY_BINDINGS
from ..play.view.types import View
from . import report, transcript
from .dialogs import ListItem, OlderGamesRequest, Tab

LISTED_DAY_COUNT = 31

CONTROLS_HELP = """\
Take a card by mouse, by arrows and Enter, or by its pile:
{piles}, z and x for the reserve. Esc goes back.
Signs: < selected  * partner  + covered partner  = rival
! wins  x loses  > played next  ? waits for a * card
/ crossed off. Right-click two partners to pencil them."""


def build_help_tabs(view: View) -> list[Tab]:
    help_content = view.help
    pile_keys = "1 to 5" if len(view.table.piles) == 5 else "1 to 9, 0 for ten"
    key_lines = [
        f"{binding.key} {binding.name}"
        for binding in KEY_BINDINGS
        if binding.action not in help_content.unavailable_actions
    ]
    key_lines.append("q Quit")
    row_count = (len(key_lines) + 1) // 2
    columns = zip_longest(key_lines[:row_count], key_lines[row_count:], fillvalue="")
    rows = [f"{left:28} {right}".rstrip() for left, right in columns]
    pairs = "\n".join([help_content.aim, *(f"  {pair}" for pair in help_content.pairs)])
    return [
        Tab("Help", "\n".join([CONTROLS_HELP.format(piles=pile_keys), "", *rows])),
        Tab("Rules", "\n\n".join([pairs, *help_content.paragraphs])),
    ]


def build_learn_tab(syllabus: Syllabus) -> Tab:
    items = []
    for lesson in syllabus.lessons:
        open_lesson = partial(curriculum.open_lesson, number=lesson.number)
        items.append(ListItem(report.format_lesson(lesson), open_lesson))
    solved = f"{syllabus.puzzles_solved} of {syllabus.puzzle_count} solved"
    items.append(ListItem(f"The next puzzle ({solved})", curriculum.open_puzzle))
    lines = [syllabus.level]
    if syllabus.mistake_count:
        label = f"Your own mistakes ({syllabus.mistake_count} to solve)"
        items.append(ListItem(label, curriculum.open_next_mistake))
        lines.append(f"Your own mistakes: {syllabus.mistakes_notice}")
    if syllabus.weakness:
        lines.append(syllabus.weakness.text)
        items.append(ListItem("Practise that trap", curriculum.open_weakness_puzzle))
    return Tab("Learn", "\n".join(filter(None, lines)), items)


def build_record_tabs(record: Record, use_symbols: bool) -> list[Tab]:
    statistics_tab = Tab("My games", report.format_statistics(record, use_symbols))
    games_tab = build_games_tab(record.past, use_symbols)
    return [statistics_tab, games_tab, _build_dailies_tab(record.dailies)]


def build_result_tab(sharing: Sharing, use_symbols: bool) -> Tab:
    text = report.format_daily_result(sharing, use_symbols)
    if not sharing.result:
        return Tab("Share", text)
    return Tab("Share", f"{text}\n\nThe key c copies the result.", clipboard_text=sharing.result)


def build_full_text_tab(view: View) -> Tab:
    """Build a tab with all of the view's text, for when it does not fit beside the reserve."""
    notice, sentences = escape_unprintable(view.notice), transcript.get_status_sentences(view)
    parts = [notice, *sentences, view.message.text, transcript.format_judged_pairs(view)]
    return Tab("In full", "\n\n".join(filter(None, parts)))


def build_games_tab(page: PastGames, use_symbols: bool) -> Tab:
    items = []
    for game in page.games:
        label = report.format_past_game(game, use_symbols)
        review = partial(open_review, game_id=game.id, checksum=game.checksum)
        resume = partial(resume_game, game_id=game.id, checksum=game.checksum)
        items.append(ListItem(label, review, resume if game.can_resume else None))
    if page.has_more:
        items.append(ListItem("Older games", OlderGamesRequest(page.games[-1].id)))
    instructions = f"Enter reviews a game. c carries on an unfinished one.\n{page.warning}".strip()
    return Tab("Past games", instructions if items else "No games yet.", items)


def _build_dailies_tab(dailies: Dailies) -> Tab:
    labels = {True: "won: review it", False: "tried: carry on", None: "play it"}
    today = date.fromisoformat(dailies.today)
    days = [(today - timedelta(offset)).isoformat() for offset in range(LISTED_DAY_COUNT)]
    items = [
        ListItem(f"{day}  {labels[dailies.days.get(day)]}", partial(open_daily_deal, day=day))
        for day in days
    ]
    return Tab("Daily deals", report.format_daily_calendar(dailies), items)
