"""The full-screen app: draws a session's view, and maps keys and clicks to commands."""

import asyncio
import codecs
import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace
from functools import partial
from itertools import groupby, zip_longest
from operator import itemgetter
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.geometry import Offset, Region
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from ..core.cards import Card, format_sentence
from ..core.errors import escape_unprintable
from ..model.clock import HEARTBEAT_SECONDS
from ..model.errors import StorageUnavailableError
from ..play.actions import execute_action
from ..play.coach.commands import advance_demo
from ..play.game.pencil import toggle_pencil_mark
from ..play.game.selection import play_pair, select_card
from ..play.record.sharing import build_sharing
from ..play.record.statistics import list_past_games
from ..play.review.commands import go_to_step
from ..play.session import Command, Session
from ..play.threads import run_in_thread
from ..play.view.help import REPEATABLE_ACTIONS
from ..play.view.types import View
from . import keys, tabs
from .canvas import Button, Canvas, Target
from .dialogs import DealDialog, DialogResult, OlderGamesRequest, Tab, TabbedDialog
from .drawing import draw_score_and_clock, draw_view, is_too_small

# Seconds to block on a background task, so that a fast one finishes before the next key event.
TASK_WAIT_SECONDS = 0.08
# Seconds between view refreshes, which dominate idle CPU use. It must be below MAX_TICK_GAP.
REFRESH_INTERVAL = 2 * HEARTBEAT_SECONDS
RIGHT_MOUSE_BUTTON = 3
_ARROW_OFFSETS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class TableWidget(Widget):
    """Displays a canvas, and repaints only the rows that changed."""

    ALLOW_SELECT = False
    canvas = Canvas(0, 0, use_symbols=True)

    def set_canvas(self, canvas: Canvas) -> None:
        rows, self.canvas = zip_longest(self.canvas.rows, canvas.rows), canvas
        for y, (old_row, new_row) in enumerate(rows):
            if old_row != new_row:
                self.refresh(Region(0, y, canvas.width, 1))

    def render_line(self, y: int) -> Strip:
        runs = groupby(self.canvas.rows[y] if y < self.canvas.height else [], itemgetter(1))
        return Strip(
            Segment("".join(cell[0] for cell in cells), Style.parse(style)) for style, cells in runs
        )


class GameApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar = [Binding("ctrl+c", "quit", priority=True)]
    CSS_PATH = "app.tcss"

    def __init__(self, session: Session, view: View, use_symbols: bool = True) -> None:
        # Use the terminal's palette for everything but the cards, to suit any background.
        super().__init__(ansi_color=True)
        self.session, self.view, self._use_symbols = session, view, use_symbols
        self.table = TableWidget()
        self._last_click_target: Target | None = None
        self._mouse_down_offset = Offset()
        self._focused_card: Card | None = None
        self._view_timestamp = time.monotonic()
        self._repeat_detector = keys.KeyRepeatDetector()
        # The IDs of the session tasks that are running, each in its own thread.
        self._running_task_ids: set[int] = set()
        self._demo_timer: Timer | None = None
        self._clock_timer: asyncio.TimerHandle | None = None
        # The running query for a dialog's tabs. Any other user action cancels the dialog.
        self._dialog_query: object = None
        # Key events older than this were queued while the database was locked, and are dropped.
        self._min_key_timestamp = 0.0
        self._has_dialog = False

    def compose(self) -> ComposeResult:
        yield self.table

    def on_mount(self) -> None:
        self.set_interval(REFRESH_INTERVAL, self._refresh_view)
        self._set_view(self.view)
        self.watch(self, "app_focus", self._update_visibility)

    def on_resize(self) -> None:
        self.call_later(self._update_visibility)
        self.call_later(self._draw_screen)

    def _is_table_visible(self) -> bool:
        return self.app_focus and not self._has_dialog and not is_too_small(*self.size)

    def _update_visibility(self) -> None:
        if self.session.is_visible != self._is_table_visible():
            self.session.is_visible = self._is_table_visible()
            self._refresh_view()

    async def on_event(self, event: events.Event) -> None:
        """Handle key events in arrival order, so that type-ahead reaches a newly opened dialog."""
        if isinstance(event, events.Key | events.MouseDown):
            # Input implies focus, even if the terminal did not report it.
            self.app_focus = True
            self.session.record_input()
        if not isinstance(event, events.Key) or len(self.screen_stack) > 1:
            await super().on_event(event)
        elif event.key in ("ctrl+c", "ctrl+q"):
            self.exit()
        elif not event.is_forwarded:
            key = event.character.lower() if event.is_printable and event.character else event.key
            if event.time >= self._min_key_timestamp or keys.ACTIONS_BY_KEY.get(key) == "quit":
                self._handle_presses(self._repeat_detector.record_press(key, event.time))
                flush = partial(self._flush_pending_key, event.time)
                self.set_timer(keys.MAX_REPEAT_INTERVAL, flush)

    def _flush_pending_key(self, timestamp: float | None = None) -> None:
        self._handle_presses(self._repeat_detector.flush_pending(timestamp))

    def _handle_presses(self, presses: list[keys.KeyPress]) -> None:
        for key, is_held in presses:
            view = self.view
            primary_actions = [button.action for button in view.buttons if button.primary]
            can_step = "previous" not in view.help.unavailable_actions
            if len(self.screen_stack) > 1:
                return
            if is_too_small(*self.size) and keys.ACTIONS_BY_KEY.get(key) != "quit":
                continue
            if action := keys.ACTIONS_BY_KEY.get(key) or keys.assign_fallback_keys(view).get(key):
                self._handle_action(action, is_held)
            elif key in ("left", "right") and can_step:
                self._handle_action("previous" if key == "left" else "next", is_held)
            elif key in _ARROW_OFFSETS:
                dx, dy = _ARROW_OFFSETS[key]
                self._focused_card = keys.move_focus(self._focused_card, view.table, dx, dy)
                self._draw_screen()
            elif key in ("enter", " ") and self._focused_card and not view.highlighted:
                if not is_held:
                    self._execute_command(partial(select_card, card=self._focused_card))
            elif key in ("enter", " ") and primary_actions:
                self._handle_action(primary_actions[0], is_held)
            elif cards := view.table.keys.get(key):
                self._focused_card = None
                self._execute_command(partial(select_card, card=keys.choose_pile_card(cards, view)))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._mouse_down_offset = event.offset

    def on_click(self, event: events.Click) -> None:
        """Textual also sends Click at the end of a drag, with the offset of the release."""
        if event.widget is not self.table or is_too_small(*self.size):
            return
        target, is_double = self.table.canvas.get_target(event.x, event.y), event.chain % 2 == 0
        pressed_target = self.table.canvas.get_target(*self._mouse_down_offset)
        previous_target, self._last_click_target = self._last_click_target, target
        self._flush_pending_key()
        self._focused_card = None
        match target:
            case _ if target != pressed_target:
                is_drag = event.button != RIGHT_MOUSE_BUTTON and self.view.table.playable
                if is_drag and isinstance(pressed_target, str) and isinstance(target, str):
                    self._execute_command(partial(play_pair, input_pair=(pressed_target, target)))
            case str() if event.button == RIGHT_MOUSE_BUTTON:
                self._execute_command(partial(toggle_pencil_mark, card=target))
            # Ignore a second click on a target that appeared after the first click.
            case _ if is_double and target != previous_target:
                pass
            case Button(action):
                self._handle_action(action, is_held=is_double and action not in REPEATABLE_ACTIONS)
            case int():
                self._execute_command(partial(go_to_step, step=target))
            case str():
                self._execute_command(partial(select_card, card=target, is_double_click=is_double))
            case tuple():
                self._execute_command(partial(play_pair, input_pair=target))
            case None if self.view.table.playable and (
                self.view.selected_card or self.view.inspected_card
            ):
                self._handle_action("put-down")

    def _handle_action(self, action: keys.KeyAction, is_held: bool = False) -> None:
        session, use_symbols = self.session, self._use_symbols
        match action:
            case "quit":
                self.exit()
            case "help":
                self._open_dialog(TabbedDialog(*tabs.build_help_tabs(self.view)))
            case "choose":
                self._open_dialog(DealDialog(self.view.rule_options))
            case "learn":
                self._load_dialog(lambda: [tabs.build_learn_tab(session.get_syllabus())])
            case "record":
                self._load_dialog(lambda: tabs.build_record_tabs(session.get_record(), use_symbols))
            case "result":
                get_sharing = partial(session.execute_query, build_sharing)
                self._load_dialog(lambda: [tabs.build_result_tab(get_sharing(), use_symbols)])
            case "pencil" if self._focused_card and not is_held:
                self._execute_command(partial(toggle_pencil_mark, card=self._focused_card))
            case "more":
                self._open_dialog(TabbedDialog(tabs.build_full_text_tab(self.view)))
            case _:
                if action == "escape":
                    self._focused_card = None
                self._execute_command(partial(execute_action, name=action, is_repeat=is_held))

    def _load_dialog(self, query: Callable[[], list[Tab]]) -> None:
        """Run `query` in a thread, because grading is slow, and open a dialog with its tabs."""

        def open_dialog(future: Future[list[Tab]]) -> None:
            if self._dialog_query is query:
                try:
                    self._open_dialog(TabbedDialog(*future.result()))
                except StorageUnavailableError as error:
                    message = escape_unprintable(format_sentence(error))
                    self._open_dialog(TabbedDialog(Tab("Not just now", message)))

        self._dialog_query = query
        self._start_task(query, open_dialog, should_wait=True)
        self._draw_screen()

    def _start_task[T](
        self, task: Callable[[], T], callback: Callable[[Future[T]], None], *, should_wait: bool
    ) -> None:
        """Run `task` in a thread, then `callback` on the UI thread.

        If `should_wait` and `task` ends within TASK_WAIT_SECONDS, the callback is synchronous.
        """
        future = run_in_thread(task)
        if should_wait and wait([future], TASK_WAIT_SECONDS).done:
            callback(future)
        else:
            future.add_done_callback(partial(self.call_later, callback))

    def _open_dialog(self, dialog: ModalScreen[DialogResult]) -> None:
        self._dialog_query, self._has_dialog = None, True
        self._update_visibility()
        self.push_screen(dialog, self._handle_dialog_result)

    def _handle_dialog_result(self, result: DialogResult) -> None:
        self._has_dialog = False
        self.session.is_visible = self._is_table_visible()
        if callable(result):
            self._set_view(self.session.execute_global_command(result))
        else:
            self._refresh_view()
        if isinstance(result, OlderGamesRequest):
            query = partial(list_past_games, before=result.game_id)
            get_games = partial(self.session.execute_query, query)
            self._load_dialog(lambda: [tabs.build_games_tab(get_games(), self._use_symbols)])

    def _execute_command(self, command: Command) -> None:
        self._dialog_query = None
        view = self.session.execute_command(command)
        if view.rejection and view.rejection.is_storage_error:
            # Read the time from the clock that timestamps key events.
            self._min_key_timestamp = events.Event().time
        self._set_view(view)

    def _refresh_view(self) -> None:
        self._set_view(self.session.refresh_view())

    def _set_view(self, view: View) -> None:
        is_same_layout = view.layout_key == self.view.layout_key
        focused_card = keys.update_focus(self._focused_card, self.view.table, view.table)
        self._focused_card = focused_card if is_same_layout else None
        self.view, self._view_timestamp = view, time.monotonic()
        self._draw_screen()
        if view.demo_delay and not self._demo_timer and self.session.is_visible:
            self._demo_timer = self.set_timer(view.demo_delay, self._advance_demo)
        if view.task_id and view.task_id not in self._running_task_ids:
            self._running_task_ids.add(view.task_id)
            callback = partial(self._handle_task_done, view.task_id)
            self._start_task(self.session.run_pending_task, callback, should_wait=view.is_busy)

    def _handle_task_done(self, task_id: int, future: Future[None]) -> None:
        self._running_task_ids.remove(task_id)
        # Re-raise any exception from the worker thread.
        future.result()
        self._refresh_view()

    def _advance_demo(self) -> None:
        self._demo_timer = None
        if self.view.demo_delay and self.session.is_visible:
            self._set_view(self.session.execute_command(advance_demo))

    def _draw_screen(self) -> None:
        canvas = Canvas(*self.size, self._use_symbols)
        view = replace(self.view, is_busy=True) if self._dialog_query else self.view
        draw_view(canvas, view, self._focused_card)
        self.table.set_canvas(canvas)
        self._draw_score_and_clock()

    def _draw_score_and_clock(self) -> None:
        """Draw the score and clock. Extrapolate a running clock, and redraw it every second."""
        clock = self.view.time
        seconds = clock.seconds if clock else 0
        if self._clock_timer:
            self._clock_timer.cancel()
        if clock and clock.running:
            seconds = min(seconds + time.monotonic() - self._view_timestamp, clock.max_seconds)
            loop = asyncio.get_running_loop()
            self._clock_timer = loop.call_later(1 - seconds % 1, self._draw_score_and_clock)
        draw_score_and_clock(self.table.canvas, self.view, seconds)
        self.table.refresh(Region(0, 0, self.size.width, 1))


def run_app(app: App[None]) -> bool:
    """Run `app`, and return False if it crashed. On SIGINT or SIGTERM, raise SystemExit."""
    received_signals: list[int] = []

    def handle_signal(signum: int) -> None:
        received_signals.append(signum)
        app.exit()

    async def run_with_signal_handlers() -> None:
        if sys.platform != "win32":
            from textual.drivers import linux_driver

            # Textual crashes on invalid UTF-8, which legacy mouse reports can contain.
            decoder_factory = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
            vars(linux_driver)["getincrementaldecoder"] = lambda _: decoder_factory
            for signum in signal.SIGINT, signal.SIGTERM:
                asyncio.get_running_loop().add_signal_handler(signum, handle_signal, signum)
        await app.run_async()

    asyncio.run(run_with_signal_handlers())
    if received_signals:
        sys.exit(128 + received_signals[0])
    # `return_code` is None after a crash in the input thread.
    return app.return_code == 0
