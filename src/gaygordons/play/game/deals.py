"""Commands that deal a random or numbered game."""

from ...core.deals import deal, parse_deal_number
from ...core.game import Game
from ...core.rules import Rules
from ...model.errors import reject_invalid_input
from ...model.settings import DealKind, apply_setting_changes
from ...solver.catalog.finder import choose_fair_deal, choose_random_deal
from ...solver.search.grades import GRADES
from ..context import Context
from ..view.feedback import Feedback
from .saved_games import open_game


def get_deal_kind(context: Context) -> DealKind:
    """Return the `deals` setting, which defaults to "easy"."""
    return context.history.settings.deals or "easy"


def deal_random_game(
    context: Context, rules: Rules | None = None, kind: DealKind | None = None
) -> Feedback:
    """Open a random deal. `rules` and `kind`, if given, are stored as the new defaults."""
    history = context.history
    history.rules = rules or history.rules
    if kind and kind != get_deal_kind(context):
        history.grade_start_index = context.database.games.get_next_play_order()
    if kind:
        history.settings = apply_setting_changes(history.settings, {"deals": kind})
    kind = get_deal_kind(context)
    if kind == "any":
        return open_game(context, create_numbered_game(choose_random_deal(), history.rules))

    def was_dealt(number: int) -> bool:
        return context.database.games.was_dealt(number, history.rules)

    # Without a `deals` setting, the win count selects beginner deals.
    statistics = context.database.statistics
    win_count = None if history.settings.deals else statistics.count_full_pack_wins(limit=3)
    number = choose_fair_deal(
        history.rules, None if kind == "winnable" else kind, was_dealt, win_count
    )
    return open_winnable_deal(context, create_numbered_game(number, history.rules))


def deal_numbered_game(
    context: Context, number: int | str, rules: Rules | None = None, *, from_start: bool = False
) -> Feedback:
    """Open deal `number`. `rules`, if given, is stored as the new default."""
    context.history.rules = rules or context.history.rules
    with reject_invalid_input():
        game = create_numbered_game(number, context.history.rules)
    return open_game(context, game, from_start=from_start)


def ensure_current_game(context: Context) -> None:
    """Deal a game if there is no current game, without changing the mode."""
    if not context.history.current_game:
        mode = context.state.mode
        deal_random_game(context)
        context.set_mode(mode)


def reset_record(context: Context) -> Feedback:
    """Delete all saved games but an unfinished current game, which counts from its next move."""
    history = context.history
    if not history.current_game or history.current_game.won or history.current_attempt.is_practice:
        deal_random_game(context)
    attempt = history.current_attempt
    attempt.saved_game.start_date = None
    history.attempts, history.current_index, history.grade_start_index = [attempt], 0, 0
    history.mark_changed()
    context.database.games.delete_other_games(attempt)
    context.set_mode(None)
    return Feedback("Your games are erased.")


def create_numbered_game(number: int | str, rules: Rules) -> Game:
    return Game(deal(number, rules), (), parse_deal_number(str(number)))


def open_winnable_deal(context: Context, game: Game) -> Feedback:
    feedback = open_game(context, game)
    saved_game = context.history.current_attempt.saved_game
    saved_game.known_winnable |= saved_game.grade in GRADES
    return feedback
