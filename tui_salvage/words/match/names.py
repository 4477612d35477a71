"""What the players and pieces of a match are called."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from tui_salvage.ai.levels import OUTSIDE, level_and_style, saved_name
from tui_salvage.engine import Components, Seat
from tui_salvage.engine.components import card_name
from tui_salvage.engine.events import Card
from tui_salvage.engine.pieces import Die, Scrap
from tui_salvage.printable import printable
from tui_salvage.saves.match import HUMAN
from tui_salvage.words.match.characters import character

_SIDES = ("West", "East")


def mod_name(components: Components, key: str) -> str:
    return printable(card_name(key, components.mods[key]))


def mob_name(components: Components, key: str) -> str:
    return printable(card_name(key, components.mobs[key]))


def name_on(components: Components, card: Card) -> str:
    return (mob_name if card.kind == "mob" else mod_name)(components, card.key)


def piece_name(components: Components, piece: Die | Scrap) -> str:
    return loot_name(components, (), (piece,)) if isinstance(piece, str) else f"d{piece}"


def dice_names(dice: Iterable[int]) -> str:
    return " ".join(f"d{die}" for die in dice)


def loot_name(box: Components, dice: Iterable[int], scrap: Sequence[Scrap]) -> str:
    """Such as 'd12 and 5 scrap', where the number is the scrap's points; '' for nothing."""
    parts = [dice_names(dice), f"{box.scrap_points.of(scrap)} scrap" if scrap else ""]
    return " and ".join(filter(None, parts))


def player_name(player: str) -> str:
    """A player by level and style, such as 'Pilot hunter'."""
    if saved_name(player) == OUTSIDE:
        return "Bot"
    return "You" if player == HUMAN else printable(" ".join(level_and_style(player))).strip().capitalize()


def call_sign(player: str) -> str:
    """What a player is called at the table, such as 'Kestrel'."""
    rival = character(player)
    return rival.name if rival else player_name(player)


class Cast(Struct, frozen=True):
    """The two players' names. `you` is the seat that the words address, if one person plays."""

    names: tuple[str, str]
    you: Seat | None = None
    players: tuple[str, str] = (HUMAN, HUMAN)
    """As a save names them, such as `pilot:hunter`."""

    @classmethod
    def of(cls, players: tuple[str, str], name: Callable[[str], str] = call_sign) -> "Cast":
        names = (name(players[0]), name(players[1]))
        if names[0] == names[1]:
            return cls(_SIDES, None, players)
        return cls(names, None if HUMAN not in players else 0 if players[0] == HUMAN else 1, players)

    def role(self, seat: Seat) -> str:
        """The level and style behind a call sign, such as 'pilot hunter'; '' for any other player."""
        return player_name(self.players[seat]).lower() if character(self.players[seat]) else ""

    def in_full(self, seat: Seat) -> str:
        """A player's name and role, such as 'Kestrel, pilot hunter'."""
        return ", ".join(filter(None, (self.names[seat], self.role(seat))))

    def does(self, seat: Seat, verb: str) -> str:
        """A player's name with a verb that agrees: 'You move' or 'Juno moves'."""
        ending = "" if seat == self.you else "es" if verb.endswith(("ss", "sh", "ch")) else "s"
        return f"{self.names[seat]} {verb}{ending}"

    def whom(self, seat: Seat) -> str:
        return "you" if seat == self.you else self.names[seat]

    def whose(self, seat: Seat) -> str:
        return "your" if seat == self.you else f"{self.names[seat]}'s"

    def token(self, seat: Seat) -> str:
        """The label under a mecha on the board, such as 'YOU' or 'RIVAL'."""
        return "RIVAL" if self.you not in (seat, None) else self.names[seat].upper()


def puzzle_cast(you: Seat) -> Cast:
    return Cast(("Rival", "You") if you else ("You", "Rival"), you)
