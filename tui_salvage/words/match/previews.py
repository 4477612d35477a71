"""What follows from each choice, told to the player who must make it.

Nothing here knows a rule: each action is played forward by the engine, and its events are put into words.
"""

from collections.abc import Sequence

from msgspec import Struct

from tui_salvage.engine import (
    Action,
    Close,
    Event,
    Install,
    Load,
    Move,
    Press,
    Retreat,
    Seat,
    State,
    legal_actions,
    other,
)
from tui_salvage.engine import events as ev
from tui_salvage.engine.board import CAMPS
from tui_salvage.engine.foresight import (
    best_case,
    best_load,
    fuel_to_close,
    fuel_to_get_home,
    load_odds,
    outcomes,
    whole_fight_odds,
    wins_in_reach,
)
from tui_salvage.engine.score import haul_points, score
from tui_salvage.words.match.cards import mod_text
from tui_salvage.words.match.names import dice_names, loot_name, mob_name, mod_name
from tui_salvage.words.names import brief, counted, listed, percent, sentence


class Preview(Struct, frozen=True):
    """`gist` fits beside the label in a list. `detail` and `warning` are whole sentences, or empty."""

    action: Action
    label: str
    gist: str
    detail: str = ""
    warning: str = ""


def prompt(state: State) -> str:
    """The question that the actor faces."""
    mover = state.mover
    match state.phase:
        case "fight":
            key = state.nodes[mover.at].mob
            assert key is not None
            threat = state.components.mobs[key].threat
            hits = counted(state.hits_left(mover.at), "hit")
            return f"{brief(mob_name(state.components, key))}: threat {threat}, {hits} left"
        case "attack":
            return (
                f"Attack: the defender holds {dice_names(state.mechs[other(state.turn)].ammo) or 'no dice'}"
            )
        case "defend":
            return f"Defend against {dice_names(state.attack) or 'no dice'}"
        case "site":
            return "Close the run, or press on?"
        case "install":
            return "Install a mod"
    return f"Move from {mover.at}"


def preview(state: State, action: Action) -> Preview:
    match action:
        case Move():
            return _move(state, action)
        case Load():
            return _load(state, action)
        case Install():
            return _install(state, action)
    events, after = best_case(state, action)
    warning = _warning(events, after, state.turn)
    match action:
        case Retreat():
            return Preview(
                action,
                "Pull back",
                f"Return to {state.came_from}, free",
                "The mob keeps its wounds.",
                warning,
            )
        case Close():
            haul = loot_name(state.mover.haul_dice, state.mover.haul_scrap)
            gist = f"Bank {haul}" if haul else "Go home"
            return Preview(action, "Close", gist, "Go home, refill, install a mod and rearm.", warning)
        case Press():
            at_risk = haul_points(state, state.turn)
            gist = "Stay out"
            gist += f", {at_risk} points at risk" if at_risk else ""
            return Preview(action, "Press on", gist, _range(after, state.turn), warning)


def _move(state: State, move: Move) -> Preview:
    arrival = outcomes(state, move)[0].step.state
    events, after = best_case(state, move)
    gains = ", ".join(_gains(events, state.turn))
    warning = _warning(events, after, state.turn)
    is_battle = arrival.phase in ("attack", "fight")
    if any(isinstance(event, ev.Collapsed) for event in events):
        return Preview(
            move, move.to, "Collapse, even if you win there" if is_battle else "Collapse", "", warning
        )
    if is_battle:
        gist, detail, risk = _battle(state, arrival, gains)
        return Preview(move, move.to, gist, detail, warning or risk)
    deed, detail = _settling(events, after, state.turn)
    gist = ", ".join(filter(None, (gains and f"take {gains}", deed)))
    return Preview(move, move.to, sentence(gist or "empty"), detail, warning)


def _battle(before: State, arrival: State, gains: str) -> tuple[str, str, str]:
    """The gist, detail and warning of a move into a clash or a fight."""
    load = best_load(arrival)
    throw = _load(arrival, Load(load))
    odds = load_odds(arrival, load)
    dice = dice_names(load) or "no dice"
    if arrival.phase == "attack":
        foe, win, detail = "Clash", odds, f"That is with {dice}."
    else:
        key = arrival.nodes[arrival.mover.at].mob
        assert key is not None
        foe, win = brief(mob_name(arrival.components, key)), whole_fight_odds(arrival)
        detail = f"With {dice}, {percent(odds)} to hit." if load or odds < 1 else "Strength alone hits it."
    if (bite := before.mover.hp - arrival.mover.hp) > 0:
        detail = f"Costs {bite} HP at once. {detail}"
    gist = f"{foe}: {percent(win)} to win {gains}".rstrip()
    return gist, f"{detail} {throw.detail}".rstrip() if odds < 1 else detail, throw.warning


def _settling(events: Sequence[Event], after: State, seat: Seat) -> tuple[str, str]:
    """What a peaceful move comes to, in short and in full."""
    kinds = {type(event) for event in events}
    if after.result and after.result.by != "count":
        return "win the game!", f"This wins by {after.result.by}."
    if ev.Struck in kinds:
        track = f"{after.mechs[other(seat)].base_damage} of {after.components.base_track}"
        return "raid the base", f"Its damage goes to {track}, and your run closes."
    if ev.ReachedSite in kinds:
        return "may close", f"Leaves {after.mechs[seat].fuel} FUEL. Then close the run, or press on."
    if ev.Closed in kinds:
        return "close the run", "Your last FUEL gets you there, so the run closes."
    if ev.Refilled in kinds:
        return "refill at home", "FUEL and HP refill. Nothing is banked."
    return "", _range(after, seat)


