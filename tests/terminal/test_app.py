import asyncio
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import product

from support.driver import MOVES_THROUGH_LOSS, SessionDriver
from support.helpers import LOSING_LINE, WINNING_LINE
from textual import events

from gaygordons import solve
from gaygordons.play import builder
from gaygordons.play.coach import hints
from gaygordons.play.game.deals import deal_numbered_game
from gaygordons.play.game.urls import launch_game, open_daily_deal
from gaygordons.play.record import background
from gaygordons.play.record import statistics as record
from gaygordons.play.record.background import compute_difficulty
from gaygordons.play.session import Session
from gaygordons.play.view.help import KEY_BINDINGS
from gaygordons.solver.catalog.lessons import BASICS
from gaygordons.solver.catalog.puzzles import get_puzzle
from gaygordons.solver.judge.hints import find_hint
from gaygordons.storage.store import Store
from gaygordons.terminal.app import GameApp
from gaygordons.terminal.canvas import Button
from gaygordons.terminal.captions import format_card


class AppDriver:
    """Drives the full-screen app with timestamped key events and mouse clicks."""

    def __init__(self, app, pilot):
        self.app, self.pilot, self.now = app, pilot, events.Event().time

    @property
    def screen_text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def moves(self):
        return self.app.session.cursor.game.moves

    def send_keys(self, *keys, interval=1):
        for key in keys:
            self.now += interval
            event = events.Key(key, key if len(key) == 1 else None)
            event.time = self.now
            self.app.post_message(event)

    async def press_keys(self, *keys):
        for key in keys:
            self.send_keys(key)
            await self.pilot.pause()

    async def play_pairs(self, pairs):
        for pair in pairs:
            keys = {card: key for key, cards in self.app.view.table.keys.items() for card in cards}
            self.send_keys(*(keys[card] for card in pair))
            await self.wait_until(lambda pair=pair: pair[0] not in self.app.view.table.partners)

    def find_offset(self, target):
        canvas = self.app.table.canvas
        offsets = product(range(canvas.width), range(canvas.height))
        return next(offset for offset in offsets if canvas.get_target(*offset) == target)

    async def click_target(self, target, **click_options):
        await self.pilot.click(self.app.table, offset=self.find_offset(target), **click_options)

    async def drag_mouse(self, start_target, end_target):
        """Post the events to the app, as a driver does, so that Textual derives the Click."""
        for event_type, target in (events.MouseDown, start_target), (events.MouseUp, end_target):
            x, y = self.find_offset(target)
            self.app.post_message(event_type(None, x, y, 0, 0, 1, False, False, False))
        await self.pilot.pause()

    async def wait_until(self, condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline, self.screen_text
            await asyncio.sleep(0.01)

    async def wait_for_text(self, *fragments):
        await self.wait_until(
            lambda: all(fragment in " ".join(self.screen_text.split()) for fragment in fragments)
        )


def run_in_app(
    run_scenario, number=100001, size=(80, 24), command=None, store=None, use_symbols=True
):
    session = Session(store or Store())
    app = GameApp(
        session,
        session.execute_global_command(command or partial(deal_numbered_game, number=number)),
        use_symbols,
    )

    async def run_app():
        async with app.run_test(size=size) as pilot:
            await run_scenario(AppDriver(app, pilot))

    # Playwright may hold this thread's event loop.
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, run_app()).result()


def test_win_by_keyboard_and_mouse_is_recorded_with_three_stars():
    async def run_scenario(ui):
        await ui.play_pairs(WINNING_LINE[:23])
        for card in WINNING_LINE[23]:
            await ui.click_target(card)
        await ui.click_target(Button("finish"), times=2)
        await ui.wait_for_text("You won", "★★★ in", "n:Next deal", "j:Today's deal")

    run_in_app(run_scenario)
    assert SessionDriver().get_record().total.won_clean == 1


