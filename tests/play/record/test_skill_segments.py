import random

from gaygordons.play.record.skill_segments import split_skill_segments


def generate_games(rng, win_probability, count):
    return [("2026-12-25", rng.random() < win_probability) for _ in range(count)]


def test_constant_win_probability_gives_one_segment():
    rng = random.Random(1)
    charts = [
        split_skill_segments(generate_games(rng, 0.4, count)) for count in (10, 30, 100, 1000) * 25
    ]
    assert sum(len(chart) == 1 for chart in charts) >= 97


def test_increased_win_probability_gives_two_segments():
    rng = random.Random(1)
    before, after = split_skill_segments(
        generate_games(rng, 0.2, 60) + generate_games(rng, 0.7, 60)
    )
    assert before.game_count + after.game_count == 120
    assert abs(before.game_count - 60) < 15
    assert before.clean_win_count / before.game_count < 0.35
    assert after.clean_win_count / after.game_count > 0.55
