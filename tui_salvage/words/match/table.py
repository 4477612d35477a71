"""The table in sentences, for a player who does not see it."""

from tui_salvage.engine import Node, Seat, State
from tui_salvage.engine.board import CAMPS, NEIGHBOURS, NODES, SEATS, SITES
from tui_salvage.engine.combat import threat_at
from tui_salvage.engine.score import score
from tui_salvage.words.match.cards import mob_effects, mod_text
from tui_salvage.words.match.names import Cast, dice_names, loot_name, mob_name, mod_name
from tui_salvage.words.names import counted, listed, sentence


def things_at(state: State, node: Node, cast: Cast) -> list[str]:
    here = state.contents(node)
    things = [cast.whom(seat) for seat in SEATS if state.mechs[seat].at == node]
    if here.mob:
        mob = state.components.mobs[here.mob]
        facts = [
            f"threat {threat_at(state, node)}",
            f"{counted(state.hits_left(node), 'hit')} left",
            *mob_effects(mob),
        ]
        things.append(f"{mob_name(state.components, here.mob)} ({', '.join(facts)})")
    if SITES.get(node) in state.site_cells:
        things.append(f"the {SITES[node]} cell")
    if loot := loot_name(state.components, here.dice, here.scrap):
        things.append(loot)
    elif here.mob:
        things.append("it guards nothing")
    return things


def node_kind(node: Node, cast: Cast) -> str:
    if node in CAMPS:
        return f"{cast.whose(SEATS[CAMPS.index(node)])} camp"
    return "wreck site" if node in SITES else "field node"


def describe_node(state: State, node: Node, cast: Cast) -> str:
    things = "; ".join(things_at(state, node, cast)) or "empty"
    return f"{node}, {node_kind(node, cast)}: {things}. Links to {listed(NEIGHBOURS[node])}."


def describe_field(state: State, cast: Cast) -> list[str]:
    things = {node: things_at(state, node, cast) for node in NODES}
    lines = [f"{node}: {'; '.join(there)}." for node, there in things.items() if there]
    return [*lines, f"The other nodes are empty. Dice in the supply: {dice_names(state.supply) or 'none'}."]


def describe_gauges(state: State, seat: Seat) -> str:
    mech = state.mechs[seat]
    rig = mech.rig
    return f"FUEL {mech.fuel} of {rig.max_fuel}, HP {mech.hp} of {rig.max_hp}, POWER {rig.power}."


def describe_mech(state: State, seat: Seat, cast: Cast) -> list[str]:
    mech, box = state.mechs[seat], state.components
    mods = [f"{mod_name(box, key)} ({mod_text(box.mods[key])})" for key in mech.mods]
    return [
        f"{cast.names[seat]}: at {mech.at}{', rebooting' if mech.reboot else ''}.",
        describe_gauges(state, seat),
        f"Banked: {loot_name(state.components, mech.dice, mech.scrap) or 'nothing'}. "
        f"At risk: {loot_name(state.components, mech.haul_dice, mech.haul_scrap) or 'nothing'}.",
        f"Mods: {listed(mods) or 'none'}.",
        f"Cells: {listed(mech.cells) or 'none'}. Points: {score(state, seat).total}. "
        + sentence(f"{cast.whose(seat)} base has {mech.base_damage} damage of {box.base_track}."),
    ]
