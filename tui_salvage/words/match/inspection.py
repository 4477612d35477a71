"""The rule for one thing on the table, in plain words."""

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.engine import Node, Seat, State, other
from tui_salvage.engine.board import CAMPS, NEIGHBOURS, SEATS, SITES
from tui_salvage.engine.combat import throw_now
from tui_salvage.engine.pieces import Die
from tui_salvage.words.match.catalogue import die_entry, mob_entry, mod_entry
from tui_salvage.words.match.names import Cast, loot_name
from tui_salvage.words.match.routes import route_facts
from tui_salvage.words.match.stakes import clash_outlook
from tui_salvage.words.match.table import node_kind, things_at
from tui_salvage.words.names import counted, listed, sentence


class OnMap(Struct, frozen=True):
    node: Node


class Mecha(Struct, frozen=True):
    seat: Seat


class HeldDie(Struct, frozen=True):
    seat: Seat
    die: Die


class HeldMod(Struct, frozen=True):
    seat: Seat
    key: str


class Races(Struct, frozen=True):
    pass


Subject = Races | OnMap | Mecha | HeldDie | HeldMod


def holdings(state: State, seat: Seat) -> list[Subject]:
    mech = state.mechs[seat]
    dice = [HeldDie(seat, die) for die in mech.dice + mech.haul_dice]
    return [Mecha(seat), *dice, *(HeldMod(seat, key) for key in mech.mods)]


def inspect(state: State, subject: Subject, cast: Cast, left_out: int = 0) -> tuple[str, list[str]]:
    """A heading and paragraphs on one thing, the most useful first. `left_out` drops route facts."""
    match subject:
        case Races():
            box = state.components
            return "the three races", [
                f"Cells: carry all three and you win. "
                f"Raids: make {counted(box.base_track, 'raid')} on the other base and you win. "
                f"Points: otherwise, the higher score after round {box.rounds} wins. "
                f"The left-hand numbers are for {cast.whom(0)}."
            ]
        case OnMap(node):
            heading, (things, rule) = _node(state, node, cast)
            route = " ".join(route_facts(state, node, cast)[: -left_out or None])
            return heading, list(filter(None, (things, route, rule)))
        case Mecha(seat):
            return sentence(f"{cast.whose(seat)} mecha"), _mech(state, seat)
        case HeldDie(seat, die):
            entry = die_entry(state.components, die)
            return f"{entry.name}, {'banked' if die in state.mechs[seat].dice else 'at risk'}", [entry.rule]
        case HeldMod(_, key):
            entry = mod_entry(state.components, key)
            return entry.name, [entry.rule]


def _node(state: State, node: Node, cast: Cast) -> tuple[str, list[str]]:
    here = state.contents(node)
    heading = f"{node}, {node_kind(node, cast)}, linked to {listed(NEIGHBOURS[node])}"
    if here.mob:
        entry = mob_entry(state.components, here.mob)
        loot = loot_name(state.components, here.dice, here.scrap) or "nothing"
        return heading, [
            f"{entry.name}: {counted(state.hits_left(node), 'hit')} left, guarding {loot}.",
            entry.rule,
        ]
    things = sentence(f"{'; '.join(things_at(state, node, cast)) or 'empty'}.")
    if node in CAMPS:
        damage = state.mechs[SEATS[CAMPS.index(node)]].base_damage
        things += f" Damage: {damage} of {state.components.base_track}; a full track loses the game."
        rule = (
            "Its owner refills here, but banks nothing. A raider hits the base and closes its run, "
            "but must first beat an owner who is at home and not rebooting."
        )
    elif node in SITES:
        points = counted(state.components.cell_points, "point")
        rule = (
            f"Arrive to take its cell, if it is there: {points}, and all three at once win. "
            "Then press on, or close your run to bank your haul and go home."
        )
    else:
        rule = "What you pick up is at risk until you close. At 0 FUEL here, you collapse."
    box = state.components
    dice = [
        f"{die_entry(box, die).name}: {counted(box.die_points.of([die]), 'point')} once banked."
        for die in here.dice
    ]
    return heading, [" ".join((things, *dice)), rule]


def bonuses(state: State, seat: Seat) -> dict[str, int]:
    """What a mecha would add now to its best dice: attacking, defending and at a mob."""
    mech = state.mechs[seat]
    return {
        "Attack": throw_now(state, seat, "attack", mech.ammo, state.mechs[other(seat)].at).bonus,
        "Defend": throw_now(state, seat, "defend", mech.ammo).bonus,
        "Mobs": throw_now(replace(state, nodes={}), seat, "fight", mech.ammo[-mech.rig.power :]).bonus,
    }


def _mech(state: State, seat: Seat) -> list[str]:
    attacking, defending, at_mobs = bonuses(state, seat).values()
    return [
        clash_outlook(state, seat),
        f"Its throws get {attacking:+} attacking, {defending:+} defending and {at_mobs:+} against mobs. "
        "FUEL pays for moves and HP for misses; run out of either in the field and the mecha collapses, "
        "dropping its haul and one cell. POWER is how many dice it may throw at a mob.",
    ]
