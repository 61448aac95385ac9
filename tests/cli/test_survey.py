from gaygordons import deal, win_chance


def test_grades_flag_prints_grade_counts_and_the_hardest_deal(cli):
    assert cli("survey", "--count", 2, "--first", 2, "--grades").out.splitlines()[1:] == [
        "Grades: 1 easy, 0 medium, 1 hard, 0 expert.",
        "Hardest: deal 2, which random play wins once in 78 games.",
    ]


def test_json_includes_grades_only_with_the_grades_flag(cli):
    (payload,) = cli("survey", "--first", 2, "--count", 2, "--grades", "--json").json
    assert payload["grades"] == {"easy": 1, "medium": 0, "hard": 1, "expert": 0}
    assert payload["hardest"] == {"deal": "2", "chance": win_chance(deal(2))}
    (payload,) = cli("survey", "--first", 6, "--count", 1, "--grades", "--json").json
    assert payload["hardest"] is None
    (payload,) = cli("survey", "--count", 1, "--json").json
    assert list(payload) == ["first", "rules", "deals", "winnable", "interval"]
