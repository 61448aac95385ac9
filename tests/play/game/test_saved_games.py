"""Each layout and rule set has one saved game, whichever command opens it."""

import random
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import takewhile

import pytest
from support.driver import MOVES_THROUGH_LOSS, SessionDriver, make_query_with_moves, make_small_game
from support.helpers import WINNING_LINE

from gaygordons import PARLETT, STANDARD, Game, Rules, deal, read_game, solve, write_game
from gaygordons.core.text.writer import write_url_query
from gaygordons.play.game.deals import deal_random_game, reset_record
from gaygordons.play.game.pencil import mark_pencil_pair
from gaygordons.play.game.saved_games import open_game, resume_game
from gaygordons.play.game.urls import (
    launch_game,
    open_daily_deal,
    open_resolved_game,
)
from gaygordons.play.record.sharing import build_sharing
from gaygordons.play.record.statistics import list_past_games
from gaygordons.solver.catalog.finder import daily_deal
from gaygordons.solver.catalog.resolver import resolve_text
from gaygordons.storage.store import Store

DAILY_QUERY = "daily=2026-12-25"


def open_url_in_new_session(driver, query):
    driver.session = driver.create_session()
    return driver.open_url(query)


@pytest.mark.parametrize("query_attribute", ["url_query", "url_query_with_moves"])
def test_won_deal_won_again_in_a_second_session_counts_once(driver, query_attribute):
    driver.play_pairs(WINNING_LINE)
    driver.execute_actions("undo", "undo")
    query = getattr(driver.session.execute_query(build_sharing), query_attribute)
    assert "practice" in open_url_in_new_session(driver, query).title
    driver.play_to_win()
    assert driver.get_counts() == (1, 1, 1)
    assert "practice" in driver.screen_text


def test_url_of_a_won_daily_opens_practice_and_keeps_the_result(driver):
    driver.execute_actions("daily", "hint")
    driver.play_to_win(seconds_per_move=1)
    before = driver.get_record(), driver.session.execute_query(build_sharing).result
    assert "practice" in driver.open_url(DAILY_QUERY).message.text
    driver.play_to_win(seconds_per_move=2)
    assert (driver.get_record(), driver.session.execute_query(build_sharing).result) == before


def test_restarted_won_daily_in_a_second_session_keeps_the_streak(driver):
    driver.play_pairs(WINNING_LINE)
    driver.execute_actions("daily")
    driver.play_to_win()
    driver.execute_actions("restart")
    open_url_in_new_session(driver, DAILY_QUERY)
    driver.play_pairs(driver.position.legal_pairs()[:1])
    driver.execute_actions("new")
    assert driver.get_record().total.streak == 2
    assert driver.list_results() == ["clean win"] * 2


def test_review_and_practice_do_not_change_a_won_dailys_marks(driver):
    driver.execute_actions("daily")
    driver.play_to_win()
    driver.execute_actions("review", "done")
    driver.open_url(DAILY_QUERY)
    driver.play_to_win()
    assert "🟢" * 5 in driver.session.execute_query(build_sharing).result


def test_win_from_imported_moves_is_the_first_win_of_an_unplayed_deal(driver):
    driver.open_url(write_url_query(Game(deal(100001), WINNING_LINE[:24], 100001)))
    driver.play_to_win()
    driver.execute_actions(*["undo"] * 27)
    assert driver.view.title.endswith("practice")
    driver.play_to_win()
    assert driver.list_results() == ["won with help"]
    assert driver.get_record().total.best_time is None


def test_one_deal_won_three_times_does_not_unlock_the_next_grade(driver):
    for _ in range(3):
        driver.deal_game(33862)
        driver.play_to_win()
    assert driver.get_counts() == (1, 1, 1)
    assert "harder" not in driver.button_actions


def test_opening_a_game_with_other_rules_keeps_the_rules_for_new_deals(driver):
    driver.execute_global_command(open_daily_deal, rules=PARLETT)
    driver.play_pairs(driver.position.legal_pairs()[:1])
    for open_view in (
        lambda: driver.execute_actions("daily"),
        lambda: driver.open_url("deal=7&rules=parlett"),
    ):
        assert open_view().rules
        assert driver.execute_actions("new").rules == ""
    driver.execute_global_command(deal_random_game, rules=PARLETT)
    driver.execute_global_command(
        open_resolved_game, resolved=resolve_text("Rules: standard\nDeal: 7")
    )
    driver.session = driver.create_session()
    driver.execute_actions("new")
    assert driver.position.rules == PARLETT


