"""Change-point detection on the clean-win rate, for the progress chart.

Uses binary segmentation: split where a two-proportion z-test is significant, and recurse.
"""

from itertools import accumulate
from math import sqrt

from ..view.dialogs import SkillSegment

MIN_SEGMENT_GAMES = 10
# High, to allow for multiple comparisons: every split index is tested.
MIN_Z_SCORE = 3.5


def split_skill_segments(games: list[tuple[str, bool]]) -> list[SkillSegment]:
    """`games` has (date, is_clean_win) for each game, oldest first."""
    count, wins = len(games), [0, *accumulate(is_clean_win for _, is_clean_win in games)]
    win_rate = wins[-1] / count

    def compute_z_score(split: int) -> float:
        difference = wins[split] / split - (wins[-1] - wins[split]) / (count - split)
        return abs(difference) / sqrt(win_rate * (1 - win_rate) * (1 / split + 1 / (count - split)))

    splits = range(MIN_SEGMENT_GAMES, count - MIN_SEGMENT_GAMES + 1)
    split = max(splits, key=compute_z_score) if splits and 0 < win_rate < 1 else None
    if split and compute_z_score(split) > MIN_Z_SCORE:
        return split_skill_segments(games[:split]) + split_skill_segments(games[split:])
    return [SkillSegment(games[-1][0], count, wins[-1])]
