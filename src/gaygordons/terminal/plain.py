"""The line-oriented prompt: reads a command, and prints the table and a message."""

import importlib
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from operator import attrgetter
from typing import get_args

from ..core.cards import format_sentence, parse_card, split_card_tokens, try_parse_card
from ..core.errors import InputError, escape_unprintable, quote_input
from ..model.clock import HEARTBEAT_SECONDS
from ..model.errors import CommandRejectedError, StorageUnavailableError
from ..play import descriptions
from ..play.actions import execute_action
from ..play.coach.commands import advance_demo
from ..play.game.deals import deal_numbered_game, deal_random_game
from ..play.game.pencil import mark_pencil_pair, toggle_crossed_off, toggle_pencil_mark
from ..play.game.saved_games import resume_game
from ..play.game.selection import play_pair, select_card
from ..play.game.urls import open_daily_deal
from ..play.record.sharing import build_sharing
from ..play.record.statistics import list_past_games
from ..play.review.commands import go_to_step, open_review
from ..play.session import Command, Session
from ..play.threads import run_in_thread
from ..play.training import curriculum
from ..play.view.help import KEY_BINDINGS
from ..play.view.types import Action, DealKind, View
from ..solver.explain.pages import Page
from . import report, transcript
from .text import format_review, print_text
from .transcript import get_action_command

MAX_LINE_LENGTH = 1000
# Enough for any pile, game, move or puzzle number.
MAX_DIGITS = 9

_ACTIONS_BY_COMMAND: dict[str, Action] = {
    get_action_command(action): action for action in get_args(Action)
}
_COMMANDS_BY_KEY = {binding.key: get_action_command(binding.action) for binding in KEY_BINDINGS}
_COMMANDS_BY_KEY["q"] = "quit"


