"""The modal screens: a tabbed dialog, and the dialog for choosing a deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple, override

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from ..core.cards import format_sentence
from ..core.deals import parse_deal_number
from ..core.errors import InputError, escape_unprintable
from ..core.rules import Rules, get_rule_options
from ..play.game.deals import deal_numbered_game, deal_random_game
from ..play.game.urls import open_daily_deal
from ..play.session import Command
from ..play.view.help import DEAL_KINDS, GRADE_NOTE, RULE_CHOICES

_PRESETS_BY_LABEL = {
    "Use the standard rules": "standard",
    "Use the rules of David Parlett, the game's inventor": "parlett",
}


@dataclass(frozen=True)
class OlderGamesRequest:
    """A dialog result that requests the page of games before `game_id`."""

    game_id: int


DialogResult = Command | OlderGamesRequest | None


class ListItem(NamedTuple):
    """A list row. Enter returns `result` from the dialog, and `c` returns `secondary_result`."""

    label: str
    result: DialogResult
    secondary_result: DialogResult = None


class Tab(NamedTuple):
    name: str
    text: str
    items: Sequence[ListItem] = ()
    # The text that the `c` key copies.
    clipboard_text: str = ""


class TabbedDialog(ModalScreen[DialogResult]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar = [
        Binding("escape,q", "dismiss"),
        Binding("right,tab", "switch_tab(1)", priority=True),
        Binding("left,shift+tab", "switch_tab(-1)", priority=True),
        Binding("c", "run_secondary"),
    ]

    def __init__(self, *tabs: Tab) -> None:
        super().__init__()
        self._tabs, self._tab_index = tabs, 0
        self._heading, self._text, self._list = Static(), Static(), OptionList()
        self._scroll = VerticalScroll(self._text)

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._scroll, self._list)

    def on_mount(self) -> None:
        self.action_switch_tab(0)

    def action_switch_tab(self, offset: int) -> None:
        self._tab_index = (self._tab_index + offset) % len(self._tabs)
        tab, heading = self._tabs[self._tab_index], Text()
        for index, other_tab in enumerate(self._tabs):
            name = other_tab.name
            label = Text(f"[{name}]", "bold reverse") if other_tab is tab else Text(f" {name} ")
            label.apply_meta({"@click": f"screen.switch_tab({index - self._tab_index})"})
            heading.append(label)
        heading.append("  Tab:Next  Esc:Close" if len(self._tabs) > 1 else "  Esc:Close")
        self._heading.update(heading)
        self._text.update(Text(tab.text))
        self._scroll.scroll_home(animate=False)
        self._scroll.styles.height = "auto" if tab.items else "1fr"
        self._list.display = bool(tab.items)
        self._list.set_options(Text(item.label) for item in tab.items)
        self._list.action_first()
        self.set_focus(self._list if tab.items else self._scroll)

    def action_run_secondary(self) -> None:
        tab = self._tabs[self._tab_index]
        if tab.clipboard_text:
            self.app.copy_to_clipboard(tab.clipboard_text)
            self._text.update(Text(f"{tab.text}\nCopied, if this terminal allows it."))
        elif tab.items and (result := tab.items[self._list.highlighted or 0].secondary_result):
            self.dismiss(result)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._tabs[self._tab_index].items[event.option_index].result)


class DealNumberInput(Input):
    async def on_key(self, event: events.Key) -> None:
        """Submit immediately. Textual's binding runs later, possibly after further key events."""
        if event.key == "enter":
            event.stop()
            await self.action_submit()

    @override
    def replace(self, text: str, start: int, end: int) -> None:
        """Escape control characters in `text`, which the terminal would otherwise interpret."""
        super().replace(escape_unprintable(text), start, end)


class DealDialog(ModalScreen[DialogResult]):
    BINDINGS: ClassVar = [("escape,q", "dismiss"), ("down", "app.focus_next")]
    AUTO_FOCUS = "Input"

    def __init__(self, options: dict[str, str]) -> None:
        super().__init__()
        self._rules = Rules.parse(" ".join(map("=".join, options.items())))

    def compose(self) -> ComposeResult:
        yield Static(Text.assemble(("[Choose a deal]", "bold reverse"), "  Down:List  Esc:Close"))
        yield DealNumberInput(placeholder="Type a deal number and press Enter", max_length=100)
        yield Static(id="error")
        yield Static(GRADE_NOTE)
        yield OptionList(*(Text(label) for label, _ in self._build_choices()))

    def _build_choices(self) -> list[tuple[str, Command | str]]:
        """Return each label with its value: a command that deals, or a rules spec to apply."""
        rules, current_values = self._rules, get_rule_options(self._rules)
        choices: list[tuple[str, Command | str]] = [
            (f"Deal: {name}", partial(deal_random_game, rules=rules, kind=kind))
            for kind, name in DEAL_KINDS.items()
        ]
        choices.append(("Deal: Today's deal", partial(open_daily_deal, rules=rules)))
        for rule in RULE_CHOICES:
            labels = dict(rule.values)
            current_label = labels.pop(current_values[rule.option])
            (other_value,) = labels
            label = f"Rule: {rule.name:15} [{current_label}]"
            choices.append((label, f"{rule.option}={other_value}"))
        return choices + list(_PRESETS_BY_LABEL.items())

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        _, choice = self._build_choices()[event.option_index]
        if not isinstance(choice, str):
            self.dismiss(choice)
            return
        self._rules = Rules.parse(f"{self._rules} {choice}")
        for index, (label, _) in enumerate(self._build_choices()):
            event.option_list.replace_option_prompt_at_index(index, Text(label))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            number = parse_deal_number(event.value)
        except InputError as error:
            self.query_one("#error", Static).update(Text(format_sentence(error)))
        else:
            self.dismiss(partial(deal_numbered_game, number=number, rules=self._rules))
