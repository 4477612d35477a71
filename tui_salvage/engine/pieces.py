"""The pieces that every box has, whatever its cards: dice, scrap and their printed numbers."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

Die = Literal[4, 6, 8, 10, 12, 20]
Dice = tuple[Die, ...]
Scrap = Literal["cardboard", "chipboard", "wood", "acrylic", "metal", "resin"]
Rank = Literal["weak", "medium", "strong"]

WEAPONS: Mapping[Die, str] = {
    4: "hand cannon",
    6: "gatling gun",
    8: "plasma shotgun",
    10: "railgun",
    12: "laser beam",
    20: "rocket launcher",
}
DICE: Dice = tuple(WEAPONS)
DIE_POINTS: Mapping[Die, int] = {4: 1, 6: 1, 8: 1, 10: 2, 12: 2, 20: 4}
STARTING_DICE: tuple[Die, Die] = (6, 8)

SCRAP_POINTS: Mapping[Scrap, int] = {
    "cardboard": 1,
    "chipboard": 2,
    "wood": 3,
    "acrylic": 4,
    "metal": 5,
    "resin": 6,
}
MATERIALS: tuple[Scrap, ...] = tuple(SCRAP_POINTS)
CHIPS: tuple[Scrap, ...] = tuple(material for material in MATERIALS for _ in range(2))

HITS: Mapping[Rank, int] = {"weak": 1, "medium": 2, "strong": 3}
CELL_POINTS = 5
MOD_SLOTS = 6
MODS_DRAWN = 2


class Find(NamedTuple):
    """What one face of the node die places."""

    mob: Rank | None = None
    scrap: int = 0
    die: Literal["smallest", "biggest"] | None = None


NODE_DIE: Mapping[int, Find] = {
    1: Find(),
    2: Find(scrap=1),
    3: Find(die="smallest"),
    4: Find(mob="weak", scrap=1),
    5: Find(mob="medium", scrap=1, die="biggest"),
    6: Find(mob="strong", scrap=2, die="biggest"),
}


def stack_dice(dice: Iterable[Die]) -> Dice:
    """Smallest first, so that equal positions are equal states."""
    return tuple(sorted(dice))


def stack_scrap(scrap: Iterable[Scrap]) -> tuple[Scrap, ...]:
    """Cheapest first, so that equal positions are equal states."""
    return tuple(sorted(scrap, key=SCRAP_POINTS.__getitem__))
