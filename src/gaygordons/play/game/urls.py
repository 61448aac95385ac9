"""Commands that open a daily deal, a URL query or imported game text."""

import re
from datetime import date

from ...core.deals import parse_date
from ...core.errors import InputError
from ...core.game import Game
from ...core.rules import STANDARD, Rules
from ...core.text.urls import TRUNCATED_URL_MESSAGE
from ...model.errors import CommandRejectedError, reject_invalid_input
from ...solver.catalog.finder import daily_deal
from ...solver.catalog.resolver import ResolvedGame, parse_lesson_id, resolve_query
from ..context import Context
from ..review.commands import go_to_step, open_imported_review, open_review
from ..training.curriculum import open_lesson, open_mistake, open_puzzle
from ..view.feedback import REVIEW_BUTTON, Feedback
from .deals import create_numbered_game, deal_random_game
from .saved_games import find_daily_game, open_game


def parse_day(text: str) -> date:
    with reject_invalid_input():
        return parse_date(text)


def open_daily_deal(
    context: Context, day: str | None = None, rules: Rules | None = None, *, review: bool = True
) -> Feedback:
    """Open the daily deal for `day` (default: today). With `review`, a won deal is reviewed."""
    deal_date = parse_day(day or context.today)
    saved_game = find_daily_game(context, deal_date.isoformat(), rules)
    if saved_game and saved_game.won and review:
        return open_review(context, saved_game.id)
    if saved_game and saved_game.start_date:
        # Release 1.3.0 may have stored other cards for a date of the daily table.
        return open_game(context, saved_game.initial_game)
    rules = saved_game.layout.rules if saved_game else rules or context.history.rules
    game = create_numbered_game(context.tasks.require_result(daily_deal, deal_date, rules), rules)
    return open_game(context, game, day=deal_date.isoformat())


def open_url_query(context: Context, query: str) -> Feedback | None:
    """Open the game in the page's URL `query`. Without one, return to the current game."""
    resolved = context.tasks.require_result(_try_resolve_query, query.removeprefix("?"))
    if isinstance(resolved, InputError):
        is_truncated = str(resolved).startswith(TRUNCATED_URL_MESSAGE)
        prefix = "" if is_truncated else "this link cannot be opened: "
        raise CommandRejectedError(f"{prefix}{resolved}")
    if resolved:
        return open_resolved_game(context, resolved)
    feedback = Feedback() if context.state.mode or context.is_stale else None
    context.set_mode(None)
    return feedback if context.history.current_game else deal_random_game(context)


def launch_game(
    context: Context,
    resolved: ResolvedGame | None = None,
    rules_spec: str = "",
    *,
    from_start: bool = False,
) -> Feedback | None:
    """Open `resolved`, the game from the command line, or else keep the current game.

    `rules_spec` sets the default rules. A current game with other rules is replaced by a new deal.
    """
    history = context.history
    if rules_spec:
        with reject_invalid_input():
            history.rules = Rules.parse(rules_spec)
    if resolved:
        return open_resolved_game(context, resolved, from_start=from_start)
    current_game = history.current_game
    if not current_game or (rules_spec and history.rules != current_game.layout.rules):
        return deal_random_game(context)
    return None


def open_resolved_game(
    context: Context, resolved: ResolvedGame, *, from_start: bool = False
) -> Feedback:
    """Open a game resolved from text or a URL. `from_start` is ignored for a URL."""
    game, parameters = resolved
    if game.moves and parameters.get("view") == "review":
        return _open_linked_review(context, game, parameters.get("step", ""))
    # Opening a mistake counts as help, so a URL may do so only if the layout has had help.
    if (
        parameters.get("view") == "mistake"
        and context.database.help_log.get_assisted_moves(game.start)
        and (mistake := context.database.variations.find_mistake_at(game))
    ):
        return open_mistake(context, mistake)
    if not game.moves and game.start.rules == STANDARD:
        if "puzzle" in parameters:
            return open_puzzle(context, int(parameters["puzzle"]))
        if "lesson" in parameters:
            return open_lesson(context, *parse_lesson_id(parameters["lesson"]))
    day = parse_date(parameters["daily"]).isoformat() if "daily" in parameters else None
    return open_game(context, game, day=day, from_start=from_start and not parameters)


def _try_resolve_query(query: str) -> ResolvedGame | InputError | None:
    """Solver task, since finding a daily deal is slow. Tasks return errors instead of raising."""
    try:
        return resolve_query(query)
    except InputError as error:
        return error


def _open_linked_review(context: Context, game: Game, step: str) -> Feedback:
    # Opening a review counts as help, so a URL may do so only if the layout has had help.
    if not context.database.help_log.get_assisted_moves(game.start):
        text = f"{open_game(context, game).text} Review judges the moves, which is help."
        return Feedback(text.strip(), buttons=(REVIEW_BUTTON,))
    feedback = open_imported_review(context, game)
    return go_to_step(context, int(step)) if re.fullmatch("[0-9]{1,2}", step) else feedback