def test_pile_key_crosses_off_successive_cards_while_planning():
    async def run_scenario(ui):
        await ui.press_keys("*", "1", "1", "8")
        assert ui.app.view.pencil_marks == {"9D": "", "9C": "", "2C": ""}
        await ui.press_keys("escape", "1", "8")
        assert ui.moves == (("9D", "2C"),)

    run_in_app(run_scenario)


def test_pencil_pairs_are_added_and_removed_by_mouse_and_keyboard():
    async def run_scenario(ui):
        await ui.click_target("KD", button=3)
        await ui.click_target("QS", button=3)
        await ui.press_keys("1", "/", "8")
        assert ui.app.view.pencil_marks == {"KD": "a", "QS": "a", "9D": "b", "2C": "b"}
        assert ui.moves == ()
        await ui.press_keys("right", "/")
        assert ui.app.view.pencil_marks == {"9D": "b", "2C": "b"}
        await ui.press_keys("backspace")
        assert not ui.app.view.pencil_marks

    run_in_app(run_scenario)


def test_beginner_sees_the_marker_legend_and_no_rivals():
    async def run_scenario(ui):
        await ui.press_keys("1")
        await ui.wait_for_text(
            "2♣*", "2♠+", "* A partner that you can take", "+ A partner, still covered"
        )
        assert "=" not in ui.screen_text

    run_in_app(run_scenario)


def test_fallback_key_opens_the_basics_which_end_at_the_deal():
    async def run_scenario(ui):
        await ui.wait_for_text("Gay Gordons", "[j:Learn in a minute]")
        await ui.press_keys("j")
        for _, position in BASICS:
            await ui.play_pairs(solve(position).solution)
            await ui.press_keys("enter")
        await ui.wait_for_text("Deal 100001", "Now try a whole deal")

    run_in_app(run_scenario, size=(60, 20))


def test_each_click_on_undo_and_redo_counts_across_a_restart_and_a_new_deal():
    async def run_scenario(ui):
        await ui.play_pairs(WINNING_LINE[:2])
        await ui.click_target(Button("restart"))
        await ui.click_target(Button("new"), times=2)
        await ui.wait_until(lambda: ui.app.session.cursor.full_game.deal != 100001)
        await ui.click_target(Button("undo"), times=2)
        assert ui.moves == WINNING_LINE[:2]
        await ui.click_target(Button("redo"), times=2)
        assert ui.app.session.cursor.full_game.deal != 100001

    run_in_app(run_scenario)


def test_idle_screen_repaints_only_the_clock_row():
    async def run_scenario(ui):
        await ui.play_pairs(WINNING_LINE[:1])
        await ui.wait_until(lambda: not ui.app.view.task_id)
        await ui.pilot.pause()
        painted_rows, render_line = [], ui.app.table.render_line
        ui.app.table.render_line = lambda y: painted_rows.append(y) or render_line(y)
        ui.app._refresh_view()
        await ui.wait_until(lambda: len(painted_rows) >= 2)
        assert set(painted_rows) == {0}

    run_in_app(run_scenario)


def test_highlighted_proof_cards_are_inspected_by_click_or_pile_key():
    async def run_scenario(ui):
        await ui.play_pairs([("2H", "9C")])
        await ui.press_keys("e")
        await ui.wait_for_text("(1 of ")
        while not ui.app.view.crossed_off:
            assert "next" in [button.action for button in ui.app.view.buttons]
            await ui.press_keys("right")
        view = ui.app.view
        highlighted_by_key = {
            key: [card for card in cards if card in view.highlighted]
            for key, cards in view.table.keys.items()
        }
        key = max(highlighted_by_key, key=lambda key: len(highlighted_by_key[key]))
        for card in highlighted_by_key[key][::-1]:
            await ui.press_keys(key)
            assert ui.app.view.inspected_card == card
        front_card = highlighted_by_key[key][-1]
        await ui.click_target(front_card)
        await ui.wait_for_text(f"{format_card(front_card)}?", "needs")
        assert "a partner that you can take" not in ui.screen_text
        await ui.click_target(view.crossed_off[0])
        await ui.wait_for_text("is crossed off", "(2 of 3)")
        await ui.press_keys("left", "right")
        await ui.press_keys("m")
        await ui.wait_for_text(view.message.text[:150])

    run_in_app(run_scenario, 32230, size=(60, 20))


