"""The API's request and response types. `typescript.py` generates the page's types from them."""

from dataclasses import dataclass
from typing import Literal, NotRequired, TypedDict

from ..core.cards import Card, Pair
from ..play.view.dialogs import PastGames, Record, Sharing, Syllabus
from ..play.view.help import KeyBinding, RuleChoice
from ..play.view.types import Action, CardMark, DealKind, Rejection, View
from ..solver.explain.proofs import Trap
from ..storage.copies import Copy

# Requests are TypedDicts, so the static site can use the parsed JSON without conversion.


class StartRequest(TypedDict):
    """Sent when the page has loaded, or its URL has changed."""

    action: Literal["start"]
    url_query: str


class SimpleRequest(TypedDict):
    """`run_task` runs the view's pending task. Send it outside the queue, then send `get_view`."""

    action: Literal[
        "get_view",
        "run_task",
        "advance_demo",
        "record",
        "syllabus",
        "sharing",
        "reset",
        "open_mistake",
    ]
    # With `get_view`: whether there was a key or pointer press since the previous heartbeat.
    had_input: NotRequired[bool]


class ExecuteRequest(TypedDict):
    action: Literal["execute"]
    name: Action
    # Whether the request comes from key auto-repeat.
    is_repeat: NotRequired[bool]


class CardRequest(TypedDict):
    """A click, tap or key on a card. `is_double` marks the second click of a double click."""

    action: Literal["select_card", "pencil"]
    card: Card
    is_double: NotRequired[bool]


class PlayRequest(TypedDict):
    """One card dropped on another, or a pair chosen in a review."""

    action: Literal["play"]
    pair: Pair


class StepRequest(TypedDict):
    action: Literal["step"]
    step: int


class DealRequest(TypedDict):
    """Deal by number, or else at random. The rules and any kind become the player's defaults."""

    action: Literal["deal"]
    rules: str
    number: NotRequired[str]
    kind: NotRequired[DealKind]


class DailyRequest(TypedDict):
    """Open a day's deal, today's by default. Without `rules`, any game of that day matches."""

    action: Literal["daily"]
    day: NotRequired[str]
    rules: NotRequired[str]


class TextRequest(TypedDict):
    """Game text to play, to review, or to describe without opening it.

    `rules` applies if the text specifies none. `piles` overrides the text.
    """

    action: Literal["open_text", "review_text", "check_text"]
    text: str
    rules: str
    rows: NotRequired[bool]
    piles: NotRequired[Literal[5, 10]]


class SavedGameRequest(TypedDict):
    """Refers to a saved game by id. `list_past_games` lists the games before it."""

    action: Literal["review", "resume_game", "list_past_games"]
    game: int
    checksum: NotRequired[int]


class PuzzleRequest(TypedDict):
    """Open a puzzle. Without `number`, open the player's next one, on `theme` if given."""

    action: Literal["puzzle"]
    # Unparsed user input.
    number: NotRequired[str]
    theme: NotRequired[Trap]


class LessonRequest(TypedDict):
    action: Literal["lesson"]
    number: int


class ConfigureRequest(TypedDict):
    action: Literal["configure"]
    settings: dict[str, str | bool | int | float | None]


class DeleteCopyRequest(TypedDict):
    action: Literal["delete_copy"]
    name: str


Request = (
    StartRequest
    | SimpleRequest
    | ExecuteRequest
    | CardRequest
    | PlayRequest
    | StepRequest
    | DealRequest
    | DailyRequest
    | TextRequest
    | SavedGameRequest
    | PuzzleRequest
    | LessonRequest
    | ConfigureRequest
    | DeleteCopyRequest
)


class Envelope(TypedDict):
    """A request and its sender's state."""

    # Unique per tab.
    session_id: str
    # The player's local date, as YYYY-MM-DD.
    today: str
    # False while the page is hidden or a dialog is open. The clock is then paused.
    is_visible: bool
    # The view's URL query, unless the view shows the current game.
    url_query: NotRequired[str]
    request: Request


@dataclass(frozen=True)
class Guide:
    """Constants that the page receives once, in the response to `start`."""

    card_names: dict[Card, str]
    mark_names: dict[CardMark, str]
    marker_legend: dict[str, str]
    key_bindings: list[KeyBinding]
    repeatable_actions: list[Action]
    deal_kinds: dict[DealKind, str]
    grade_note: str
    rule_choices: list[RuleChoice]
    presets: dict[str, dict[str, str]]
    # A URL that has one of these query keys names a game.
    game_url_keys: tuple[str, ...]
    heartbeat_seconds: int
    max_tick_gap_seconds: int
    idle_timeout_seconds: int
    max_text_bytes: int
    max_backup_bytes: int


@dataclass(frozen=True)
class ApiResponse:
    """Only the requested fields are set. A rejected command also has a `view`."""

    view: View | None = None
    rejection: Rejection | None = None
    guide: Guide | None = None
    record: Record | None = None
    # Set together with `record`.
    copies: list[Copy] | None = None
    older_games: PastGames | None = None
    syllabus: Syllabus | None = None
    sharing: Sharing | None = None
    # The description of game text, or the confirmation of a file operation.
    note: str | None = None
