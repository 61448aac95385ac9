"""Precomputed views, which a new player's page renders before Python has loaded."""

import json
from functools import partial

from ...core.deals import deal
from ...core.game import Game
from ...core.rules import STANDARD
from ...play.game.deals import open_winnable_deal
from ...play.session import Session
from ...play.view.types import View
from ...solver.catalog.finder import list_beginner_deals
from ...storage.store import Store
from ..api import GUIDE


def build_previews_json() -> str:
    """Return JSON with `GUIDE` and the initial view of each beginner deal, by deal number."""
    numbers = list_beginner_deals(STANDARD, wins=0)
    deals = {number: _build_initial_view(number) for number in numbers}
    return json.dumps({"guide": GUIDE, "deals": deals}, default=vars, separators=(",", ":"))


def _build_initial_view(number: int) -> View:
    session = Session(Store.create_in_memory())
    session.is_visible = False
    return session.execute_global_command(
        partial(open_winnable_deal, game=Game(deal(number), (), number))
    )
