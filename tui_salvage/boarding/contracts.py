"""Rolls a job's contract, and says what it puts aboard."""

from collections.abc import Sequence
from typing import get_args

from tui_salvage.boarding.catalogue import Catalogue
from tui_salvage.boarding.wreck import Condition, Contract, Objective, Salvage
from tui_salvage.core.chance import Chance, drawn

CONDITION_DIE: tuple[Condition, ...] = ("normal", *get_args(Condition))
MOST_PACKS = 4
THIRD_PACK_FROM = 3
"""The depth from which a wreck has three packs besides its guards, and not two."""


def roll_contract(
    catalogue: Catalogue,
    mods: Sequence[str],
    chance: Chance,
    depth: int,
    objectives: Sequence[Objective] = get_args(Objective),
) -> Contract:
    """`mods` are those that a hulk might hold. Half of all wrecks have one."""
    objective, condition = chance.pick(objectives), chance.pick(CONDITION_DIE)
    salvage, suited = chance.pick(get_args(Salvage)), _suited(catalogue, objective, depth)
    guards = [key for key in suited if catalogue.hostiles[key].guards]
    others = [key for key in suited if key not in guards]
    foes = (*drawn(chance, guards, 1), *drawn(chance, others, 2 + (depth >= THIRD_PACK_FROM)))
    has_hulk = chance.pick(range(2))
    hulk = chance.pick(mods) if mods and has_hulk else None
    return Contract(objective, condition, salvage, depth, foes, hulk)


def _suited(catalogue: Catalogue, objective: Objective, depth: int) -> list[str]:
    """The types of hostile that such a wreck could hold."""
    return [
        key
        for key, breed in catalogue.hostiles.items()
        if objective in breed.objectives and any(first <= depth for first in breed.depths)
    ]


def packs(catalogue: Catalogue, contract: Contract) -> list[list[str]]:
    """The hostiles aboard, as a list of keys for each type. Guards come first."""
    suited = _suited(catalogue, contract.objective, contract.depth)
    foes = [key for key in contract.foes if key in suited] or suited
    return [
        [key for first in catalogue.hostiles[key].depths if first <= contract.depth]
        for key in sorted(foes, key=lambda key: not catalogue.hostiles[key].guards)[:MOST_PACKS]
    ]


def check_packs(catalogue: Catalogue) -> None:
    """Raise ValueError unless even the shallowest wreck of each kind has a pack."""
    for objective in get_args(Objective):
        if not _suited(catalogue, objective, 1):
            raise ValueError(f"a {objective} job at depth 1 has no hostiles")


def strongboxes(contract: Contract) -> tuple[int, int]:
    """The credits in the strongbox by the way in, and in the one among the hostiles."""
    return 20, 40 + 5 * (contract.depth // 2)