class Prompt:
    def __init__(self, session: Session, view: View, *, brief: bool, use_symbols: bool) -> None:
        self.session, self.view = session, session.wait_for_complete_view(view)
        self._is_brief, self._use_symbols = brief, use_symbols
        # The most recently printed view.
        self._printed_view: View | None = None
        # The explanation printed with it, against which a card can be checked.
        self._printed_pages: tuple[Page, ...] = ()

    def run_loop(self) -> None:
        # Reading stdin blocks this thread, so a second thread sends the heartbeats.
        stop_event = threading.Event()
        run_in_thread(self._send_heartbeats, stop_event)
        try:
            self._process_lines()
        finally:
            stop_event.set()

    def _send_heartbeats(self, stop_event: threading.Event) -> None:
        while not stop_event.wait(HEARTBEAT_SECONDS):
            self.session.tick_clock()

    def _process_lines(self) -> None:
        self._print_view("Type two cards as the table spells them, or help.")
        for line in _read_lines():
            tokens = _tokenize_line(line)
            if tokens in (["quit"], ["exit"]):
                return
            self.session.is_visible = True
            self.session.record_input()
            try:
                if not (self._try_query(tokens) or self._try_navigation(tokens)):
                    self._handle_game_command(tokens)
            except (InputError, CommandRejectedError, StorageUnavailableError) as error:
                print_text(format_sentence(error))

    def _try_query(self, tokens: list[str]) -> bool:
        """Handle a command that only prints information. Return False for any other command."""
        execute_query = self.session.execute_query
        match tokens:
            case [] | ["table"]:
                self._set_view(self.session.refresh_view())
                self._print_view(in_full=True)
            case ["brief"]:
                self._is_brief = not self._is_brief
                message = "Brief on. An empty line gives the table."
                print_text(message if self._is_brief else "Brief off.")
            case ["pairs"]:
                judged_pairs = transcript.format_judged_pairs(self.view)
                print_text(judged_pairs or execute_query(descriptions.describe_pairs))
            case ["pile", *number]:
                query = partial(descriptions.describe_pile, number=_parse_number(number) or 0)
                print_text(execute_query(query))
            case ["reserve"]:
                print_text(execute_query(descriptions.describe_reserve))
            case ["partners", card_text]:
                query = partial(descriptions.describe_partners, card_text=card_text)
                print_text(execute_query(query))
            case ["why", card_text]:
                print_text(descriptions.describe_card_check(self._printed_pages, card_text))
            case ["help" | "choose"]:
                self._print_and_pause(transcript.format_help(self.view.help))
            case ["record"]:
                record = self.session.get_record()
                self._print_and_pause(report.format_record(record, self._use_symbols))
            case ["games", *before]:
                self._print_and_pause(self._format_games(_parse_number(before)))
            case ["learn"]:
                self._print_and_pause(self._format_syllabus())
            case ["share"]:
                self.session.run_background_tasks()
                sharing = execute_query(build_sharing)
                self._print_and_pause(report.format_daily_result(sharing, self._use_symbols))
            case ["review"]:
                self._print_review()
            case _:
                return False
        return True

    def _try_navigation(self, tokens: list[str]) -> bool:
        """Handle a command that opens another game or mode. Return False for any other command."""
        command: Command
        match tokens:
            case ["new", token] if kinds := [kind for kind in get_args(DealKind) if kind == token]:
                command = partial(deal_random_game, kind=kinds[0])
            case ["deal", *digits] if digits:
                command = partial(deal_numbered_game, number=" ".join(digits), from_start=True)
            case ["daily", *day]:
                command = partial(open_daily_deal, day="-".join(day), review=False)
            case ["carry", "on", *game] if game_id := _parse_number(game):
                command = partial(resume_game, game_id=game_id)
            case ["review", *game]:
                command = partial(open_review, game_id=_parse_number(game))
            case ["lesson", *number]:
                command = partial(curriculum.open_lesson, number=_parse_number(number))
            case ["puzzle", *number]:
                command = partial(curriculum.open_puzzle, number=_parse_number(number))
            case ["mistake"]:
                self.session.run_background_tasks()
                command = curriculum.open_next_mistake
            case ["practise" | "practice"]:
                self.session.run_background_tasks()
                command = curriculum.open_weakness_puzzle
            case _:
                return False
        self._set_view(self.session.execute_global_command(command))
        self._print_view()
        return True

    def _handle_game_command(self, tokens: list[str]) -> None:
        line, suffix = " ".join(tokens), ""
        match tokens:
            case ["show"] | ["show", "me"]:
                self._execute_action("show")
                while self.view.demo_delay and not self.view.rejection:
                    print_text(self.view.message.text)
                    self._execute_command(advance_demo)
            case ["step", *move_number]:
                self._step_review(_parse_number(move_number))
            case ["pencil", card_text]:
                self._execute_command(partial(toggle_pencil_mark, card=parse_card(card_text)))
                if self.view.inspected_card and not self.view.rejection:
                    suffix = "Type pencil and that card."
            case ["pencil", first, second]:
                self._execute_command(partial(mark_pencil_pair, input_pair=(first, second)))
            case ["cross", "off", *cards] if cards:
                self._execute_command(partial(toggle_crossed_off, input_cards=cards))
            case _ if line in _ACTIONS_BY_COMMAND:
                self._execute_action(_ACTIONS_BY_COMMAND[line])
            case [card_text] if self.view.card_action != "select" and try_parse_card(card_text):
                self._execute_command(partial(select_card, card=parse_card(card_text)))
            case [first, second, *_] if len(tokens) % 2 == 0 and (
                try_parse_card(first) or try_parse_card(second)
            ):
                self._play_pairs(tokens)
                return
            case _:
                raise CommandRejectedError(
                    f"{quote_input(line)} is neither a pair nor a command: try help"
                )
        self._print_view(suffix)

    def _play_pairs(self, cards: list[str]) -> None:
        """Play `cards` in pairs, and stop at the first rejected pair."""
        while True:
            first, second, *cards = cards
            self._execute_command(partial(play_pair, input_pair=(first, second)))
            if not cards or self.view.event == "refused":
                break
            print_text(self.view.announcement)
        self._print_view("The rest of the line was not played." if cards else "")

    def _step_review(self, move_number: int | None) -> None:
        if self.view.mode != "review":
            self._execute_command(open_review)
        elif move_number is None:
            self._execute_action("next")
        if move_number is not None and self.view.mode == "review":
            self._execute_command(partial(go_to_step, step=move_number - 1))

    def _print_review(self) -> None:
        """Print the review and restore the previous mode, so that the game can continue."""
        was_open = self.view.mode == "review"
        if not was_open:
            self._execute_action("review")
        if self.view.rejection:
            raise CommandRejectedError(self.view.rejection.reason)
        text = format_review(*self.session.execute_query(descriptions.get_reviewed_game))
        if not was_open:
            print_text("To go through this review on the table, type step.")
            self._execute_action("done")
        self._print_and_pause(text)

    def _format_games(self, before: int | None) -> str:
        self.session.run_background_tasks()
        page = self.session.execute_query(partial(list_past_games, before=before))
        if not page.games:
            return "There are no games to list."
        game_list = report.format_game_list(page.games, self._use_symbols)
        paging_hint = f" For older ones, type games {page.games[-1].id}." if page.has_more else ""
        instructions = f"Type review or carry on, and then a game's number.{paging_hint}"
        return f"{game_list}\n{instructions} {page.warning}".rstrip()

    def _format_syllabus(self) -> str:
        syllabus = self.session.get_syllabus()
        lines = [
            *map(report.format_lesson, syllabus.lessons),
            "Type teach for the basics, lesson for your next lesson, or lesson and its number.",
            f"Puzzles: {syllabus.puzzles_solved} of {syllabus.puzzle_count} solved. Type puzzle.",
            syllabus.level,
        ]
        count = syllabus.mistake_count
        mistakes_hint = f"{count} to solve. Type mistake. " if count else ""
        lines.append(f"Your own mistakes: {mistakes_hint}{syllabus.mistakes_notice}")
        if syllabus.weakness:
            lines.append(f"{syllabus.weakness.text} Type practise.")
        return "\n".join(filter(None, lines))

    def _set_view(self, view: View) -> None:
        self.view = self.session.wait_for_complete_view(view)

    def _execute_action(self, action: Action) -> None:
        self._execute_command(partial(execute_action, name=action))

    def _execute_command(self, command: Command) -> None:
        self._set_view(self.session.execute_command(command))

    def _print_and_pause(self, text: str) -> None:
        """Print `text`, and pause the clock until the next input line."""
        print_text(text)
        self.session.is_visible = False
        self._set_view(self.session.refresh_view())
        # The refresh may have loaded a move from another session.
        if self._printed_view and self.view.table != self._printed_view.table:
            self._print_view(in_full=True)

    def _print_view(self, suffix: str = "", *, in_full: bool = False) -> None:
        previous_view, rejection = self._printed_view, self.view.rejection
        self._printed_pages = self.session.execute_query(attrgetter("state.feedback.pages"))
        if pages := "" if rejection else self.session.execute_query(descriptions.describe_pages):
            if any(button.action == "rewind" for button in self.view.buttons):
                pages += "\nTo try again from the table before the mistake, type rewind."
            self._execute_action("put-down")
        view = self._printed_view = self.view
        if view.notice and view.notice != (previous_view and previous_view.notice):
            print(escape_unprintable(view.notice), file=sys.stderr)
        is_new_layout = in_full or not previous_view or previous_view.layout_key != view.layout_key
        # If a rejected command left the table unchanged, print only the reason.
        is_unchanged_rejection = rejection and previous_view and previous_view.table == view.table
        if is_new_layout or not (self._is_brief or is_unchanged_rejection):
            assert self.session.cursor
            table = transcript.format_table(view, self.session.cursor.position)
            print_text(f"\n{table}", view.marks)
        print_text(pages or self._format_message(previous_view, suffix, in_full) or "Your move.")
        if view.judged_pairs and not is_unchanged_rejection:
            print_text(transcript.format_judged_pairs(view))

    def _format_message(self, previous_view: View | None, suffix: str, in_full: bool) -> str:
        view, announcement = self.view, self.view.announcement
        parts = [announcement]
        if in_full or not self._is_brief:
            sentences = transcript.get_status_sentences(view)
            parts += [part for part in sentences if part not in announcement]
        if view.primer and (in_full or not previous_view):
            parts.append(f"Take {view.primer}. A pile's last card is uncovered.")
        is_new_mode = not previous_view or previous_view.mode != view.mode
        if view.mode != "game" and (in_full or is_new_mode):
            parts += [view.message.text] if view.message.text not in announcement else []
            parts.append(transcript.format_buttons(view.buttons + view.toolbar))
        elif not previous_view or previous_view.buttons != view.buttons:
            parts.append(transcript.format_buttons(view.buttons))
        return " ".join(filter(None, [*parts, suffix]))