def test_selection_marks_partners_rejects_a_mismatch_and_double_click_plays():
    async def run_scenario(ui):
        await ui.press_keys("right", "right", "right", "enter")
        await ui.wait_for_text("9♦<", "2♣*", "2♠+", "2♦+", "2♥+")
        assert "9♣=" not in ui.screen_text
        await ui.press_keys("6")
        await ui.wait_for_text("9 and 3 make 12")
        await ui.press_keys("escape")
        await ui.click_target("9D", times=2)
        assert ui.moves == (("9D", "2C"),)

    run_in_app(run_scenario)


def test_drag_plays_a_pair_rejects_a_covered_card_and_activates_no_button():
    async def run_scenario(ui):
        await ui.drag_mouse("2C", "9C")
        await ui.wait_for_text("The 9♣ is covered")
        await ui.drag_mouse("9D", "2C")
        await ui.wait_for_text("Score 2")
        await ui.drag_mouse("AH", Button("undo"))
        assert ui.moves == (("9D", "2C"),)
        assert ui.app.view.selected_card is None

    run_in_app(run_scenario)


def test_coach_keys_explain_a_loss_give_hints_and_run_a_demo(monkeypatch):
    monkeypatch.setattr(builder, "DEMO_STEP_SECONDS", 0.05)

    async def run_scenario(ui):
        await ui.play_pairs(LOSING_LINE)
        await ui.wait_for_text("No more pairs", "[b:Back to my mistake]", "[e:Why?]", "[l:Warn me]")
        await ui.press_keys("e")
        await ui.wait_for_text("Move 1 lost the game", "(1 of ")
        while "next" in [button.action for button in ui.app.view.buttons]:
            await ui.press_keys("right")
        await ui.wait_for_text("To win, take", "Score 0")
        assert ui.moves == ()
        for key, expected in [("l", "Still winnable"), ("p", "Paused"), ("h", "Hint: take")]:
            await ui.press_keys(key)
            await ui.wait_for_text(expected)
        await ui.press_keys("s")
        await ui.wait_until(lambda: len(ui.moves) >= 2)
        await ui.press_keys("escape")
        moves_at_stop = ui.moves
        await ui.pilot.pause(0.2)
        assert ui.moves == moves_at_stop

    run_in_app(run_scenario, 26)


def test_review_supports_variations_stepping_and_resuming():
    async def run_scenario(ui):
        await ui.play_pairs(MOVES_THROUGH_LOSS)
        await ui.press_keys("v")
        await ui.wait_for_text("[6.8♥-3♦ losing]", "5.A♥-10♦", "Wins:", "Loses: ")
        await ui.click_target(
            next(judged.pair for judged in ui.app.view.judged_pairs if judged.wins)
        )
        await ui.wait_for_text("You are trying other moves", "Still winnable")
        await ui.press_keys("g", "left")
        await ui.wait_for_text("[5.A♥-10♦")
        await ui.click_target(3)
        await ui.press_keys("o")
        await ui.wait_for_text("Playing on from here")
        assert ui.moves == MOVES_THROUGH_LOSS[:3]

    run_in_app(run_scenario, 34298)


def test_solving_a_puzzle_preserves_the_current_game():
    position = get_puzzle(1).position
    is_winning = {pair: solve(position.play(*pair)).winnable for pair in position.legal_pairs()}

    async def run_scenario(ui):
        await ui.play_pairs(WINNING_LINE[:1])
        await ui.press_keys("a")
        await ui.wait_for_text("|The basics (0 of 3)", "Lesson 5", "The next puzzle")
        await ui.press_keys("end", "enter")
        await ui.wait_for_text("Puzzle 1", "Find a pair")
        for card in min(is_winning, key=is_winning.get):
            await ui.click_target(card)
        await ui.wait_for_text("That pair loses")
        await ui.press_keys("escape")
        await ui.play_pairs([max(is_winning, key=is_winning.get)])
        await ui.wait_for_text("That pair still wins")
        await ui.press_keys("escape")
        assert ui.moves == WINNING_LINE[:1]
        await ui.press_keys("a")
        await ui.wait_for_text(ui.app.session.get_syllabus().level, "level")

    run_in_app(run_scenario)