def test_choosing_an_easier_grade_resets_progress_to_the_next_grade(driver):
    for _ in range(3):
        driver.execute_actions("new")
        driver.play_to_win()
    driver.execute_actions("harder", "easier")
    has_harder_button = []
    for _ in range(3):
        driver.play_to_win()
        has_harder_button.append("harder" in driver.button_actions)
        driver.execute_actions("new")
    assert has_harder_button == [False, False, True]


def test_todays_deal_opened_by_number_counts_as_the_daily(driver):
    driver.deal_game(20261225000000)
    driver.play_to_win()
    assert driver.get_record().dailies.streak == 1
    driver.deal_game(20261224000007)
    driver.play_pairs(driver.position.legal_pairs()[:1])
    assert list(driver.get_record().dailies.days) == ["2026-12-25"]


def test_opening_the_current_game_adds_no_feedback_or_undo_step(driver):
    driver.play_pairs(WINNING_LINE[:2])
    for query in "deal=100001", driver.session.execute_query(build_sharing).url_query_with_moves:
        assert driver.open_url(query).message.text == ""
        assert driver.view.step == 2
    assert driver.execute_actions("undo", "undo", "undo").tone == "refused"


def test_stored_duplicate_game_can_be_resumed_and_won(driver):
    driver.play_pairs(WINNING_LINE[:3])
    duplicate_id = driver.store_duplicate_game()
    driver.play_pairs(WINNING_LINE[3:])
    assert driver.get_counts() == (2, 1, 1)
    assert driver.open_url("deal=100001").step == 3
    assert (
        driver.session.execute_query(lambda context: context.history.current_game.id)
        == duplicate_id
    )
    driver.play_to_win()
    driver.open_url("deal=100001")
    driver.play_to_win()
    assert driver.get_counts() == (2, 2, 2)


def test_restart_followed_by_undo_keeps_the_clean_win(driver):
    driver.play_pairs(WINNING_LINE[:9], seconds_per_move=1)
    before = driver.view
    after = driver.execute_actions("restart", "undo")
    assert after.table == before.table
    assert after.time == before.time
    driver.play_pairs(WINNING_LINE[9:])
    assert driver.list_results() == ["clean win"]


def test_current_game_at_a_reset_is_resumable_after_a_new_deal(driver):
    driver.play_pairs(WINNING_LINE[:3])
    driver.execute_global_command(reset_record)
    driver.execute_actions("new")
    (past_game,) = driver.get_record().past.games
    assert driver.execute_global_command(resume_game, game_id=past_game.id).step == 3


def test_unplayed_deal_reachable_by_undo_is_not_deleted(driver):
    for number in 32001, 32003, 32004, 32005, 100001:
        driver.deal_game(number)
    driver.execute_actions("undo", "new", *["undo"] * 5)
    assert driver.view.notice == ""
    assert driver.game.deal == 100001


SMALL_LAYOUTS = [
    "9D JC\nJD 2C\n2D\n9S",
    "5C 5D\n6C\n6D\n5H\n6H",
    "Rules: parlett\n9D JC\nJD 2C\n2D\n9S",
]
DAILY = Game(deal(20261225000000), (), 20261225000000)
GAMES = [*map(read_game, SMALL_LAYOUTS), Game(deal(32001), (), 32001), DAILY]


