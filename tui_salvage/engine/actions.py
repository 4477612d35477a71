"""What a player can decide, and its notation: `str(action)` writes it and `parse_action` reads it."""

from msgspec import Struct

from tui_salvage.core.actions import NotationError
from tui_salvage.engine.board import NODES, Node
from tui_salvage.engine.pieces import DICE, Dice, Die, stack_dice


class Move(Struct, frozen=True):
    to: Node

    def __str__(self) -> str:
        return f"move {self.to}"


class Load(Struct, frozen=True):
    dice: Dice = ()

    def __str__(self) -> str:
        return "load " + (" ".join(f"d{die}" for die in self.dice) or "none")


class Retreat(Struct, frozen=True):
    def __str__(self) -> str:
        return "retreat"


class Close(Struct, frozen=True):
    def __str__(self) -> str:
        return "close"


class Press(Struct, frozen=True):
    def __str__(self) -> str:
        return "press"


class Install(Struct, frozen=True):
    mod: str
    over: str | None = None

    def __str__(self) -> str:
        return f"install {self.mod}" + (f" over {self.over}" if self.over else "")


Action = Move | Load | Retreat | Close | Press | Install


def parse_action(text: str) -> Action:
    """Read an action in any letter case and spacing. Whether it is legal is for the rules to say."""
    match text.lower().split():
        case ["move", node]:
            return Move(parse_node(node))
        case ["load", "none"]:
            return Load()
        case ["load", *dice] if dice:
            return Load(stack_dice(map(_parse_die, dice)))
        case ["retreat"]:
            return Retreat()
        case ["close"]:
            return Close()
        case ["press"]:
            return Press()
        case ["install", mod]:
            return Install(mod)
        case ["install", mod, "over", replaced]:
            return Install(mod, replaced)
    raise NotationError(
        f"{text.strip()!r} is not an action; actions look like "
        "'move Y2', 'load d6 d8', 'load none', 'retreat', 'close', 'press' and 'install twin-feed'"
    )


def parse_node(word: str) -> Node:
    for node in NODES:
        if node == word.upper():
            return node
    raise NotationError(f"there is no node {word.upper()!r}; nodes are W, E, G1 to G5, Y1 to Y5 and B1 to B5")


def _parse_die(word: str) -> Die:
    for die in DICE:
        if f"d{die}" == word:
            return die
    raise NotationError(f"there is no die {word!r}; dice are d4, d6, d8, d10, d12 and d20")