def test_deal_dialog_starts_games_and_the_record_resumes_an_older_one(monkeypatch):
    monkeypatch.setattr(record, "PAGE_SIZE", 1)

    async def run_scenario(ui):
        await ui.play_pairs(WINNING_LINE[:1])
        await ui.press_keys("d")
        ui.app.post_message(events.Paste("\x9b2J"))
        await ui.press_keys("enter")
        await ui.wait_for_text('"\\x9b2J" is not a deal number')
        assert "\x9b" not in ui.screen_text
        await ui.press_keys("ctrl+u")
        ui.send_keys("2", "6", "enter", "9")
        await ui.wait_for_text("Deal 26 ")
        await ui.play_pairs(LOSING_LINE[:1])
        await ui.press_keys("d", "tab", *["down"] * 6, "enter", "home", "enter")
        await ui.wait_for_text("easy (five piles)")
        await ui.press_keys("t")
        await ui.wait_for_text("All games")
        await ui.press_keys("tab", "down", "enter")
        await ui.wait_for_text("unfinished", "Deal 100001")
        await ui.press_keys("c")
        await ui.wait_for_text("Deal 100001", "back where you left off")
        assert ui.moves == WINNING_LINE[:1]

    run_in_app(run_scenario)


def test_daily_win_can_be_copied_and_reviewed_from_the_calendar():
    driver = SessionDriver()
    driver.execute_global_command(open_daily_deal, day="2026-03-01")
    driver.play_pairs(solve(driver.position).solution)

    async def run_scenario(ui):
        await ui.press_keys("k")
        await ui.wait_for_text("Gay Gordons, 1 March 2026", "ooooo", "o on my own")
        await ui.press_keys("c")
        assert ui.app.clipboard.startswith("Gay Gordons, 1 March 2026")
        ui.app.session.today = "2026-03-02"
        await ui.press_keys("escape", "t")
        await ui.wait_for_text("All games")
        await ui.press_keys("left")
        await ui.wait_for_text("1*", "[ 2 ]", "Daily streak: 1 day")
        await ui.press_keys("down", "enter")
        await ui.wait_for_text("Review: 1 March")

    run_in_app(run_scenario, command=launch_game, size=(60, 20), use_symbols=False)


def test_help_fits_the_minimum_size_and_pauses_the_clock():
    async def run_scenario(ui):
        await ui.play_pairs(WINNING_LINE[:1])
        assert ui.app.view.time.running
        await ui.press_keys("?")
        keys = [
            binding
            for binding in KEY_BINDINGS
            if binding.action not in ui.app.view.help.unavailable_actions
        ]
        await ui.wait_for_text("q Quit", *(f"{binding.key} {binding.name}" for binding in keys))
        assert "u Undo" in ui.screen_text
        assert "Play on" not in ui.screen_text
        assert not ui.app.view.time.running
        await ui.press_keys("tab")
        await ui.wait_for_text("a Jack with a Jack", "three stars")
        await ui.press_keys("escape")
        await ui.wait_for_text("Score 2 0:0")
        assert ui.app.view.time.running
        await ui.press_keys("i", "c")
        assert ui.screen_text.splitlines()[0].strip() == "Deal 100001"

    run_in_app(run_scenario, size=(60, 20))


def test_a_window_that_is_too_small_ignores_keys_and_stops_the_clock():
    async def run_scenario(ui):
        await ui.play_pairs(WINNING_LINE[:1])
        await ui.pilot.resize_terminal(40, 10)
        await ui.wait_for_text("Window too small")
        await ui.press_keys("h", "u")
        assert not ui.app.view.time.running
        await ui.pilot.resize_terminal(80, 24)
        await ui.wait_until(lambda: ui.app.view.time.running)
        await ui.play_pairs(WINNING_LINE[1:])

    run_in_app(run_scenario)
    assert SessionDriver().get_record().total.won_clean == 1


