"""What follows from each choice, told to the player who must make it.

Nothing here knows a rule: each action is played forward by the engine, and its events are put into words.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.engine import Event, Seat, State, Step, legal_actions, other, prospects
from tui_salvage.engine import events as ev
from tui_salvage.engine.actions import Action, Close, Install, Load, Move, Press, Retreat
from tui_salvage.engine.board import SEATS
from tui_salvage.engine.combat import threat_at
from tui_salvage.engine.fights import whole_fight_odds
from tui_salvage.engine.foresight import best_case, best_load, load_odds, outcomes
from tui_salvage.engine.score import haul_points, score
from tui_salvage.words.match import stakes
from tui_salvage.words.match.cards import mob_tags, mod_text
from tui_salvage.words.match.names import dice_names, loot_name, mob_name, mod_name
from tui_salvage.words.names import brief, counted, listed, nickname, percent, sentence

_LONGEST_GIST = 68
"""The room on the smallest table. Past it, a mob's effects take the place of the detail."""


class Preview(Struct, frozen=True):
    """An action's result in words. `gist` fits beside `label`; `detail` and `warning` are sentences."""

    action: Action
    label: str
    gist: str
    detail: str = ""
    warning: str = ""
    odds: float = 1
    """A move's chance to win the clash and the fight that it starts."""
    shorter: "Preview | None" = None
    """A shorter preview, for a row with no room for this gist."""


def prompt(state: State) -> str:
    """The heading of the current decision, such as 'Move from G1'."""
    mover = state.mover
    match state.phase:
        case "fight":
            key = state.nodes[mover.at].mob
            assert key is not None
            threat = threat_at(state, mover.at)
            hits = counted(state.hits_left(mover.at), "hit")
            bare = "" if state.nodes[mover.at].dice or state.nodes[mover.at].scrap else ", no loot"
            return f"{brief(mob_name(state.components, key))}: threat {threat}, {hits} left{bare}"
        case "attack":
            return f"Attack: the rival has {dice_names(state.mechs[other(state.turn)].ammo) or 'no dice'}"
        case "defend":
            return f"Defend against {dice_names(state.attack) or 'no dice'}"
        case "site":
            return "Close the run, or press on?"
        case "install" if state.draft:
            rounds = state.components.draft
            return f"Draft mod {rounds - (state.draft - 1) // len(SEATS)} of {rounds}, before the first move"
        case "install":
            return "Install a mod"
    return f"Move from {mover.at}"


def preview(state: State, action: Action) -> Preview:
    """Describe an action's likely result. A fight counts as won only if no collapse follows."""
    match action:
        case Load() if state.phase == "fight":
            return _throw(state, action)
        case Load():
            return _clash(state, action)
        case Install():
            return _install(state, action)
    step = outcomes(state, action)[0].step
    seat, after = state.turn, step.state
    if isinstance(action, Move) and after.phase in ("attack", "fight"):
        return _battle(state, action, step)
    warning = (
        stakes.game_warning(after, seat)
        or stakes.collapse_warning(state, step.events)
        or stakes.fuel_warning(after, seat)
    )
    match action:
        case Move(to) if prospects.collapses(step):
            return Preview(action, to, "Collapse", "", warning)
        case Move(to):
            taken, (deed, detail) = stakes.gains(state, step.events), _arrival(step.events, after, seat)
            gist = ", ".join(filter(None, (taken and f"take {taken}", deed)))
            return Preview(action, to, sentence(gist or "empty"), detail, warning)
        case Retreat():
            deed, detail = (
                ("collapse", "") if prospects.collapses(step) else _arrival(step.events, after, seat)
            )
            gist = f"Return to {state.came_from}, {deed or 'free'}"
            return Preview(
                action, "Pull back", gist, detail if deed else "The mob keeps its wounds.", warning
            )
        case Close():
            haul = loot_name(state.components, state.mover.haul_dice, state.mover.haul_scrap)
            return Preview(
                action, "Close", f"Bank {haul}" if haul else "Nothing to bank", _closing(step), warning
            )
        case Press():
            at_risk = haul_points(state, seat)
            gist = "Stay out" + (f", {counted(at_risk, 'point')} at risk" if at_risk else "")
            return Preview(action, "Press on", gist, stakes.outlook(after, seat), warning)


