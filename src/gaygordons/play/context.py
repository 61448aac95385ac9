"""The argument of every command and query."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ..core.cards import CARD_INDEX, Card, describe_card, format_text
from ..core.errors import quote_input
from ..core.game import Game
from ..core.position import Position
from ..model.cursor import Cursor
from ..model.errors import CommandRejectedError
from ..model.history import History
from ..model.saved_game import SavedGame
from ..storage.transaction import UnitOfWork
from .modes import Exercise, ReviewState
from .tasks import SolverTask, TaskCache
from .view.feedback import Feedback
from .view.types import Event


@dataclass
class SessionState:
    """The state of one tab or terminal, which is never stored. Each field's value is immutable."""

    # `History.revision` at this session's last view.
    revision: int | None = None
    # A command to retry once the task's result is available.
    suspended_command: tuple[Command, SolverTask] | None = None
    # What is displayed instead of the current game, if anything.
    mode: ReviewState | Exercise | None = None
    feedback: Feedback = field(default_factory=Feedback)
    selected_card: Card | None = None
    # A covered card that was pressed, or any card that is being checked against an explanation.
    inspected_card: Card | None = None
    # Whether a press on a card changes the pencil marks instead of selecting it.
    is_planning: bool = False
    # Whether a pencil pair is incomplete. Its first card, once chosen, is `inspected_card`.
    is_pencilling: bool = False
    # The marks in an exercise or a review. The current game's marks are stored with it.
    pencil_marks: Mapping[Card, int] = field(default_factory=dict)
    # For each change of the marks, the displayed game and the marks before the change.
    pencil_history: tuple[tuple[Game, Mapping[Card, int]], ...] = ()
    # The hinted pair, which stays marked while that position is displayed. A clue has no cards.
    hint: tuple[Position, tuple[Card, ...]] | None = None


@dataclass
class Context:
    """All that one command reads and writes. If the command raises, its changes are discarded."""

    database: UnitOfWork
    state: SessionState
    tasks: TaskCache
    # The player's local date, as YYYY-MM-DD.
    today: str
    # Whether the front end is the plain prompt.
    is_prompt: bool = False
    # What the command did: as text for a screen reader, and as an event for a sound.
    announcement: str = ""
    event: Event | None = None

    @property
    def history(self) -> History:
        return self.database.history

    @property
    def cursor(self) -> Cursor:
        """The cursor of the displayed game, review or exercise."""
        return (self.state.mode or self.history.current_attempt).cursor

    @property
    def pencil_marks(self) -> Mapping[Card, int]:
        return self._marks_owner.pencil_marks

    @pencil_marks.setter
    def pencil_marks(self, marks: Mapping[Card, int]) -> None:
        self._marks_owner.pencil_marks = marks

    @property
    def _marks_owner(self) -> SessionState | SavedGame:
        return self.state if self.state.mode else self.history.current_attempt.saved_game

    @property
    def is_stale(self) -> bool:
        """Whether another session has changed the current game since this one displayed it."""
        return not self.state.mode and self.state.revision not in (None, self.history.revision)

    @property
    def is_playable(self) -> bool:
        """False during an explanation, until a last page that marks a pair to take."""
        feedback, page = self.state.feedback, self.state.feedback.page
        return page is None or (
            feedback.is_at_last_page
            and page.mark == "hint"
            and page.position == self.cursor.position
        )

    def require_card_on_table(self, card: Card) -> None:
        if card not in self.cursor.position.cards:
            name = t"the {describe_card(card)}" if card in CARD_INDEX else quote_input(card)
            raise CommandRejectedError(format_text(t"{name} is not on the table"))

    def clear_selection(self) -> None:
        self.state.selected_card = self.state.inspected_card = None
        self.state.is_pencilling = False

    def set_mode(self, mode: ReviewState | Exercise | None) -> None:
        """Display `mode`, or the current game if it is None."""
        old_mode, self.state.mode = self.state.mode, mode
        if isinstance(mode, ReviewState):
            self.state.hint = None
        old_layout = old_mode and old_mode.cursor.full_game.start
        if not mode or mode.cursor.full_game.start != old_layout:
            self.state.pencil_marks, self.state.pencil_history = {}, ()
        self.state.is_planning = False
        self.clear_selection()


# Returns new feedback, or None to keep the last. It may raise CommandRejectedError.
Command = Callable[[Context], Feedback | None]
