import pytest
from support.driver import SessionDriver
from support.helpers import LOSING_LINE, WINNING_LINE

from gaygordons.model.clock import Clock
from gaygordons.web.api import Api


def test_the_clock_starts_at_the_first_move(driver):
    assert driver.advance_time(5).time.seconds == 0
    driver.play_pairs(WINNING_LINE[:1], seconds_per_move=5)
    assert driver.advance_time(3).time.seconds == 3


def test_pause_stops_the_clock_and_a_move_resumes_it(driver):
    driver.play_pairs(WINNING_LINE[:1])
    driver.execute_actions("pause")
    assert driver.advance_time(8).time.seconds == 0
    assert driver.play_pairs(WINNING_LINE[1:], seconds_per_move=2).result.time == "0:48"
    assert driver.advance_time(9).time.seconds == driver.get_record().total.best_time == 48


def test_pause_state_is_shared_between_sessions(driver):
    other_session = driver.create_session()
    driver.play_pairs(WINNING_LINE[:1])
    assert "Paused" in driver.execute_actions("pause").headline
    assert "Paused" in other_session.refresh_view().headline
    first_session, driver.session = driver.session, other_session
    driver.execute_actions("pause")
    view = first_session.refresh_view()
    assert view.headline == ""
    assert view.message.text == ""
    assert view.time.running


def test_undo_and_restart_after_a_dead_end_keep_the_elapsed_time(driver):
    driver.deal_game(26)
    driver.play_pairs(LOSING_LINE, seconds_per_move=3)
    assert driver.advance_time(9).time.seconds == 6
    driver.execute_actions("undo", "restart")
    assert driver.advance_time(1).time.seconds == 7


def test_time_while_the_session_is_closed_is_not_counted(driver):
    driver.play_pairs(WINNING_LINE[:1])
    driver.now += 2
    driver.session.close()
    assert not driver.advance_time(5).time.running
    driver.session.is_visible = True
    assert driver.advance_time(5).time.seconds == 2
    assert driver.advance_time(3600).time.seconds == 2


def test_time_in_review_mode_is_not_counted(driver):
    driver.play_pairs(WINNING_LINE[:1])
    driver.execute_actions("review")
    driver.advance_time(5)
    driver.now += 3
    assert driver.execute_actions("done").time.seconds == 0


def test_two_sessions_count_elapsed_time_once(driver):
    other_session = driver.create_session()
    driver.play_pairs(WINNING_LINE[:1])
    for _ in range(4):
        other_session.refresh_view()
        driver.advance_time(1)
        driver.now += 1
    assert other_session.refresh_view().time.seconds == 8


def test_elapsed_time_is_written_every_eight_seconds_without_moves(driver):
    def get_write_count():
        return driver.session.execute_query(
            lambda context: context.database.games.execute_query(
                "SELECT writes FROM state"
            ).fetchone()[0]
        )

    driver.play_pairs(WINNING_LINE[:1])
    driver.session.run_background_tasks()
    initial_write_count = get_write_count()
    for refresh_count in range(1, 31):
        assert driver.advance_time(2).time.seconds == 2 * refresh_count
        driver.select_cards(driver.position.exposed[0])
    assert get_write_count() - initial_write_count == 7
    assert driver.create_session().refresh_view().time.seconds == 56


def test_time_before_a_heartbeat_gap_is_counted(driver):
    driver.play_pairs(WINNING_LINE[:1])
    driver.advance_time(2)
    driver.advance_time(2)
    assert driver.advance_time(3600).time.seconds == 4
    assert driver.advance_time(2).time.seconds == 6


def send_heartbeats(driver, duration_seconds):
    return [driver.advance_time(10) for _ in range(duration_seconds // 10)][-1].time


def test_the_clock_stops_after_five_minutes_without_input(driver):
    driver.play_pairs(WINNING_LINE[:1])
    driver.advance_time(3)
    assert send_heartbeats(driver, 290).max_seconds == 300
    time = send_heartbeats(driver, 100)
    assert time.seconds == 300
    assert not time.running
    assert driver.create_session().refresh_view().time.seconds == 300


@pytest.mark.parametrize("input_kind", ["command", "key press", "visibility change"])
def test_input_restarts_an_idle_clock(driver, input_kind):
    driver.play_pairs(WINNING_LINE[:1])
    send_heartbeats(driver, 400)
    if input_kind == "command":
        driver.select_cards(driver.position.exposed[0])
    elif input_kind == "key press":
        driver.session.record_input()
    else:
        driver.session.close()
        driver.session.is_visible = True
    assert driver.refresh_view().time.running
    assert driver.advance_time(5).time.seconds == 305


@pytest.mark.parametrize("offset_seconds", [-3600, 3600])
def test_a_system_clock_change_neither_adds_time_nor_stops_the_clock(driver, offset_seconds):
    # A stored `clock_at` must not be negative.
    driver.system_clock_offset = 10**9
    driver.play_pairs(WINNING_LINE[:1])
    driver.advance_time(2)
    driver.system_clock_offset += offset_seconds
    assert [driver.advance_time(2).time.seconds for _ in range(10)] == list(range(4, 24, 2))
    assert driver.play_pairs(WINNING_LINE[1:], seconds_per_move=1).result.time == "0:47"


def test_a_pause_in_another_session_is_excluded_from_unsaved_time(driver):
    driver.play_pairs(WINNING_LINE[:1])
    first_session, driver.session = driver.session, driver.create_session()
    driver.refresh_view()
    driver.execute_actions("pause")
    driver.now += 7
    driver.execute_actions("pause")
    driver.now += 2
    assert first_session.refresh_view().time.seconds == 2


def test_hidden_clock_still_counts_time(driver):
    assert driver.execute_actions("clock").time is None
    assert driver.play_pairs(WINNING_LINE, seconds_per_move=1).result.time == "0:25"


def test_practice_attempt_is_timed_separately_from_the_first_win(driver):
    driver.play_pairs(WINNING_LINE, seconds_per_move=1)
    driver.execute_actions("restart")
    assert driver.play_pairs(WINNING_LINE, seconds_per_move=2).time.seconds == 52
    total = driver.get_record().total
    assert total.won_clean == 1
    assert total.best_time == 25


def test_demo_of_a_won_game_is_not_reported_as_the_players_win(driver):
    driver.play_pairs(WINNING_LINE)
    driver.execute_actions("undo")
    assert "You won" not in driver.run_demo(1).headline


def test_restore_discards_the_unsaved_time_of_an_open_session():
    driver = SessionDriver()
    api = Api(driver.session.store)
    driver.deal_game(100001)
    driver.play_pairs(WINNING_LINE[:2], seconds_per_move=4)
    backup = api.create_backup()
    for _ in range(20):
        driver.advance_time(2)
    api.restore_backup(backup)
    assert driver.advance_time(1).time.seconds == 5


def test_closing_the_api_stores_each_sessions_elapsed_time(driver):
    api = Api(driver.session.store)
    api.get_session("tab")._clock = Clock(lambda: driver.now, lambda: driver.now)
    driver.play_pairs(WINNING_LINE[:1])
    api.get_session("tab").refresh_view()
    driver.now += 5
    api.close()
    assert driver.create_session().refresh_view().time.seconds == 5