def _arrival(events: Sequence[Event], after: State, seat: Seat) -> tuple[str, str]:
    """The result of arriving with no fight, as a few words and as a sentence."""
    kinds = {type(event) for event in events}
    if after.result and after.result.by != "count":
        return "win the game!", f"This wins by {after.result.by}."
    if ev.Struck in kinds:
        track = f"{after.mechs[other(seat)].base_damage} of {after.components.base_track}"
        return "raid the base", f"Its damage goes to {track}, and your run closes."
    if ev.ReachedSite in kinds:
        return "may close", f"Leaves {after.mechs[seat].fuel} FUEL. Then close the run, or press on."
    if ev.Closed in kinds:
        return "close the run", "With no FUEL left, the run closes there."
    if ev.Refilled in kinds:
        return "refill at home", "FUEL and HP refill. Nothing is banked."
    return "", stakes.outlook(after, seat)


def _closing(step: Step) -> str:
    deeds, events = ["Go home", "refill"], step.events
    if step.state.phase == "install":
        deeds.append("install a mod")
        events = outcomes(step.state, legal_actions(step.state)[0])[0].step.events
    if any(isinstance(event, ev.Rearmed) for event in events):
        deeds.append("rearm")
    return f"{listed(deeds)}."


def _foe(state: State) -> str:
    key = state.nodes[state.mover.at].mob
    assert key is not None
    return mob_name(state.components, key)


def _battle(state: State, move: Move, arrival: Step) -> Preview:
    """Preview a move into a clash, a fight, or both. Its chance is that of winning them all."""
    seat, there, mob = state.turn, arrival.state, state.mob_at(move.to)
    load = Load(prospects.usual_load(there))
    odds, dice = load_odds(there, load.dice), dice_names(load.dice) or "no dice"
    if there.phase == "fight":
        foe, win, doomed = brief(_foe(there)), whole_fight_odds(there, load.dice), prospects.is_doomed(there)
        is_thrown = load.dice or odds < 1
        opening = f"With {dice}, {percent(odds)} to hit." if is_thrown else "Strength alone hits it."
    elif (won := prospects.after_winning_clash(there)).state.phase == "fight":
        foe, doomed = f"Clash and {brief(nickname(_foe(there)), 12)}", prospects.is_doomed(won.state)
        win = odds * whole_fight_odds(won.state, prospects.usual_load(won.state))
        opening = f"With {dice}, {percent(odds)} to win the clash."
    else:
        foe, win, doomed = "Clash", odds, prospects.collapses(won)
        opening = f"That is with {f'{len(load.dice)} dice' if len(load.dice) > stakes.DICE_NAMED else dice}."

    setback, danger = _setback(there, load)
    events, after = best_case(state, move)
    prize = "the game" if after.result and after.result.by != "count" else stakes.gains(state, events)
    upshot = f"{percent(win)} to win {prize}".rstrip()
    if mob and not (prize or state.nodes[move.to].dice or state.nodes[move.to].scrap):
        upshot += "; it guards nothing"
    if doomed:
        upshot, win, warning = "a win collapses you", 0, stakes.collapse_warning(state, events)
    elif stakes.collapse_warning(state, events):
        # The likeliest throws collapse, so they say nothing of where a win would leave the mecha.
        warning = danger
    elif after.result and after.result.winner != seat:
        warning = "Even a win here loses the game on points."
    else:
        warning = stakes.game_warning(after, seat) or danger or stakes.fuel_warning(after, seat)

    tags = mob_tags(mob) if mob else []
    in_full = "; ".join((upshot, *tags))
    told = Preview(move, move.to, f"{foe}: {in_full}", f"{opening} {setback}".rstrip(), warning, win)
    foe = brief(nickname(_foe(there))) if there.phase == "fight" else foe
    shorter, risks = replace(told, gist=f"{foe}: {in_full}"), []
    if there.phase == "fight" and (chance := prospects.die_loss_odds(there)):
        risks = [f"{percent(chance)} to lose a die"]
        told = replace(told, gist=f"{told.gist}; {risks[0]}")
        shorter = replace(shorter, detail=f"{opening} In all, {risks[0]}.")
    if tags and len(shorter.gist) > _LONGEST_GIST:
        shorter = replace(shorter, gist=f"{foe}: {upshot}", detail=sentence(f"{'; '.join(tags + risks)}."))
    return replace(told, shorter=shorter)


