"""Formats a view as text for the line-oriented prompt."""

from ..core.cards import describe_card, format_list, format_sentence
from ..core.position import Position
from ..core.text.headings import format_titled_table
from ..play.view.help import GRADE_NOTE, KEY_BINDINGS, format_duration
from ..play.view.types import Action, ActionButton, Dialog, HowToPlay, View

COMMAND_HELP = f"""\
Type a pair of cards, or several pairs, or one of:
  Playing   undo, redo, restart, finish (when only forced moves are left)
  Looking   table, pairs, pile NUMBER, reserve, partners CARD,
            brief (say only what changed)
  Planning  cross off CARD... (or bring back), pencil CARD CARD (a pair),
            pencil CARD (rub its pair out), rub out (every mark), plan (on or off)
  Coach     hint, why, why CARD (check that card), rewind (back to my mistake),
            show (a winning line), live (warn me when I go wrong)
  Review    review [GAME], step [MOVE], next, previous, attempt, play on,
            earlier, later (a move that offered a way to lose), back, done
  Dealing   new [easy|medium|hard|expert|any], deal NUMBER, daily [DATE]
    {GRADE_NOTE}
  Learning  teach, learn, lesson [NUMBER], puzzle [NUMBER], mistake, practise
  Record    record, games, carry on [GAME], share (a daily result)
  Other     pause, score (show or hide), clock (show or hide), help, quit"""

# Prompt commands that differ from the name of their action.
_COMMANDS_BY_ACTION: dict[Action | Dialog, str] = {
    "other-attempt": "attempt",
    "play-on": "play on",
    "carry-on": "carry on",
    "put-down": "put down",
    "rub-out": "rub out",
    "result": "share",
}


def get_action_command(action: Action | Dialog) -> str:
    return _COMMANDS_BY_ACTION.get(action, action)


def format_help(help_content: HowToPlay) -> str:
    shortcuts = ", ".join(
        f"{binding.key} {get_action_command(binding.action)}"
        for binding in KEY_BINDINGS
        if len(binding.key) == 1 and binding.action not in help_content.unavailable_actions
    )
    pairs = f"{help_content.aim} {'; '.join(help_content.pairs)}."
    lines = [pairs, *help_content.paragraphs, COMMAND_HELP, f"For short: {shortcuts}, q quit"]
    return "\n".join(lines)


def format_table(view: View, position: Position) -> str:
    details = []
    if view.score is not None:
        details.append(f"score {view.score}")
    if view.time:
        details.append(f"time {format_duration(view.time.seconds)}")
    groups: dict[str, list[str]] = {}
    for card, letter in view.pencil_marks.items():
        # Use full card names, or `read_game` would parse these lines as moves.
        groups.setdefault(letter, []).append(f"the {describe_card(card)}")
    lines = [format_titled_table(view.title, position, *details)]
    if crossed_off := groups.pop("", None):
        lines.append(f"Crossed off: {', '.join(crossed_off)}.")
    if groups:
        lines.append(f"Pencilled: {'; '.join(map(' with '.join, groups.values()))}.")
    return "\n".join(lines)


def get_status_sentences(view: View) -> list[str]:
    """Return the headline and the status, which are printed after every command."""
    headline = view.headline
    if headline and headline[-1] not in ".!?":
        headline = format_sentence(headline)
    return [headline, format_sentence(view.status.text) if view.status else ""]


def format_buttons(buttons: tuple[ActionButton, ...]) -> str:
    commands = []
    # Omit "pause": it would mislead in a paused game, whose headline says how to resume.
    for button in (button for button in buttons if button.action != "pause"):
        command = get_action_command(button.action)
        matches_label = command.split()[0] in button.label.lower()
        commands.append(command if matches_label else f'{command} for "{button.label}"')
    return f"You can type {format_list(dict.fromkeys(commands), 'or')}." if commands else ""


def format_judged_pairs(view: View) -> str:
    rows = [
        f"{'-'.join(judged.pair)}  {'wins' if judged.wins else 'loses'}"
        for judged in view.judged_pairs
    ]
    return "\n".join(["From here:", *rows]) if rows else ""
