"""What every screen of the game has: a page of help, and commands for the menu and the palette."""

from typing import ClassVar, NamedTuple, TypeVar

from textual.binding import Binding, BindingType
from textual.dom import DOMNode

from tui_salvage.ui.keyed_screen import KeyedScreen

T = TypeVar("T")


class Command(NamedTuple):
    """An entry of the menu and the palette. One that has a key is made from its binding."""

    title: str
    action: str
    key: str = ""


_MATCH_REFERENCE = (
    Command("Quick reference", "app.read('quick-reference')"),
    Command("Rules", "app.read('rules')"),
    Command("Components", "app.show('components')"),
)
BOARDING_REFERENCE = (Command("Rules of a boarding job", "app.read('boarding')"),)
CAMPAIGN_REFERENCE = (Command("Rules of the campaign", "app.read('campaign')"),)


class SalvageScreen(KeyedScreen[T]):
    HELP_PAGE: ClassVar[str] = "menus"
    """A page in assets/help."""

    REFERENCE: ClassVar[tuple[Command, ...]] = _MATCH_REFERENCE
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help", "help", tooltip="Help for this screen")
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "help" or bool(self.HELP_PAGE)

    def action_help(self) -> None:
        self.app.action_read(self.HELP_PAGE)

    def commands(self) -> list[Command]:
        """What can be done here and now, beside what is always on offer."""
        return self._bound_commands(self)

    def _bound_commands(self, node: DOMNode, namespace: str = "") -> list[Command]:
        """A command for each of the node's bindings that has a tooltip and works now, a subclass's first."""
        active = {(one.binding.key, one.binding.tooltip) for one in self.active_bindings.values()}
        commands: dict[str, Command] = {}
        for kind in type(node).__mro__:
            for binding in Binding.make_bindings(vars(kind).get("BINDINGS", ())):
                if binding.tooltip and (binding.key, binding.tooltip) in active:
                    command = Command(binding.tooltip, namespace + binding.action, self.key_name(binding))
                    commands.setdefault(binding.action, command)
        return list(commands.values())

    def all_commands(self) -> list[Command]:
        return [
            *self.commands(),
            *self.REFERENCE,
            Command("Settings", "app.show('settings')"),
            Command("Title screen", "app.go_home"),
            *self._bound_commands(self.app, "app."),
        ]