def _load(state: State, load: Load) -> Preview:
    seat = state.actor
    success = load_odds(state, load.dice)
    label = dice_names(load.dice) or "No dice"
    if state.phase == "attack":
        defending = outcomes(state, load)[0].step.state
        failure = outcomes(defending, Load(best_load(defending)))[0].step
        gist = f"{percent(success)} to win against the best defence"
    else:
        failure = outcomes(state, load)[-1].step
        gist = f"{percent(success)} to win the clash"
    if state.phase == "fight":
        coin = " on the coin" if any(isinstance(event, ev.Flipped) for event in failure.events) else ""
        gist = (
            f"{percent(success)} to hit{coin}, {percent(whole_fight_odds(state, load.dice))} to win the fight"
        )
    if success == 1:
        return Preview(load, label, gist, "Nothing is at stake.")

    setback = "A miss" if state.phase == "fight" else "Losing"
    costs = listed(_costs(failure.events, seat))
    result = failure.state.result
    if result and result.by != "count" and result.winner != seat:
        return Preview(load, label, gist, warning=f"{setback} here loses the game by {result.by}.")
    if any(isinstance(event, ev.Collapsed) and event.seat == seat for event in failure.events):
        return Preview(load, label, gist, warning=f"{setback} collapses you, and costs {costs}.")
    return Preview(load, label, gist, f"{setback} costs {costs}.")


def _install(state: State, install: Install) -> Preview:
    seat, box = state.turn, state.components
    step = outcomes(state, install)[0].step
    fitted = step.events[0].apply(state)
    old, new = state.mechs[seat].rig, fitted.mechs[seat].rig
    tracks = (
        ("POWER", old.power, new.power),
        ("FUEL", old.max_fuel, new.max_fuel),
        ("HP", old.max_hp, new.max_hp),
        ("score", score(state, seat).total, score(fitted, seat).total),
    )
    changes = ", ".join(f"{track} {was} to {now}" for track, was, now in tracks if was != now)
    label = mod_name(box, install.mod) + (f" over {mod_name(box, install.over)}" if install.over else "")
    detail = sentence(f"{changes or 'score unchanged'}.")
    return Preview(install, label, sentence(mod_text(box.mods[install.mod])), detail)


def _gains(events: Sequence[Event], seat: Seat) -> list[str]:
    gains = []
    for event in events:
        if isinstance(event, ev.FoundCell | ev.TookCell) and event.seat == seat:
            gains.append(f"{event.cell} cell")
        elif isinstance(event, ev.PickedUp):
            gains += filter(None, (dice_names(event.dice), loot_name((), event.scrap)))
    return gains


def _costs(events: Sequence[Event], seat: Seat) -> list[str]:
    hp, costs = 0, []
    for event in events:
        match event:
            case ev.Missed():
                hp += event.hp
            case ev.MobActed():
                hp -= event.hp
                costs += [f"{-event.fuel} FUEL"] if event.fuel < 0 else []
            case ev.Spent() if event.seat == seat and event.dice:
                costs.append(dice_names(event.dice))
            case ev.TookCell() if event.seat != seat:
                costs.append("a cell")
            case ev.LostCell() if event.seat == seat:
                costs.append("a cell")
            case ev.Dropped() if event.seat == seat:
                costs.append("the haul")
            case ev.KnockedHome() if event.seat == seat:
                costs.append("a turn")
    return [f"{hp} HP", *costs] if hp > 0 else costs


def _warning(events: Sequence[Event], after: State, seat: Seat) -> str:
    """What is wrong with a choice even if every throw goes well."""
    for number, event in enumerate(events):
        if isinstance(event, ev.Collapsed):
            costs = listed(_costs(events[number:], seat))
            return f"Out of {event.out_of.upper()}" + (
                f": you lose {costs}." if costs else ": you restart at home."
            )
    if after.result:
        lost = after.result.by == "count" and after.result.winner != seat
        return "This ends the game, and you lose on points." if lost else ""
    if after.phase == "move" and (wins := wins_in_reach(after, other(seat))):
        return f"The rival can then win at {listed(list(wins), 'or')}."
    mech = after.mechs[seat]
    if mech.at == CAMPS[seat] or after.phase == "site" or mech.fuel >= fuel_to_close(after, seat):
        return ""
    if mech.fuel >= fuel_to_get_home(after, seat):
        return f"{mech.fuel} FUEL left: can get home, but not close."
    return f"{mech.fuel} FUEL left: too little to close or get home."


def _range(after: State, seat: Seat) -> str:
    mech = after.mechs[seat]
    if after.turn != seat and Move(mech.at) in legal_actions(after):
        return f"Leaves {mech.fuel} FUEL. The rival can attack you there."
    if mech.fuel < fuel_to_close(after, seat):
        return "To close, you would have to refill first."
    return f"Leaves {mech.fuel} FUEL. You can close in {counted(fuel_to_close(after, seat), 'more move')}."
