"""How good a position is for one seat, as a chance of winning made from named terms."""

from math import sqrt, tanh

from tui_salvage.ai.route import SHORTEST_RUN, prospects
from tui_salvage.ai.style import Style
from tui_salvage.engine import Seat, State, odds, other
from tui_salvage.engine.board import CAMPS, CELLS, DISTANCE, SITES
from tui_salvage.engine.components import Rig
from tui_salvage.engine.foresight import fuel_to_reach, turns_left
from tui_salvage.engine.score import score

FULL_USE = 16  # With this many turns left, weapons and mods' effects count in full.
SECOND_CELL = 3.0  # Points for being one cell from launching.
STEP_SURVIVED = 0.6  # The chance that a dash for a win outlasts one more turn of the rival's.
HUNT = 0.1  # The chance of catching a neighbouring rival that would rather not clash.
POINT = 0.0005  # A point is still worth having in a game that is as good as won or lost.
LANDSLIDE = 200  # The margin that a win by cells or raid stands for: more than any lead.


def evaluate(state: State, seat: Seat, style: Style) -> float:
    """About 1 if `seat` has won and 0 if it has lost. No fight or clash may be under way."""
    rival = other(seat)
    if state.result:
        won = state.result.winner == seat
        if state.result.by == "count":
            return won + POINT * (score(state, seat).total - score(state, rival).total)
        return won + POINT * (LANDSLIDE if won else -LANDSLIDE)
    lead = standing(state, seat, style) - standing(state, rival, style)
    # The fewer the rounds, the safer a lead.
    swing = 2 + 3 * sqrt(state.components.rounds - state.round)
    count = (1 + tanh(lead / swing)) / 2
    mine, theirs = sudden_win(state, seat, style), sudden_win(state, rival, style)
    # When both dashes would succeed, either may come first.
    return mine * (1 - theirs / 2) + (1 - mine) * (1 - theirs) * count + POINT * lead


def standing(state: State, seat: Seat, style: Style) -> float:
    """The points that `seat` has, those it can expect, and the worth of its means to get more."""
    mech = state.mechs[seat]
    use = min(1, turns_left(state, seat) / FULL_USE)
    means = (
        style.kit * kit(mech.rig)
        + style.ammo * sqrt(sum(mech.ammo))
        + style.hp * (mech.hp - mech.rig.max_hp)
        + style.strike * state.mechs[other(seat)].base_damage
        + SECOND_CELL * (len(mech.cells) == len(CELLS) - 1)
    )
    banked = score(state, seat).total - (1 - style.mod_points) * mech.rig.points
    return banked + prospects(state, seat, style) + use * means


def kit(rig: Rig) -> float:
    """What a mecha's numbers and tricks are worth over a long game. Its mods' names play no part."""
    return (
        2.0 * sqrt(rig.power)
        + 1.5 * sqrt(rig.max_fuel)
        + 1.5 * sqrt(rig.max_hp)
        + 1.0 * rig.vs_mob
        + 0.3 * (rig.attack + rig.defend)
        + 0.5 * sum(rig.extra_dice)
        + 0.6 * min(rig.reroll_up_to, 3)
        + 1.5 * rig.rethrow
        + 1.5 * rig.keep_die
        + 1.0 * rig.cradle
    )


def sudden_win(state: State, seat: Seat, style: Style) -> float:
    """The chance that `seat` wins before the count, by its better dash."""
    return max(cells_race(state, seat, style), raid_race(state, seat, style))


def cells_race(state: State, seat: Seat, style: Style) -> float:
    """The chance of a third cell soon, from its site or from the rival."""
    mech, rival = state.mechs[seat], state.mechs[other(seat)]
    if len(mech.cells) < len(CELLS) - 1:
        return 0
    for site, cell in SITES.items():
        if cell in state.site_cells:
            moves = fuel_to_reach(state, seat, (site,))
            beaten = fuel_to_reach(state, other(seat), (site,)) + (state.turn == seat) <= moves
            return _dash(state, seat, moves, style) * (HUNT if beaten else 1)
    if rival.rig.cradle:
        return 0
    return HUNT * _dash(state, seat, max(1, DISTANCE[mech.at][rival.at]), style) * _attack_odds(state, seat)


def raid_race(state: State, seat: Seat, style: Style) -> float:
    """The chance of the last strike soon. A rival that is near its camp must be beaten first."""
    rival, camp = state.mechs[other(seat)], CAMPS[other(seat)]
    if rival.base_damage < state.components.base_track - 1:
        return 0
    moves = fuel_to_reach(state, seat, (camp,))
    guarded = DISTANCE[rival.at][camp] < min(moves + (state.turn != seat), SHORTEST_RUN)
    return _dash(state, seat, moves, style) * (_attack_odds(state, seat) if guarded else 1)


def _dash(state: State, seat: Seat, moves: int, style: Style) -> float:
    if moves > min(state.mechs[seat].fuel, turns_left(state, seat), style.sight):
        return 0
    return float(STEP_SURVIVED ** (moves - 0.75))


def _attack_odds(state: State, seat: Seat) -> float:
    mech, rival = state.mechs[seat], state.mechs[other(seat)]
    return odds.best_attack_odds(mech.rig, mech.ammo, rival.rig, rival.ammo)
