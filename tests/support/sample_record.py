"""The three games that the storage tests start from."""

from .driver import SessionDriver
from .helpers import LOSING_LINE, WINNING_LINE

# The games have the ids 1, 2 and 3.
WON_DEAL, LOST_DEAL, CURRENT_DEAL = 32001, 26, 100001
CURRENT_TITLE = f"Deal {CURRENT_DEAL}"
CURRENT_MOVES = WINNING_LINE[:2]
GAME_COUNT = 3
# As `SessionDriver.get_counts` returns them: played, won, and won unaided.
SAMPLE_COUNTS = (GAME_COUNT, 1, 0)


def play_sample_games():
    """Win WON_DEAL with help, lose LOST_DEAL, and play CURRENT_MOVES of CURRENT_DEAL."""
    driver = SessionDriver()
    driver.deal_game(WON_DEAL)
    driver.run_demo(25)
    driver.execute_actions("finish")
    driver.deal_game(LOST_DEAL)
    driver.play_pairs(LOSING_LINE)
    driver.execute_actions("new")
    driver.deal_game(CURRENT_DEAL)
    driver.play_pairs(CURRENT_MOVES)
    driver.update_settings(four_colours=True)
    return driver