def _throw(state: State, load: Load) -> Preview:
    first = outcomes(state, load)[0].step
    coin = " on the coin" if any(isinstance(event, ev.Flipped) for event in first.events) else ""
    gist = f"{percent(load_odds(state, load.dice))} to hit{coin}, "
    setback, danger = _setback(state, load)
    if not prospects.is_doomed(state):
        gist += f"{percent(whole_fight_odds(state, load.dice))} to win the fight"
    else:
        gist += "but a win collapses you"
        danger = danger or stakes.collapse_warning(state, best_case(state, load)[0])
    if any(isinstance(event, ev.Beat) for event in first.events) and not danger:
        if prospects.collapses(first):
            danger = "A hit now collapses you."
        elif toll := stakes.costs(state, first.events):
            setback = f"Winning costs {toll}. {setback}".rstrip()
    detail = setback or ("" if danger else "It cannot miss.")
    return Preview(load, dice_names(load.dice) or "No dice", gist, detail, danger)


def _clash(state: State, load: Load) -> Preview:
    chance = percent(load_odds(state, load.dice))
    setback, danger = _setback(state, load)
    gist, detail = f"{chance} to win the clash", setback or ("" if danger else "It cannot lose.")
    if state.phase == "attack":
        gist, won = f"{chance} to win against the best defence", prospects.after_winning_clash(state)
        if won.state.phase == "fight":
            fight = percent(whole_fight_odds(won.state, prospects.usual_load(won.state)))
            detail = f"{detail} Then {fight} to beat the {brief(_foe(won.state))}.".lstrip()
            if not prospects.can_stand(won.state):
                danger = danger or "You cannot beat the mob there without a collapse."
        elif prospects.collapses(won):
            danger = danger or "Even a win collapses you."
    return Preview(load, dice_names(load.dice) or "No dice", gist, detail, danger)


def _setback(state: State, load: Load) -> tuple[str, str]:
    """What follows if a load misses or loses the clash, as a detail and a warning; '' if it cannot."""
    if load_odds(state, load.dice) == 1:
        return "", ""
    if state.phase == "attack":
        defending = outcomes(state, load)[0].step.state
        failure = outcomes(defending, Load(best_load(defending)))[0].step
    else:
        failure = outcomes(state, load)[-1].step
    setback = "A miss" if state.phase == "fight" else "Losing"
    lost = stakes.costs(state, failure.events) or "nothing"
    if how := stakes.defeat(failure, state.actor):
        return "", f"{setback} here loses the game {how}."
    if state.phase != "fight":
        return f"Losing costs {lost}.", ""
    if prospects.collapses(failure):
        return "", f"A miss collapses you, and costs {lost}."
    if prospects.can_stand(failure.state) or not prospects.can_stand(state):
        return f"A miss costs {lost}.", ""
    is_trapped = prospects.collapses(outcomes(failure.state, Retreat())[0].step)
    danger = "A miss makes a collapse certain." if is_trapped else "After a miss, pull back or collapse."
    return f"A miss costs {lost}.", danger


def _install(state: State, install: Install) -> Preview:
    """Preview a mod. Its detail is a sum, such as 'Score 16 + 2 + 1 for POWER = 19.'"""
    box, fitted = state.components, outcomes(state, install)[0].step.events[0].apply(state)
    was, now = score(state, state.turn), score(fitted, state.turn)
    parts = {
        "": box.mods[install.mod].points,
        " for the old mod": -box.mods[install.over].points if install.over else 0,
        " for POWER": now.power - was.power,
    }
    parts[" from effects"] = now.total - was.total - sum(parts.values())
    terms = "".join(f" {'+-'[by < 0]} {abs(by)}{why}" for why, by in parts.items() if by)
    label = mod_name(box, install.mod) + (f" over {mod_name(box, install.over)}" if install.over else "")
    detail = f"Score {was.total}{terms} = {now.total}." if terms else "Score unchanged."
    return Preview(install, label, sentence(mod_text(box.mods[install.mod])), detail)
