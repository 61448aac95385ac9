import pytest
from support.driver import MOVES_BEFORE_LOSS, MOVES_THROUGH_LOSS, SHORT_PROOF_LOSS
from support.helpers import LOSING_LINE, WINNING_LINE, is_winnable_exhaustively

from gaygordons import Game, deal, review, solve
from gaygordons.play.review.commands import go_to_step, open_imported_review

# In deal 25 this move loses, and no dead end, trap or heuristic explains the loss.
UNEXPLAINED_LOSS = (("JS", "JC"),)


def dump_database(context):
    return list(context.database.games.db.iterdump())


@pytest.fixture
def lost_driver(driver):
    """A driver whose current game, deal 34298, was lost by its sixth and latest move."""
    driver.deal_game(34298)
    driver.play_pairs(MOVES_THROUGH_LOSS)
    return driver


@pytest.mark.parametrize("action", ["rewind", "undo", "restart"])
def test_review_shows_the_mistake_after_rewind_undo_or_restart(lost_driver, action):
    view = lost_driver.execute_actions(action, "review")
    assert "Move 6 lost the game" in view.message.text
    assert "was needed for" in view.message.text
    assert view.step == 5
    assert view.marks == {"8H": "losing", "3D": "losing"}


def test_review_of_a_win_includes_the_mistake_of_an_earlier_attempt(driver):
    driver.deal_game(26)
    driver.play_pairs(LOSING_LINE)
    driver.execute_actions("restart")
    driver.run_demo(26)
    assert "offered a way to lose" in driver.execute_actions("review").message.text
    assert "Move 1 lost the game" in driver.execute_actions("other-attempt").message.text


def test_review_of_a_win_opens_at_the_riskiest_move_and_steps_between_risky_moves(driver):
    driver.deal_game(34298)
    driver.play_pairs(MOVES_BEFORE_LOSS)
    driver.play_pairs(solve(driver.position).solution)
    winning_fractions = {}
    for step, position in enumerate(driver.game.positions[:-1]):
        outcomes = [solve(position.play(*pair)).winnable for pair in position.legal_pairs()]
        if not all(outcomes):
            winning_fractions[step] = sum(outcomes) / len(outcomes)
    view = driver.execute_actions("review")
    assert view.step == min(winning_fractions, key=winning_fractions.get)
    assert [step for step, entry in enumerate(view.move_list) if entry.mark] == list(
        winning_fractions
    )
    driver.execute_actions("restart")
    assert [driver.execute_actions("later").step for _ in range(len(winning_fractions) + 1)] == [
        *winning_fractions,
        26,
    ]
    assert not driver.is_enabled("later")
    assert [driver.execute_actions("earlier").step for _ in range(len(winning_fractions) + 1)] == [
        *reversed(winning_fractions),
        0,
    ]
    assert driver.execute_actions("next").step == 1


def test_other_attempt_button_is_labelled_as_the_win_or_the_mistake(lost_driver):
    lost_driver.execute_actions("rewind")
    lost_driver.play_pairs(solve(lost_driver.position).solution)
    assert lost_driver.execute_actions("review").buttons[1].label == "Your mistake"
    view = lost_driver.execute_actions("other-attempt")
    assert view.step == 5
    assert view.buttons[1].label == "Your win"


def test_two_mistakes_at_one_move_have_different_labels(driver):
    driver.deal_game(34297)
    for pair in ("2D", "9H"), ("3H", "8H"):
        driver.play_pairs([pair])
        driver.execute_actions("rewind")
    labels = [driver.execute_actions(name).buttons[1].label for name in ("review", "other-attempt")]
    assert labels == ["Mistake 2 of 2", "Mistake 1 of 2"]


def test_loss_without_an_explanation_can_be_explored_in_review(driver):
    driver.deal_game(25)
    driver.play_pairs(UNEXPLAINED_LOSS)
    assert "no simple way to see this" in driver.execute_actions("why").message.text
    driver.execute_actions("next")
    assert driver.button_actions == ["previous", "put-down", "try"]
    assert driver.execute_actions("try").mode == "review"
    assert driver.game.moves == UNEXPLAINED_LOSS
    assert not driver.play_pairs(driver.position.legal_pairs()[:1]).status.winnable
    driver.execute_actions("done", "redo")
    assert driver.game.moves == UNEXPLAINED_LOSS


def test_review_omits_an_uninformative_cause(driver):
    driver.deal_game(25)
    driver.play_pairs(UNEXPLAINED_LOSS)
    assert "needed for the other Jacks" in review(driver.game).cause.text
    assert "needed" not in driver.execute_actions("review").message.text


