"""The view: plain data that a front end draws. The page receives it as JSON."""

from dataclasses import dataclass, field
from typing import Literal

from ...core.cards import Card, Pair, format_sentence
from ...core.errors import GameTextError
from ...model.errors import StorageUnavailableError
from ...model.settings import DealKind as DealKind
from ...model.settings import Settings

# The commands of buttons and keys, which `actions.py` executes. Each is also a prompt command.
Action = Literal[
    "undo",
    "redo",
    "restart",
    "finish",
    "pairs",
    "plan",
    "pencil",
    "rub-out",
    "new",
    "harder",
    "easier",
    "lesson",
    "teach",
    "daily",
    "pause",
    "hint",
    "why",
    "rewind",
    "show",
    "live",
    "score",
    "clock",
    "review",
    "other-attempt",
    "play-on",
    "carry-on",
    "next",
    "previous",
    "earlier",
    "later",
    "try",
    "back",
    "done",
    "put-down",
    "escape",
]
# The dialogs that a button or a key can open. The front end opens them.
Dialog = Literal["choose", "help", "learn", "record", "result"]

ModeKind = Literal["game", "review", "lesson", "puzzle"]
Tone = Literal["plain", "refused", "coach", "good", "bad"]
# "hint" is a card of a pair that wins, and "losing" of one that loses. "move" is the pair that a
# reviewed game took next. "reason" is a card that the message refers to.
CardMark = Literal["hint", "losing", "move", "reason"]
Event = Literal["pair", "won", "stuck", "refused"]


@dataclass(frozen=True)
class Table:
    """Each pile has its buried card first. A removed reserve card leaves an empty slot."""

    piles: tuple[tuple[Card, ...], ...]
    reserve: tuple[Card | None, ...]
    stacked: bool
    exposed: tuple[Card, ...]
    # For each key of a pile or of the reserve, its cards. The key selects the last one.
    keys: dict[str, tuple[Card, ...]]
    # For each card, those on the table that it may take, and the others of its rank.
    partners: dict[Card, list[Card]]
    rivals: dict[Card, list[Card]]
    # False during an explanation. A press then checks a card, and no card has partners or rivals.
    playable: bool


@dataclass(frozen=True)
class Message:
    """One text in three forms."""

    # With cards named in full, for a screen reader.
    text: str = ""
    # With suit symbols, for a small screen.
    short: str = ""
    # With the marked cards as they are typed at the prompt. Empty if that adds nothing.
    typed: str = ""


@dataclass(frozen=True)
class ActionButton:
    """A button that is not `enabled` is dimmed. A press still sends it, and gets the reason."""

    action: Action | Dialog
    label: str
    primary: bool = False
    enabled: bool = True
    # Whether a narrow screen moves this button from the toolbar to the menu.
    collapsible: bool = False


@dataclass(frozen=True)
class Status:
    text: str
    winnable: bool


@dataclass(frozen=True)
class ClockState:
    seconds: float
    # While `running`, a front end counts from `seconds` up to this, until the next view.
    max_seconds: float
    running: bool
    paused: bool


@dataclass(frozen=True)
class JudgedPair:
    """A legal pair in a review."""

    pair: Pair
    wins: bool


@dataclass(frozen=True)
class MoveListEntry:
    """One move of the move list. In a review, the last entry is the end, and has no pair."""

    pair: Pair | None
    # A "risky" move kept the win, where some other pair would have lost it.
    mark: Literal["risky", "losing", "lost"] | None = None
    # A word or two for the mark, or for how the game ended.
    label: str = ""


@dataclass(frozen=True)
class WinResult:
    """The result card of a win. `fact` and `goal` may be empty."""

    stars: int
    time: str
    fact: str
    # What would earn the next star, or the next grade.
    goal: str


@dataclass(frozen=True)
class HowToPlay:
    """How to play, under the rules of the cards on the table."""

    aim: str
    pairs: list[str]
    paragraphs: list[str]
    # The actions that do not apply in this state, which help and the menu omit.
    unavailable_actions: list[Action]


@dataclass(frozen=True)
class Rejection:
    """Why a command or a request changed nothing."""

    # The cause as a clause, and as a sentence.
    reason: str
    text: str
    # The line of game text that has the error, counted from 1.
    line: int | None = None
    is_storage_error: bool = False

    @classmethod
    def from_error(cls, error: Exception) -> Rejection:
        line = error.__cause__.line if isinstance(error.__cause__, GameTextError) else None
        is_storage_error = isinstance(error, StorageUnavailableError)
        return cls(str(error), format_sentence(error), line, is_storage_error)


@dataclass(frozen=True, kw_only=True)
class View:
    mode: ModeKind = "game"
    title: str = ""
    # The name of the rules. Empty for the standard rules.
    rules: str
    # The query of a puzzle, a lesson or a review, without "?". Empty for the current game.
    url_query: str
    # Changes when other cards are dealt, and not when the same cards move.
    layout_key: str
    table: Table
    # The initial card count of the reserve, and then of each pile.
    initial_heights: tuple[int, ...]

    selected_card: Card | None
    # A covered card that was pressed. Its partners and rivals are marked, as if it were selected.
    inspected_card: Card | None
    # What a press on a card does.
    card_action: Literal["select", "cross-off", "pencil"] = "select"
    # The faded cards. The two of a pair share a letter, and a crossed-off card has "".
    pencil_marks: dict[Card, str] = field(default_factory=dict)
    marks: dict[Card, CardMark] = field(default_factory=dict)
    # The cards that the message refers to. If there are any, every other card is dimmed.
    highlighted: tuple[Card, ...] = ()
    # Each arrow goes from a card to a partner that it needs.
    arrows: tuple[Pair, ...] = ()
    # In a tangle, the cards that can be crossed off, in order.
    crossed_off: tuple[Card, ...] = ()

    # A front end must show each of these texts that is not empty, in this order.
    notice: str = ""
    headline: str = ""
    message: Message = Message()
    tone: Tone = "plain"
    # Whether a page of an explanation is displayed. If so, `buttons` include one that closes it.
    is_explaining: bool = False
    # The position within an explanation, such as "2 of 5".
    page_label: str = ""
    result: WinResult | None = None
    # A beginner's next pair, such as "two uncovered Jacks". A front end adds its own verb.
    primer: str = ""
    # A beginner gets no rival markers, and gets a legend for the partner markers.
    is_beginner: bool
    help: HowToPlay
    status: Status | None = None
    # These three are set only in the view that a command returns: text for a screen reader, an
    # event for a sound or an animation, and the cause if the command was rejected.
    announcement: str
    event: Event | None
    rejection: Rejection | None = None

    # At most four toolbar buttons are not collapsible. At most three buttons go by the message.
    toolbar: tuple[ActionButton, ...] = ()
    buttons: tuple[ActionButton, ...] = ()
    # The moves so far, or all the moves of a review. `step` of them have been played.
    move_list: tuple[MoveListEntry, ...]
    step: int
    judged_pairs: tuple[JudgedPair, ...] = ()

    # These two are None if the player hides them, and in a review or an exercise.
    score: int | None
    time: ClockState | None = None
    settings: Settings
    # The kind and the rules of a new deal. Option values use the game text syntax.
    deal_kind: DealKind
    rule_options: dict[str, str]

    # Identifies the pending solver task, if there is one.
    task_id: int | None = None
    # Whether a command is suspended on that task, so that the front end should show progress.
    is_busy: bool
    # False if that task's result will change this view.
    is_complete: bool = True
    # During the demo, the seconds until the front end should send `advance_demo`.
    demo_delay: float | None = None
