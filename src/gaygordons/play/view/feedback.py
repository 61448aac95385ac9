"""A command's response to the player, and the buttons and statuses that several modes use."""

from dataclasses import dataclass, field

from ...core.cards import Card, Pair, format_sentence
from ...core.game import Game
from ...solver.explain.pages import Page
from .types import ActionButton, CardMark, Status, Tone

REWIND_BUTTON = ActionButton("rewind", "Back to my mistake", primary=True)
WHY_BUTTON = ActionButton("why", "Why?")
REVIEW_BUTTON = ActionButton("review", "Review")
NEW_DEAL_BUTTON = ActionButton("new", "New deal", primary=True)
GOT_IT_BUTTON = ActionButton("put-down", "Got it", primary=True)
TRY_AGAIN_BUTTON = ActionButton("put-down", "Try again", primary=True)
FINISH_BUTTON = ActionButton("finish", "Finish", primary=True)
SHARE_BUTTON = ActionButton("result", "Share")
CLOSE_BUTTON = ActionButton("done", "Close")
STATUSES = {
    "winnable": Status("Still winnable", winnable=True),
    "lost": Status("No longer winnable", winnable=False),
    "never winnable": Status("Not winnable", winnable=False),
}


@dataclass(frozen=True)
class Feedback:
    """Displayed until a later command returns other feedback."""

    text: str = ""
    tone: Tone = "plain"
    marks: dict[Card, CardMark] = field(default_factory=dict)
    # If there are any, they replace the mode's buttons. With `pages`, they go on the last page.
    buttons: tuple[ActionButton, ...] = ()
    # Sentences after `text` that are not about the marked cards.
    detail: str = ""
    # An explanation, displayed one page at a time. The prompt prints them all, after `text`.
    pages: tuple[Page, ...] = ()
    page_index: int = 0
    # The number of the lesson that the action "lesson" opens.
    lesson: int | None = None
    # The game up to and including the explained losing move, whether or not it was played.
    mistake: Game | None = None
    # Whether the short form omits "the", to fit beside the cards on a phone.
    terse: bool = False
    # On the last page, the current game is rewound to this many moves.
    rewind_move_count: int | None = None
    # The moves that the demo has yet to play.
    demo_moves: tuple[Pair, ...] = ()

    @property
    def page(self) -> Page | None:
        return self.pages[self.page_index] if self.pages else None

    @property
    def is_at_last_page(self) -> bool:
        return self.page_index + 1 == len(self.pages)


def make_rejection_feedback(reason: object) -> Feedback:
    return Feedback(format_sentence(reason), "refused")
