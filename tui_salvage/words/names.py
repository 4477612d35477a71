"""What things and people are called."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from rich.cells import cell_len, set_cell_size

from tui_salvage.ai.levels import OUTSIDE, saved_name
from tui_salvage.engine import Components, Seat
from tui_salvage.engine.components import card_name
from tui_salvage.engine.pieces import Scrap
from tui_salvage.engine.score import scrap_points
from tui_salvage.printable import printable
from tui_salvage.saves.records import HUMAN

_SIDES = ("West", "East")


def mod_name(components: Components, key: str) -> str:
    return printable(card_name(key, components.mods[key]))


def mob_name(components: Components, key: str) -> str:
    return printable(card_name(key, components.mobs[key]))


def nickname(name: str) -> str:
    """The last word, for where the whole name does not fit: Scrap Hound is Hound.

    A remark in brackets stays with its word.
    """
    named, bracket, remark = name.strip().partition(" (")
    return named.rpartition(" ")[2] + bracket + remark


def brief(name: str, most: int = 18) -> str:
    """A name that leaves room on its line for the numbers after it."""
    shorter = name if cell_len(name) <= most else nickname(name)
    return shorter if cell_len(shorter) <= most else f"{set_cell_size(shorter, most - 3)}..."


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if abs(number) == 1 else "s")


def percent(odds: float) -> str:
    """Rounded, but never to 0% or 100% unless that is certain."""
    if 1e-12 < odds < 0.01:
        return "<1%"
    if 0.99 < odds < 1 - 1e-12:
        return ">99%"
    return f"{odds:.0%}"


def dice_names(dice: Iterable[int]) -> str:
    return " ".join(f"d{die}" for die in dice)


def loot_name(dice: Iterable[int], scrap: Sequence[Scrap]) -> str:
    """Such as 'd12 and 5 scrap', where the number is the scrap's points; '' for nothing."""
    parts = [dice_names(dice), f"{scrap_points(scrap)} scrap" if scrap else ""]
    return " and ".join(filter(None, parts))


def player_name(player: str) -> str:
    if saved_name(player) == OUTSIDE:
        return "Bot"
    return "You" if player == HUMAN else printable(player).capitalize()


class Cast(Struct, frozen=True):
    """The two players' names. `you` is the seat that the words address, if one person plays."""

    names: tuple[str, str]
    you: Seat | None = None

    @classmethod
    def of(cls, players: tuple[str, str]) -> "Cast":
        names = (player_name(players[0]), player_name(players[1]))
        if names[0] == names[1]:
            return cls(_SIDES)
        return cls(names, None if HUMAN not in players else 0 if players[0] == HUMAN else 1)

    def does(self, seat: Seat, verb: str) -> str:
        """'You move' or 'Pilot moves'."""
        ending = "" if seat == self.you else "es" if verb.endswith(("ss", "sh", "ch")) else "s"
        return f"{self.names[seat]} {verb}{ending}"

    def whom(self, seat: Seat) -> str:
        return "you" if seat == self.you else self.names[seat]

    def whose(self, seat: Seat) -> str:
        return "your" if seat == self.you else f"{self.names[seat]}'s"

    def token(self, seat: Seat) -> str:
        """The label on the mecha itself."""
        return "RIVAL" if self.you not in (seat, None) else self.names[seat].upper()


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
