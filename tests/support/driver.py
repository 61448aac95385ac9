"""Drive a `Session` from a test, with a fake clock that the test advances."""

import re
from dataclasses import replace
from functools import partial
from itertools import permutations

from support.helpers import WINNING_LINE

from gaygordons import Game, Position, deal, solve
from gaygordons.core.text.writer import write_url_query
from gaygordons.model.clock import Clock
from gaygordons.play.actions import execute_action, update_settings
from gaygordons.play.coach.commands import advance_demo
from gaygordons.play.game.deals import deal_numbered_game
from gaygordons.play.game.selection import play_pair, select_card
from gaygordons.play.game.urls import open_url_query
from gaygordons.play.session import Session
from gaygordons.storage.store import Store

# In deal 34298, the sixth move makes the game unwinnable.
MOVES_BEFORE_LOSS = (("7S", "4C"), ("KS", "QS"), ("8D", "3C"), ("JC", "JD"), ("AH", "TD"))
MOVES_THROUGH_LOSS = (*MOVES_BEFORE_LOSS, ("8H", "3D"))
# In deal 32061, the first move makes the game unwinnable, which has a short proof.
SHORT_PROOF_LOSS = (("JS", "JH"), ("AC", "TC"))
_FULL_CARD_NAME = re.compile(r"(\d|Ace|Jack|Queen|King) of (clubs|diamonds|hearts|spades)")


def make_small_game(index):
    """Return a four-card game that is won in two moves. Each `index` below 288 is distinct."""
    suit_orders = list(permutations("CDHS"))
    jack_suits, number_suits = suit_orders[index % 12 * 2], suit_orders[index // 12 % 12 * 2]
    ranks = ("29", "38")[index // 144]
    piles = [[f"J{jack_suits[pile]}", ranks[pile] + number_suits[pile]] for pile in range(2)]
    return Game(Position(piles))


def make_query_with_moves(move_count):
    """Return the URL query of deal 100001 after `move_count` moves of `WINNING_LINE`."""
    return write_url_query(Game(deal(100001), WINNING_LINE[:move_count], 100001))


class SessionDriver:
    """Run commands synchronously, including their solver tasks. `view` is the latest view."""

    def __init__(self, store=None):
        self.now = 1000.0
        self.system_clock_offset = 0
        self.session = self.create_session(store or Store())

    def create_session(self, store=None):
        clock = Clock(lambda: self.now, lambda: self.now + self.system_clock_offset)
        session = Session(store or self.session.store, clock)
        session.today = "2026-12-25"
        return session

    def reopen_session(self):
        self.session = self.create_session(Store())
        return self.refresh_view()

    def _store_view(self, view):
        self.view = self.session.wait_for_complete_view(view)
        # A sentence composed with an f-string loses its cards, and so its suit symbols.
        assert not _FULL_CARD_NAME.search(self.view.message.short), self.view.message.short
        return self.view

    def execute_command(self, command, **arguments):
        return self._store_view(self.session.execute_command(partial(command, **arguments)))

    def execute_global_command(self, command, **arguments):
        return self._store_view(self.session.execute_global_command(partial(command, **arguments)))

    def refresh_view(self):
        return self._store_view(self.session.refresh_view())

    def deal_game(self, number, rules=None, from_start=True):
        return self.execute_global_command(
            deal_numbered_game, number=number, rules=rules, from_start=from_start
        )

    def open_url(self, query):
        return self.execute_global_command(open_url_query, query=query)

    def play_pairs(self, pairs, seconds_per_move=0):
        """Play `pairs`, advancing the clock by `seconds_per_move` seconds before each."""
        for pair in pairs:
            self.now += seconds_per_move
            self.execute_command(play_pair, input_pair=pair)
            assert not self.view.rejection
        return self.view

    def play_to_win(self, seconds_per_move=0):
        return self.play_pairs(solve(self.position).solution, seconds_per_move)

    def select_cards(self, *cards, is_double_click=False):
        return [
            self.execute_command(select_card, card=card, is_double_click=is_double_click)
            for card in cards
        ][-1]

    def execute_actions(self, *names, is_repeat=False):
        return [
            self.execute_command(execute_action, name=name, is_repeat=is_repeat) for name in names
        ][-1]

    def update_settings(self, **changes):
        return self.execute_command(update_settings, changes=changes)

    def run_demo(self, move_count):
        """Start the demo and advance it by `move_count` moves."""
        self.execute_actions("show")
        return [self.execute_command(advance_demo) for _ in range(move_count)][-1]

    def advance_time(self, seconds):
        self.now += seconds
        return self.refresh_view()

    def store_duplicate_game(self, **changes):
        """Insert a copy of the current game, as earlier releases could, and return its id."""

        def insert_copy(database):
            saved_game = replace(database.history.current_game, id=None, **changes)
            database.games.add_game(saved_game)
            return saved_game.id

        return self.session.store.run_transaction(insert_copy)

    def get_record(self):
        return self.session.get_record()

    def list_results(self):
        return [game.result for game in self.get_record().past.games]

    def get_counts(self):
        """Return the numbers of games played, won, and won without help."""
        total = self.session.get_record(reveal_unwinnable=True).total
        return total.played, total.won, total.won_unaided

    @property
    def game(self):
        return self.session.cursor.game

    @property
    def position(self):
        return self.session.cursor.position

    @property
    def button_actions(self):
        return [button.action for button in self.view.buttons]

    @property
    def screen_text(self):
        result = self.view.result
        result_lines = [result.time, result.fact, result.goal] if result else []
        return " ".join([self.view.headline, *result_lines, self.view.message.text]).strip()

    def is_enabled(self, action):
        return next(button.enabled for button in self.view.toolbar if button.action == action)