def _read_lines() -> Iterator[str]:
    if sys.stdin.isatty():
        # Importing readline gives `input` editing and history. Windows has them without it.
        with suppress(ImportError):
            importlib.import_module("readline")
        with suppress(EOFError):
            while True:
                yield input("> ")[:MAX_LINE_LENGTH]
        return
    # Discard the remainder of a line longer than MAX_LINE_LENGTH, to bound memory use.
    while line := sys.stdin.readline(MAX_LINE_LENGTH):
        chunk = line
        while len(chunk) == MAX_LINE_LENGTH and not chunk.endswith("\n"):
            chunk = sys.stdin.readline(MAX_LINE_LENGTH)
        yield line


def _tokenize_line(line: str) -> list[str]:
    line = line.strip().lower()
    return split_card_tokens(re.findall("[^\\s,;\u2013-]+", _COMMANDS_BY_KEY.get(line, line)))


def _parse_number(tokens: list[str]) -> int | None:
    """Parse a command's numeric argument. Return None if `tokens` is empty."""
    text = " ".join(tokens)
    if text and not (text.isdecimal() and len(text) <= MAX_DIGITS):
        raise CommandRejectedError(
            f"{quote_input(text)} is not a number of up to {MAX_DIGITS} digits"
        )
    return int(text) if text else None
