"""What sets one heuristic player apart from another: its weights and its blind spots."""

from msgspec import Struct


class Style(Struct, frozen=True, kw_only=True):
    """Weights are in points of the count, unless they say otherwise."""

    turn: float
    """The loot that one turn of a later run brings in."""
    closing: float
    """Closing a run: the rearm die, the reseed and the chance of a better mod."""
    new_mod: float
    """A mod in a free slot, over and above closing a run."""
    greed: float
    """One point of loot that still lies on the board. Below 1, or it would rather look than take."""
    haul: float
    """One point of haul on its way to a site. At 1, there seems no hurry to bank it."""
    cell: float
    """A cell that still lies on its site."""
    mod_points: float
    """One point printed on a mod."""
    kit: float
    """How much a mod's effects count beside its printed points; 1 is their fair worth."""
    ammo: float
    """Being armed, beside the dice's printed points; it is multiplied by the root of their sides."""
    hp: float
    """One HP in hand."""
    setback: float
    """Having to pull back from a mob on the route."""
    strike: float
    """One damage on the rival's base, short of the last."""
    sight: int
    """How many moves ahead it notices loot, mobs and a dash for a win."""
    next_run: float
    """How well it remembers, when it could close, that loot left behind can wait. From 0 to 1."""
    saves_dice_from: int | None
    """Dice with this many sides or more are too good to use on a mob."""
    pride: float
    """The chance of winning that it would give up to avoid a collapse, even one that costs nothing."""
    fuel_slip: int
    """How many moves more than the truth it thinks its FUEL will last."""
    optimism: float
    """How far it overrates its own throws, from 0 to below 1. At 0.5, one in four looks even."""
    wariness: float
    """How surely it expects the rival to attack when an attack would pay, from 0 to 1."""

    def believes(self, odds: float) -> float:
        """Its own chance of success, as it sees it. What is certain stays certain."""
        return float(odds ** (1 - self.optimism))
