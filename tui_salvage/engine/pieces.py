"""The pieces that every box has, whatever its cards: dice and scrap."""

from collections.abc import Iterable, Mapping
from typing import Literal, get_args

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
MATERIALS: tuple[Scrap, ...] = get_args(Scrap)
"""By the faces of the material die."""
_PLACES = {material: place for place, material in enumerate(MATERIALS)}
CHIPS: tuple[Scrap, ...] = tuple(material for material in MATERIALS for _ in range(2))

HITS: Mapping[Rank, int] = {"weak": 1, "medium": 2, "strong": 3}
MODS_DRAWN = 2
MOST_DRAWN = 4
"""However many more a mecha's mods would draw."""


def stack_dice(dice: Iterable[Die]) -> Dice:
    """Smallest first, so that equal positions are equal states."""
    return tuple(sorted(dice))


def stack_scrap(scrap: Iterable[Scrap]) -> tuple[Scrap, ...]:
    """In the order of the materials, so that equal positions are equal states."""
    return tuple(sorted(scrap, key=_PLACES.__getitem__))