def test_focus_loss_stops_the_clock_until_focus_or_a_key_returns():
    async def run_scenario(ui):
        await ui.play_pairs(WINNING_LINE[:1])
        for event in events.AppFocus(), events.Key("down", None):
            ui.app.post_message(events.AppBlur())
            await ui.wait_until(lambda: not ui.app.view.time.running)
            ui.app.post_message(event)
            await ui.wait_until(lambda: ui.app.view.time.running)

    run_in_app(run_scenario)


def test_held_key_deals_once_and_held_undo_stops_at_the_first_move():
    async def hold_key(ui, key):
        ui.send_keys(key)
        ui.send_keys(key, interval=0.5)
        ui.send_keys(*key * 8, interval=0.033)
        await ui.press_keys("escape")

    async def run_scenario(ui):
        await hold_key(ui, "n")
        await ui.press_keys("u")
        await ui.wait_for_text("Deal 100001")
        await ui.press_keys("y")
        await ui.play_pairs(solve(ui.app.session.cursor.position).solution[:3])
        await hold_key(ui, "u")
        assert ui.moves == ()
        assert ui.app.session.cursor.full_game.deal != 100001

    run_in_app(run_scenario)


def test_pasted_text_does_not_change_the_view():
    async def run_scenario(ui):
        await ui.play_pairs(WINNING_LINE[:1])
        before = ui.app.view
        for text in "see you soon", "no", "34298":
            ui.app.post_message(events.Paste(text))
            await ui.pilot.pause()
            assert ui.app.view.table == before.table
            assert ui.app.view.message == before.message

    run_in_app(run_scenario)


def test_input_is_handled_while_a_hint_is_computed(monkeypatch):
    release_task, original = threading.Event(), find_hint
    monkeypatch.setattr(
        hints, "find_hint", lambda position: release_task.wait() and original(position)
    )

    async def run_scenario(ui):
        await ui.press_keys("h")
        await ui.wait_for_text("Thinking...")
        await ui.press_keys("right")
        await ui.wait_for_text("K♦+")
        release_task.set()
        await ui.wait_for_text("Hint: take")
        assert "Thinking" not in ui.screen_text

    run_in_app(run_scenario)


def test_hint_is_not_blocked_by_background_grading(monkeypatch):
    grading_started, release_task, original = (
        threading.Event(),
        threading.Event(),
        compute_difficulty,
    )
    monkeypatch.setattr(
        background,
        "compute_difficulty",
        lambda position: grading_started.set() or (release_task.wait() and original(position)),
    )

    async def run_scenario(ui):
        await ui.play_pairs(WINNING_LINE[:1])
        await ui.wait_until(grading_started.is_set)
        await ui.press_keys("h")
        await ui.wait_for_text("Hint: take")
        release_task.set()
        await ui.wait_until(lambda: not ui.app.view.task_id)

    run_in_app(run_scenario)


def test_keys_queued_during_a_database_lock_are_dropped_except_quit():
    store = Store(timeout=0.05)

    async def run_scenario(ui):
        executed_commands, execute = [], ui.app.session.execute_command
        ui.app.session.execute_command = lambda command: (
            executed_commands.append(command) or execute(command)
        )
        with closing(sqlite3.connect(store.path)) as connection:
            connection.execute("BEGIN EXCLUSIVE")
            ui.send_keys(*"1818", interval=0)
            await ui.wait_for_text("Nothing was changed")
            ui.send_keys("q", interval=0)
            await ui.wait_until(lambda: ui.app.return_code == 0)
        assert len(executed_commands) == 1

    run_in_app(run_scenario, store=store)


def test_move_is_rejected_after_another_session_changes_the_game():
    async def run_scenario(ui):
        await ui.press_keys("1")
        SessionDriver().play_pairs([("AH", "TC")])
        await ui.press_keys("8")
        assert ui.moves == (("AH", "TC"),)

    run_in_app(run_scenario)