def test_judged_pairs_match_an_exhaustive_search(driver):
    driver.play_pairs(WINNING_LINE)
    driver.execute_actions("review")
    for step in range(12, 26):
        view = driver.execute_command(go_to_step, step=step)
        position = driver.position
        expected = {
            pair: is_winnable_exhaustively(position.play(*pair)) for pair in position.legal_pairs()
        }
        assert {choice.pair: choice.wins for choice in view.judged_pairs} == expected


def test_review_variation_is_judged_not_stored_and_closed_by_one_action(lost_driver):
    view = lost_driver.execute_actions("review")
    initial_dump = lost_driver.session.execute_query(dump_database)
    for _ in range(2):
        view = lost_driver.play_pairs(
            [next(choice.pair for choice in view.judged_pairs if choice.wins)]
        )
        assert view.status.winnable
    assert [button.label for button in view.buttons] == ["Why?", "Back to move 6"]
    assert lost_driver.execute_actions("back").step == 5
    assert lost_driver.game.moves == MOVES_THROUGH_LOSS[:5]
    assert lost_driver.session.execute_query(dump_database) == initial_dump


def test_why_explains_the_current_review_step(lost_driver):
    assert "was needed for" in lost_driver.execute_actions("review", "why").message.text
    assert (
        "would lose the game"
        in lost_driver.execute_actions("put-down", "previous", "why").message.text
    )


def test_undo_in_review_steps_back_without_changing_the_game(lost_driver):
    view = lost_driver.execute_actions("review", "undo")
    assert view.mode == "review"
    assert view.step == 4
    lost_driver.execute_actions("done")
    assert lost_driver.game.moves == MOVES_THROUGH_LOSS


def test_play_on_is_another_attempt_at_the_same_game(lost_driver):
    view = lost_driver.execute_actions("review", "previous", "play-on")
    assert view.mode == "game"
    assert lost_driver.game.moves == MOVES_THROUGH_LOSS[:4]
    lost_driver.execute_actions(*["undo"] * 5)
    assert lost_driver.game.moves == MOVES_THROUGH_LOSS
    assert lost_driver.get_counts() == (1, 0, 0)


@pytest.mark.parametrize(
    ("game", "unaided_win_count"),
    [
        (Game(deal(100001), WINNING_LINE[:1], 100001), 0),
        (Game(deal(100001).play(*WINNING_LINE[0])), 0),
        (Game(deal(26), LOSING_LINE), 1),
    ],
)
def test_reviewing_imported_text_of_the_current_game_counts_as_help(
    driver, game, unaided_win_count
):
    driver.execute_global_command(open_imported_review, game=game)
    driver.execute_actions("done")
    driver.play_pairs(WINNING_LINE)
    assert driver.get_counts() == (1, 1, unaided_win_count)


def test_a_win_can_be_reviewed_after_a_restart(driver):
    driver.play_pairs(WINNING_LINE)
    assert "offered a way to lose" in driver.execute_actions("restart", "review").message.text


def test_moves_made_in_a_review_variation_set_no_best_time(driver):
    driver.play_pairs(WINNING_LINE[:1])
    driver.execute_actions("review")
    driver.play_pairs(WINNING_LINE[1:25], seconds_per_move=1)
    driver.execute_actions("play-on")
    driver.play_pairs(WINNING_LINE[25:], seconds_per_move=1)
    assert driver.get_record().total.won == 1
    assert driver.get_record().total.best_time is None


def test_step_back_in_a_review_variation_is_announced(driver):
    driver.play_pairs(WINNING_LINE[:1])
    driver.execute_actions("review")
    driver.play_pairs(WINNING_LINE[1:3])
    assert "Put back" in driver.execute_actions("previous").announcement


def test_the_move_list_has_short_labels(lost_driver):
    assert [entry.label for entry in lost_driver.execute_actions("review").move_list[-2:]] == [
        "losing",
        "so far",
    ]


def test_review_variation_of_an_unwinnable_deal_has_status_not_winnable(driver):
    driver.deal_game(10)
    driver.play_pairs([("6H", "5H")])
    driver.execute_actions("review", "restart")
    other_pair = next(
        choice.pair for choice in driver.view.judged_pairs if set(choice.pair) != {"6H", "5H"}
    )
    assert driver.play_pairs([other_pair]).status.text == "Not winnable"


def test_review_summary_uses_card_names_instead_of_codes(driver):
    driver.deal_game(32061)
    driver.play_pairs(SHORT_PROOF_LOSS)
    view = driver.execute_actions("review")
    assert view.message.short.startswith("Move 1 lost the game: the J♠ with the J♥. The ")
    assert "4D" not in view.message.text


def test_closing_an_explanation_restores_the_description_of_the_review_step(driver):
    driver.deal_game(34298)
    driver.play_pairs(MOVES_THROUGH_LOSS)
    driver.execute_actions("review", "why", "put-down")
    assert "3♦ was needed for the 8♠" in driver.view.message.short
    assert driver.select_cards("8H").message.text.startswith("Move 6")
