"""Two tabs send every kind of request in random order, with delayed solver results."""

import random
from typing import get_args

from support.helpers import WINNING_LINE

from gaygordons import Game, deal
from gaygordons.core.text.writer import write_game
from gaygordons.play.view.types import Action
from gaygordons.storage.store import Store
from gaygordons.web.api import Api, serialise_response

ACTIONS = get_args(Action)
# Small layouts, so that games are often won and lost.
GAME_TEXTS = [
    "JC\nJD",
    "9D JC\nJD 2C\n2D\n9S",
    "9D 9C\n2D 2C\n9S\n2S",
    "Reserve: 2S\n9C KH\n9S QD 2C",
    "5C 5D\n6C\n6D\n5H\n6H\nMoves: 5H-6H",
    write_game(Game(deal(100001).play(*WINNING_LINE[0]))),
    write_game(Game(deal(32001), (), 32001)),
    "nonsense",
]
URL_QUERIES = ["", "?deal=32001", "?deal=x", "?puzzle=3", "?daily=2026-12-25"]
SETTINGS = [{"live_status": False}, {"theme": "dark"}, {"deals": "hard"}, {"theme": "blue"}]


class RequestFuzzer:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.api = Api(Store())
        self.views, self.backups, self.games = {}, [], {}
        self.tab = "left"

    def send_request(self, action, **request):
        request = {"action": action, **request}
        print(self.tab, request)
        response = self.api.handle_request(
            {"session_id": self.tab, "today": "2026-12-25", "is_visible": True, "request": request}
        )
        assert serialise_response(response)
        if response.view:
            self.views[self.tab] = response.view
            check_view(response.view)
        return response

    def run_step(self):
        if self.rng.random() < 0.08:
            self.tab = "right" if self.tab == "left" else "left"
        view = self.views.get(self.tab) or self.send_request("start", url_query="").view
        if view.task_id and self.rng.random() < 0.6:
            self.send_request("run_task")
            view = self.send_request("get_view").view
        operations = [
            self.play_random_pair,
            self.press_random_button,
            self.send_random_input,
            self.send_dialog_request,
            self.reset_or_restore,
        ]
        self.rng.choices(operations, [35, 25, 22, 16, 2])[0](view)
        self.check_stored_games()

    def play_random_pair(self, view):
        exposed, partners = view.table.exposed, view.table.partners
        pairs = [
            (card, partner) for card in exposed for partner in partners[card] if partner in exposed
        ]
        if pairs:
            self.send_request("play", pair=self.rng.choice(pairs))

    def press_random_button(self, _):
        view = self.send_request("get_view").view
        enabled_buttons = [
            button
            for button in (*view.toolbar, *view.buttons)
            if button.enabled and button.action in ACTIONS
        ]
        response = self.send_request("execute", name=self.rng.choice(enabled_buttons).action)
        assert not response.rejection
        self.check_view_was_stored(response.view)

    def send_random_input(self, view):
        choose = self.rng.choice
        card = choose([*view.table.exposed, *view.table.partners, "KS", "?"])
        action, request = choose(
            [("execute", {"name": choose(ACTIONS), "is_repeat": self.rng.random() < 0.1})] * 6
            + [
                ("select_card", {"card": card, "is_double": choose([False, False, True])}),
                ("pencil", {"card": card}),
                ("play", {"pair": (card, choose([card, "JD", ""]))}),
                ("step", {"step": choose([-1, 0, 1, 2, 10**30])}),
                ("advance_demo", {}),
            ]
        )
        self.send_request(action, **request)

    def send_dialog_request(self, _):
        choose = self.rng.choice
        game_id = choose([*self.games, 0, 10**30])
        text_arguments = {"text": choose(GAME_TEXTS), "rules": "standard"}
        action, request = choose(
            [
                *[
                    (name, text_arguments)
                    for name in ("open_text", "open_text", "review_text", "check_text")
                ],
                *[
                    (name, {"game": game_id})
                    for name in ("review", "resume_game", "list_past_games")
                ],
                *[(name, {}) for name in ("open_mistake", "sharing", "puzzle")],
                ("start", {"url_query": choose(URL_QUERIES)}),
                (
                    "deal",
                    {"rules": choose(["standard", "whist"]), "number": choose(["32001", "0"])},
                ),
                ("deal", {"rules": "parlett", "kind": "easy"}),
                ("daily", {"day": choose(["2026-12-24", "2026-13-01"])}),
                ("lesson", {"number": choose([0, 1, 2, 5])}),
                ("configure", {"settings": choose(SETTINGS)}),
                (choose(["record", "syllabus"]), {}),
            ]
        )
        self.send_request(action, **request)

    def reset_or_restore(self, _):
        self.backups.append(self.api.create_backup())
        self.games = {}
        if self.rng.random() < 0.3:
            self.check_view_was_stored(self.send_request("reset").view)
        else:
            print("restore")
            assert not self.api.restore_backup(self.rng.choice(self.backups)).rejection

    def check_view_was_stored(self, view):
        refreshed_view = self.send_request("get_view").view
        if not view.task_id:
            assert refreshed_view.table == view.table
            assert refreshed_view.toolbar == view.toolbar
            assert refreshed_view.step == view.step

    def check_stored_games(self):
        """Assert that started games persist, wins are immutable, and help and undos only grow."""
        query = "SELECT * FROM games WHERE started NOT NULL"
        rows = self.api.store.run_transaction(
            lambda database: database.games.execute_query(query).fetchall()
        )
        games = {row["id"]: {**row, "grade": None} for row in rows}
        for game_id, before in self.games.items():
            after = games[game_id]
            assert after == before or not before["won"]
            assert after["aided"] >= before["aided"]
            assert {*after["undone"].split()} >= {*before["undone"].split()}
        self.games = games


def check_view(view):
    table_cards = set(view.table.partners)
    assert view.notice == ""
    assert len([button for button in view.toolbar if not button.collapsible]) <= 4
    assert len(view.buttons) <= 3
    assert view.selected_card in (None, *view.table.exposed)
    assert view.inspected_card in (None, *table_cards)
    assert {
        *view.marks,
        *view.highlighted,
        *view.crossed_off,
        *view.pencil_marks,
        *(card for pair in view.arrows for card in pair),
    } <= table_cards
    assert view.task_id or not view.is_busy
    assert view.mode == "game" or not (view.demo_delay or view.time)


def test_random_request_sequence_preserves_view_and_storage_invariants():
    # New deals use the global `random` generator.
    random.seed(0)
    fuzzer = RequestFuzzer(0)
    for _ in range(200):
        fuzzer.run_step()
