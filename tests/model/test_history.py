"""A state machine that compares a session and its store with a list-based model."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from support.driver import SessionDriver
from support.helpers import WINNING_LINE

from gaygordons import Game, deal, solve
from gaygordons.storage.store import Store


class HistoryMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.driver = SessionDriver(Store.create_in_memory())
        # Each step is a (deal number, game) pair. `current_index` is the undo cursor.
        self.steps, self.current_index = [], -1
        # Maps the index of an attempt's first step to the index at which the previous one was left.
        self.undo_indexes = {}
        self.started_deals, self.won_deals = set(), set()
        self.deal_game(32001)

    @property
    def game(self):
        return self.steps[self.current_index][1]

    def push_step(self, number, game):
        self.steps[self.current_index + 1 :] = [(number, game)]
        self.current_index += 1
        self.undo_indexes = {
            start: index for start, index in self.undo_indexes.items() if start < self.current_index
        }

    def begin_attempt(self, number, game):
        """Keep the current attempt's undone steps, and drop the later attempts."""
        undo_index = self.current_index
        later_starts = [start for start in self.undo_indexes if start > undo_index]
        self.current_index = min(later_starts, default=len(self.steps)) - 1
        self.push_step(number, game)
        self.undo_indexes[self.current_index] = max(0, undo_index)

    def play_pair(self, pair):
        self.driver.play_pairs([pair])
        number, game = self.steps[self.current_index]
        self.push_step(number, game.play(*pair))
        if solve(game.start).winnable:
            self.started_deals.add(number)
        if self.game.position.result == "won":
            self.won_deals.add(number)

    @precondition(lambda self: self.game.position.legal_pairs())
    @rule(data=st.data())
    def play_legal_pair(self, data):
        self.play_pair(data.draw(st.sampled_from(self.game.position.legal_pairs())))

    @precondition(lambda self: len(self.won_deals) < 2)
    @rule()
    def play_to_win(self):
        for pair in solve(self.game.position).solution or ():
            self.play_pair(pair)

    @rule(step_count=st.integers(1, 3))
    def undo_steps(self, step_count):
        self.driver.execute_actions(*["undo"] * step_count)
        for _ in range(step_count):
            self.current_index = self.undo_indexes.get(self.current_index, self.current_index - 1)

    @rule()
    def redo_step(self):
        self.driver.execute_actions("redo")
        if self.current_index + 1 in self.undo_indexes:
            self.undo_indexes[self.current_index + 1] = self.current_index
        self.current_index = min(len(self.steps) - 1, self.current_index + 1)

    @rule()
    def restart_game(self):
        self.driver.execute_actions("restart")
        if self.game.moves:
            self.begin_attempt(
                self.steps[self.current_index][0], Game(self.game.start, (), self.game.deal)
            )

    @rule(number=st.sampled_from([10, 26, 32001]))
    def deal_game(self, number):
        self.driver.deal_game(number)
        if not self.steps or self.game != Game(deal(number), (), number):
            self.begin_attempt(number, Game(deal(number), (), number))

    @rule()
    def rewind_to_winnable(self):
        self.driver.execute_actions("rewind")
        while solve(self.game.start).winnable and not solve(self.game.position).winnable:
            self.current_index -= 1

    @rule()
    def open_and_close_review(self):
        self.driver.execute_actions("review", "previous", "done")

    @rule()
    def replace_session(self):
        self.driver.session = self.driver.create_session()

    @invariant()
    def check_session_matches_model(self):
        driver = self.driver
        assert driver.refresh_view().notice == ""
        assert driver.game == self.game
        assert driver.is_enabled("undo") == (self.current_index > 0)
        assert driver.is_enabled("redo") == (self.current_index < len(self.steps) - 1)
        assert driver.get_counts()[:2] == (len(self.started_deals), len(self.won_deals))


TestHistoryMachine = HistoryMachine.TestCase
TestHistoryMachine.settings = settings(max_examples=15, stateful_step_count=30)


@pytest.mark.parametrize("action", ["restart", "new"])
def test_undone_moves_can_be_redone_after_a_new_attempt_is_undone(action):
    driver = SessionDriver()
    driver.deal_game(100001)
    driver.play_pairs(WINNING_LINE[:5])
    driver.execute_actions("undo", "undo", "undo", action)
    driver.reopen_session()
    driver.execute_actions("undo")
    assert driver.game.moves == WINNING_LINE[:2]
    driver.reopen_session()
    driver.execute_actions("redo")
    assert driver.game.moves == WINNING_LINE[:3]
    driver.execute_actions("redo", "redo", "redo")
    assert driver.game.moves == ()


def test_undo_restores_every_position(driver):
    tables = [
        driver.refresh_view().table,
        *(driver.play_pairs([pair]).table for pair in WINNING_LINE),
    ]
    assert [driver.execute_actions("undo").table for _ in WINNING_LINE] == tables[-2::-1]