class RandomCommandRunner:
    """Run random commands and update a model with one result per layout and rule set."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.driver = SessionDriver(Store.create_in_memory())
        self.driver.deal_game(32001)
        self.other_session = self.driver.create_session()
        # Per started layout, in order of first move: the kind of its first win, or None.
        self.results = {}
        self.assisted_layouts = set()
        self.undone_layouts = set()
        # Per layout: the game's positions after its latest move, and when it was last left.
        self.played_positions = {}
        self.saved_positions = {}
        self.has_imported_moves = False
        self.is_practice = False

    @property
    def layout(self):
        return self.driver.game.start

    def record_help(self, layout):
        self.assisted_layouts.add(replace(layout, rules=STANDARD))

    def open_random_game(self):
        driver, game = self.driver, self.rng.choice(GAMES)
        solution = solve(game.start).solution
        with_moves = replace(game, moves=solution[: self.rng.randrange(1, len(solution))])
        resumable_ids = [
            past_game.id for past_game in driver.get_record().past.games if past_game.can_resume
        ]
        open_functions = [
            lambda: driver.deal_game(32001, from_start=self.rng.random() < 0.5),
            lambda: driver.execute_global_command(open_daily_deal, review=False),
            lambda: driver.open_url(self.rng.choice([DAILY_QUERY, write_url_query(game)])),
            lambda: (
                resumable_ids
                and driver.execute_global_command(
                    resume_game, game_id=self.rng.choice(resumable_ids)
                )
            ),
            lambda: driver.execute_global_command(
                open_resolved_game, resolved=resolve_text(write_game(game))
            ),
            lambda: driver.open_url(write_url_query(with_moves)),
        ]
        open_function, before = self.rng.choice(open_functions), driver.game.positions
        if not self.has_imported_moves and not self.is_practice:
            self.saved_positions[self.layout] = before
        open_function()
        if open_function is open_functions[-1]:
            assert driver.game.positions == with_moves.positions
        after = driver.game.positions
        is_own = after in (
            self.played_positions.get(self.layout),
            self.saved_positions.get(self.layout),
        )
        if after != before or is_own:
            self.has_imported_moves = open_function is open_functions[-1] and not is_own
            self.is_practice = self.has_imported_moves and self.layout in self.results

    def continue_from_review(self):
        if self.driver.game.moves and self.driver.position.cards:
            self.driver.execute_actions("review")
            self.record_help(self.layout)
            self.driver.execute_actions("restart", "play-on")
            self.has_imported_moves = self.is_practice = False

    def play_move(self):
        before = self.driver.game
        pairs = (solve(before).solution or before.position.legal_pairs())[:1]
        if not pairs:
            return
        self.driver.play_pairs(pairs)
        if self.is_practice:
            assert self.driver.view.title.endswith("practice")
            return
        last_positions = self.played_positions.get(self.layout, before.positions[:1])
        if before.positions[: len(last_positions)] != last_positions:
            self.undone_layouts.add(self.layout)
        if self.has_imported_moves and before.moves:
            self.undone_layouts.add(self.layout)
            self.assisted_layouts.add((*self.layout.piles, self.layout.rules))
        self.played_positions[self.layout] = self.driver.game.positions
        self.has_imported_moves = False
        if self.results.setdefault(self.layout, None) is None and not self.driver.position.cards:
            self.results[self.layout] = self.classify_win()

    def classify_win(self):
        layout = self.layout
        if {replace(layout, rules=STANDARD), (*layout.piles, layout.rules)} & self.assisted_layouts:
            return "won with help"
        return "won" if layout in self.undone_layouts else "clean win"

    def play_to_win(self):
        for _ in solve(self.driver.game).solution or ():
            self.play_move()

    def undo_or_restart(self):
        if self.driver.game.moves:
            name = self.rng.choice(["undo", "restart"])
            self.driver.execute_actions(name)
            if name == "restart":
                self.has_imported_moves = self.is_practice = False
            elif not self.has_imported_moves and not self.is_practice:
                self.undone_layouts.add(self.layout)

    def request_hint(self):
        if self.driver.position.cards:
            self.driver.execute_actions("hint")
            self.record_help(self.layout)

    def switch_session(self):
        self.driver.session, self.other_session = self.other_session, self.driver.session
        self.driver.refresh_view()

    def get_streak(self):
        """Count the trailing wins in `results`, ignoring a current, unfinished last game."""
        outcomes = list(self.results.values())
        if outcomes and not outcomes[-1] and list(self.results)[-1] == self.layout:
            outcomes.pop()
        return len(list(takewhile(bool, reversed(outcomes))))

    def load_started_rows(self):
        """Return the rows of started games by layout, asserting that no layout repeats."""
        rows = self.driver.session.execute_query(
            lambda context: context.database.games.execute_query("SELECT * FROM games").fetchall()
        )
        layouts = [read_game(row["layout"]).start for row in rows]
        assert len(set(layouts)) == len(layouts)
        return {layout: row for layout, row in zip(layouts, rows, strict=True) if row["started"]}


@pytest.mark.parametrize("seed", range(6))
def test_random_commands_store_one_game_per_layout_and_rule_set(seed):
    runner, won_rows = RandomCommandRunner(seed), {}
    steps = [
        runner.open_random_game,
        runner.play_move,
        runner.play_to_win,
        runner.undo_or_restart,
        runner.request_hint,
        runner.continue_from_review,
        runner.switch_session,
    ]
    for _ in range(50):
        runner.rng.choices(steps, [10, 10, 2, 3, 0.5, 0.5, 2])[0]()
        stored_rows = runner.load_started_rows()
        assert set(stored_rows) == set(runner.results)
        for layout, row in stored_rows.items():
            column_values = [
                row[name] for name in ("moves", "seconds", "undone", "coached", "daily")
            ]
            assert not row["won"] or won_rows.setdefault(layout, column_values) == column_values
        record = runner.driver.get_record()
        latest_first = list(reversed(runner.results))
        assert [game.id for game in record.past.games] == [
            stored_rows[key]["id"] for key in latest_first
        ]
        assert record.total.streak == runner.get_streak()
    win_kinds = [game.result if game.stars else None for game in record.past.games]
    assert win_kinds == [runner.results[layout] for layout in latest_first]


def test_session_reports_a_change_made_by_another_session(driver):
    other_session = driver.create_session()
    assert other_session.refresh_view().message.text == ""
    driver.play_pairs(WINNING_LINE[:1])
    assert "changed in another window" in other_session.refresh_view().message.text


def test_launch_rules_apply_to_later_deals(driver):
    driver.execute_global_command(
        launch_game, resolved=resolve_text("Deal: 7", "parlett"), rules_spec="parlett"
    )
    assert driver.execute_actions("new").rules == "Parlett's rules"


def test_opening_a_deal_from_its_start_keeps_its_saved_progress(driver):
    driver.play_pairs(WINNING_LINE[:3])
    assert driver.deal_game(100001, from_start=True).step == 0
    driver.execute_actions("new")
    assert driver.open_url("deal=100001").step == 3


def test_live_status_on_imported_moves_counts_as_help(driver):
    driver.execute_actions("daily")
    daily_game = driver.game
    driver.update_settings(live_status=True)
    driver.open_url(write_url_query(daily_game.play(*daily_game.start.legal_pairs()[0])))
    driver.update_settings(live_status=False)
    driver.execute_actions("restart")
    assert driver.play_to_win().result.stars == 1


def test_url_of_a_mistake_in_an_unfinished_game_gives_no_help(driver):
    driver.deal_game(34298)
    driver.play_pairs(MOVES_THROUGH_LOSS)
    driver.execute_actions("undo")
    url_query = driver.session.execute_query(build_sharing).url_query_with_moves
    driver.session.run_background_tasks()
    assert driver.open_url(f"{url_query}&view=mistake").mode == "game"
    assert driver.play_to_win().result.stars == 2


def test_viewing_and_restarting_imported_moves_keeps_own_moves_and_time(driver):
    driver.play_pairs(WINNING_LINE[:3], seconds_per_move=2)
    driver.open_url(make_query_with_moves(15))
    assert not driver.advance_time(8).time.running
    assert "takes back moves of your own" in driver.execute_actions("restart").message.text
    view = driver.open_url("deal=100001")
    assert view.step == 3
    assert view.time.seconds == 4


def test_url_with_all_own_moves_resumes_without_losing_a_star(driver):
    driver.play_pairs(WINNING_LINE[:5])
    driver.execute_actions("restart")
    assert (
        driver.open_url(make_query_with_moves(5)).message.text == "You are back where you left off."
    )
    assert driver.play_to_win().result.stars == 3


def test_an_unplayed_deal_keeps_its_pencil_marks(driver):
    driver.deal_game(34298)
    driver.execute_command(mark_pencil_pair, input_pair=("7S", "4C"))
    driver.execute_actions("undo", "new")
    assert driver.open_url("deal=34298").pencil_marks == {"7S": "a", "4C": "a"}


def test_daily_with_an_already_won_layout_is_practice_and_leaves_the_record(driver):
    rules = Rules.parse("piles=5")
    driver.deal_game(daily_deal(date(2026, 12, 25), rules), rules)
    driver.play_to_win()
    before = driver.get_record()
    driver.execute_global_command(open_daily_deal)
    assert "practice" in driver.screen_text
    assert driver.get_record() == before
    driver.play_to_win()
    assert driver.get_record() == before


def test_past_games_and_streak_are_ordered_by_first_move(driver):
    driver.deal_game(100002)
    driver.play_pairs(driver.position.legal_pairs()[:1])
    driver.deal_game(100001)
    driver.play_to_win()
    record = driver.get_record()
    assert [game.title for game in record.past.games] == ["Deal 100001", "Deal 100002"]
    assert record.total.streak == 1


def test_older_games_are_paged_in_play_order(driver):
    for number in range(3):
        driver.execute_global_command(open_game, game=make_small_game(number))
    for number in 2, 0, 1:
        driver.execute_global_command(open_game, game=make_small_game(number))
        driver.play_to_win()
    latest, *earlier = driver.get_record().past.games
    assert driver.session.execute_query(partial(list_past_games, before=latest.id)).games == earlier
    assert driver.session.execute_query(partial(list_past_games, before=earlier[-1].id)).games == []
