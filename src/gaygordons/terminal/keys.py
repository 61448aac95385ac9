"""Keyboard input for the full-screen app: key bindings, auto-repeat detection and card focus."""

from itertools import chain
from typing import Literal, NamedTuple

from ..core.cards import Card
from ..play.view.help import KEY_BINDINGS
from ..play.view.types import Action, Dialog, Table, View

KeyAction = Action | Dialog | Literal["more", "quit"]

_TERMINAL_BINDINGS: dict[str, KeyAction] = {"q": "quit", "m": "more", "k": "result", "+": "harder"}
_TERMINAL_BINDINGS |= {"<": "previous", ">": "next"}
_TERMINAL_BINDINGS |= {"escape": "escape", "ctrl+z": "undo", "ctrl+y": "redo"}
# Assigned in order to buttons that have no binding. A view has at most three buttons.
_FALLBACK_KEYS = "j-;"

ACTIONS_BY_KEY: dict[str, KeyAction] = {binding.key: binding.action for binding in KEY_BINDINGS}
ACTIONS_BY_KEY |= _TERMINAL_BINDINGS

# The key name that is displayed on each button.
KEY_LABELS = {action: key for key, action in ACTIONS_BY_KEY.items() if len(key) == 1}
KEY_LABELS |= {"previous": "←", "next": "→", "put-down": "Esc", "done": "Esc"}
KEY_LABELS |= {"rub-out": "Backspace"}

# Pile keys are excluded from repeat detection, because fast play presses them twice in a row.
_REPEATABLE_KEYS = {*ACTIONS_BY_KEY, *_FALLBACK_KEYS, "enter", " "}

# In seconds. Auto-repeat starts within MAX_REPEAT_DELAY, and continues at intervals of at most
# MAX_REPEAT_INTERVAL. Pasted keys arrive less than PASTE_INTERVAL apart.
MAX_REPEAT_DELAY = 0.7
MAX_REPEAT_INTERVAL = 0.1
PASTE_INTERVAL = 0.015
# System load can delay repeats, so a held key counts as released only after this many seconds.
RELEASE_TIMEOUT = 0.3


class KeyPress(NamedTuple):
    key: str
    is_held: bool


class KeyRepeatDetector:
    """Detects auto-repeat from timestamps, because terminals do not report key releases."""

    def __init__(self) -> None:
        self._last_press, self._last_timestamp = KeyPress("", False), 0.0
        # The first repeat is indistinguishable from a second press, so it is deferred.
        self._is_pending = False

    def record_press(self, key: str, timestamp: float) -> list[KeyPress]:
        """Return the presses to handle now. Call `flush_pending` later for a deferred one."""
        is_repeat = key == self._last_press.key and key in _REPEATABLE_KEYS
        interval = timestamp - self._last_timestamp
        if self._last_press.is_held:
            is_held = is_repeat and interval <= RELEASE_TIMEOUT
        else:
            is_pasted = interval < PASTE_INTERVAL and not self._is_pending
            is_held = is_repeat and interval <= MAX_REPEAT_INTERVAL and not is_pasted
        deferred = [self._last_press._replace(is_held=is_held)] if self._is_pending else []
        self._last_press, self._last_timestamp = KeyPress(key, is_held), timestamp
        is_repeat_delay = MAX_REPEAT_INTERVAL < interval <= MAX_REPEAT_DELAY
        self._is_pending = is_repeat and is_repeat_delay and not is_held
        return deferred if self._is_pending else [*deferred, self._last_press]

    def flush_pending(self, timestamp: float | None = None) -> list[KeyPress]:
        """Return the deferred press as not held, unless `timestamp` is that of another press."""
        if not self._is_pending or timestamp not in (None, self._last_timestamp):
            return []
        self._is_pending = False
        return [self._last_press]


def assign_fallback_keys(view: View) -> dict[str, KeyAction]:
    unbound_actions = [button.action for button in view.buttons if button.action not in KEY_LABELS]
    return dict(zip(_FALLBACK_KEYS, unbound_actions, strict=False))


def get_key_label(action: KeyAction, view: View) -> str:
    fallback_labels = {action: key for key, action in assign_fallback_keys(view).items()}
    return KEY_LABELS.get(action) or fallback_labels[action]


def move_focus(card: Card | None, table: Table, dx: int, dy: int) -> Card | None:
    stacks = _list_stacks(table)
    stack = next((stack for stack in stacks if card in stack), None)
    if not (stack and card):
        return stacks[0][-1] if stacks else None
    if dy:
        return stack[max(0, min(len(stack) - 1, stack.index(card) + dy))]
    return stacks[(stacks.index(stack) + dx) % len(stacks)][-1]


def update_focus(card: Card | None, old_table: Table, new_table: Table) -> Card | None:
    """Return the focused card after a table change: `card`, or the nearest exposed card."""
    cards = list(chain.from_iterable(_list_stacks(old_table)))
    if card is None or card not in cards:
        return None
    if card in new_table.partners:
        return card
    index = cards.index(card)
    candidates = (*cards[index::-1], *cards[index:])
    return next((candidate for candidate in candidates if candidate in new_table.exposed), None)


def choose_pile_card(cards: tuple[Card, ...], view: View) -> Card:
    """Return the top card. In an explanation, go down the pile from its top highlighted card."""
    if not view.table.playable and view.inspected_card in cards:
        return cards[cards.index(view.inspected_card) - 1]
    return next((card for card in reversed(cards) if card in view.highlighted), cards[-1])


def _list_stacks(table: Table) -> list[tuple[Card, ...]]:
    reserve = tuple(card for card in table.reserve if card)
    stacks = [reserve] if table.stacked else [(card,) for card in reserve]
    return [stack for stack in (*stacks, *table.piles) if stack]
