"""The clash that would follow if a mecha attacked now: its exact odds, and what losing it would cost."""

from typing import NamedTuple

from tui_salvage.engine import Load, Seat, State, fold, other
from tui_salvage.engine import events as ev
from tui_salvage.engine.foresight import about_to_move, best_load, load_odds, outcomes
from tui_salvage.words.match.names import dice_names
from tui_salvage.words.match.stakes import costs
from tui_salvage.words.names import percent

NO_CLASH, THE_GAME = "No attack on a rebooting mecha", "the game"


class Attack(NamedTuple):
    odds: float
    risks: list[str]
    """What a loss would cost, in marks such as `◆G, 3 dice`. Later forms are shorter, and keep the worst."""
    in_words: str


def attack_now(state: State, seat: Seat) -> Attack | None:
    """A mecha's attack on the other where that stands, both loading their best. None during its reboot."""
    mech, rival = state.mechs[seat], state.mechs[other(seat)]
    if rival.reboot:
        return None
    met = fold(about_to_move(state, seat), (ev.Moved(seat, mech.at, rival.at, 0), ev.Clashed(seat, rival.at)))
    load = best_load(met)
    if (odds := load_odds(met, load)) == 1:
        return Attack(odds, ["nothing"], "nothing")
    defending = outcomes(met, Load(load))[0].step.state
    loss = outcomes(defending, Load(best_load(defending)))[0].step
    if loss.state.result and loss.state.result.by != "count":
        return Attack(odds, [THE_GAME], THE_GAME)

    left, points = loss.state.mechs[seat], state.components.scrap_points.of
    cells = [f"◆{cell[0].upper()}" for cell in mech.cells if cell not in left.cells]
    dice = [die for die in mech.ammo if die not in left.ammo]
    scrap = points(mech.scrap + mech.haul_scrap) - points(left.scrap + left.haul_scrap)
    named = [*cells, dice_names(dice), f"${scrap}" * (scrap > 0)]
    counted = [*cells, f"{len(dice)} dice" if len(dice) > 1 else dice_names(dice), named[-1]]
    forms = [", ".join(filter(None, parts)) for parts in (named, counted, counted[:-1], cells)]
    in_words = costs(met, loss.events) or "nothing"
    return Attack(odds, list(filter(None, forms)) or [in_words], in_words)


def clash_outlook(state: State, seat: Seat) -> str:
    if attack := attack_now(state, seat):
        return f"An attack now wins {percent(attack.odds)} of clashes, and risks {attack.in_words}."
    return f"{NO_CLASH}."
