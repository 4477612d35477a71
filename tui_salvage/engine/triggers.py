"""The events that a card's effect causes, other than in a throw."""

from collections.abc import Iterator

from tui_salvage.engine import combat
from tui_salvage.engine import events as ev
from tui_salvage.engine.board import Seat, other
from tui_salvage.engine.components import effects_of
from tui_salvage.engine.effects import Effect, Moment
from tui_salvage.engine.pieces import Dice, Die, Scrap
from tui_salvage.engine.state import State


def card_with(state: State, seat: Seat, mob: str | None, effect: Effect) -> ev.Card:
    """The card that an effect is printed on: the mob, or one of the mecha's mods."""
    box = state.components
    if mob and any(effect is own for own in effects_of(box.mobs[mob])):
        return ev.Card("mob", mob)
    holders = [key for key in state.mechs[seat].mods if effect in effects_of(box.mods[key])]
    return ev.Card("mod", holders[0]) if holders else ev.Card("mob", mob or "")


def events_of(
    state: State, seat: Seat, card: ev.Card, moment: Moment, effect: Effect, times: int, spent: Dice
) -> Iterator[ev.Event]:
    """What an effect does to FUEL, HP, the base and the pieces, as far as there is room or a piece for it."""
    mech = state.mechs[seat]
    fuel = combat.within_track(mech.fuel, times * effect.fuel, mech.rig.max_fuel)
    hp = combat.within_track(mech.hp, times * effect.hp, mech.rig.max_hp)
    if fuel or hp:
        yield (ev.MobActed if card.kind == "mob" else ev.ModActed)(seat, card.key, moment, fuel, hp)
    if effect.mend and mech.base_damage:
        yield ev.Mended(seat, card, max(0, mech.base_damage - times * effect.mend))
    # Unbanked pieces stay on the node only while a mob is there to guard them.
    is_guarded = state.mob_at(mech.at) is not None
    for change in filter(
        None, (effect.gain and f"gain {effect.gain}", effect.lose and f"lose {effect.lose}")
    ):
        pieces, source, target = _handed(state, seat, change, spent)
        if target == "node" and not is_guarded:
            target = "supply"
        yield from (ev.Handed(seat, card, piece, source, target) for piece in pieces)


def _handed(
    state: State, seat: Seat, change: str, spent: Dice
) -> tuple[tuple[Die | Scrap, ...], ev.Place, ev.Place]:
    mech, rival = state.mechs[seat], state.mechs[other(seat)]

    def by_worth(chips: tuple[Scrap, ...]) -> tuple[Scrap, ...]:
        return tuple(sorted(chips, key=lambda chip: state.components.scrap_points.of([chip])))

    moves: dict[str, tuple[tuple[Die | Scrap, ...], ev.Place, ev.Place]] = {
        "gain smallest_die": (state.supply[:1], "supply", "haul"),
        "gain biggest_die": (state.supply[-1:], "supply", "haul"),
        "gain chip": (by_worth(state.chips)[:1], "supply", "haul"),
        "gain rival_chip": (by_worth(rival.scrap)[-1:], "rival", "bank"),
        "gain rival_die": (rival.dice[:1], "rival", "bank"),
        "lose chip": (by_worth(mech.haul_scrap)[-1:], "haul", "node"),
        "lose die": (mech.haul_dice[:1], "haul", "node"),
        "lose banked_chip": (by_worth(mech.scrap)[-1:], "bank", "supply"),
        "lose banked_die": (mech.dice[:1], "bank", "supply"),
        "lose load": (tuple([die for die in spent if die in state.supply]), "supply", "node"),
    }
    return moves[change]
