"""What a run of events gains and costs a player, and the warnings that follow, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_salvage.engine import Event, Load, Move, Seat, State, Step, fold, foresight, legal_actions, other
from tui_salvage.engine import events as ev
from tui_salvage.engine.board import CAMPS, SEATS
from tui_salvage.engine.score import leader
from tui_salvage.words.match.names import Cast, dice_names, loot_name, piece_name
from tui_salvage.words.names import Line, counted, listed, percent

DICE_NAMED = 3


def gains(before: State, events: Sequence[Event]) -> str:
    """What the mover takes. The rival's dice are left out of a clash, since it may spend them in defence."""
    seat, taken = before.turn, []
    is_clash = any(isinstance(event, ev.WonClash) for event in events)
    is_battle = is_clash or any(isinstance(event, ev.Engaged) for event in events)
    rivals_dice = before.mechs[other(seat)].ammo if is_clash else ()
    for event in events:
        if isinstance(event, ev.FoundCell | ev.TookCell) and event.seat == seat:
            taken.append(f"{event.cell} cell")
        elif isinstance(event, ev.Handed) and event.seat == seat and event.target in ("haul", "bank"):
            # What a card gives in a battle can turn on how the dice fall.
            taken += [piece_name(before.components, event.piece)] * (not is_battle)
        elif isinstance(event, ev.PickedUp):
            dice = [die for die in event.dice if die not in rivals_dice]
            taken += filter(None, (dice_names(dice), loot_name(before.components, (), event.scrap)))
    return ", ".join(taken)


def costs(before: State, events: Sequence[Event], loser: Seat | None = None) -> str:
    """What the actor, or another `loser`, loses in these events, in words; '' for nothing."""
    seat, hp, lost = before.actor if loser is None else loser, 0, []
    for event in events:
        match event:
            case ev.Missed():
                hp += event.hp
            case ev.Handed(source="haul" | "bank") if event.seat == seat:
                lost.append(piece_name(before.components, event.piece))
            case ev.Handed(source="rival") if event.seat != seat:
                lost.append(piece_name(before.components, event.piece))
            case ev.MobActed() | ev.ModActed() if event.seat == seat:
                hp -= event.hp
                lost += [f"{-event.fuel} FUEL"] if event.fuel < 0 else []
            case ev.Spent() if event.seat == seat and event.dice:
                count = len(event.dice)
                lost.append(dice_names(event.dice) if count <= DICE_NAMED else f"{count} dice")
            case ev.TookCell() if event.seat != seat:
                lost.append("a cell")
            case ev.LostCell() if event.seat == seat:
                lost.append("a cell")
            case ev.Dropped() if event.seat == seat:
                lost.append("the haul")
            case ev.KnockedHome() if event.seat == seat and foresight.turns_left(before, seat):
                lost.append("a turn")
            case ev.Struck() if event.seat != seat:
                lost.append("a raid")
    return listed([f"{hp} HP", *lost] if hp > 0 else lost)


def defeat(step: Step, seat: Seat) -> str:
    """How this step loses the game for `seat`; '' if it does not."""
    result = step.state.result
    if result is None or result.winner == seat:
        return ""
    return "on points" if result.by == "count" else f"by {result.by}"


def collapse_warning(before: State, events: Sequence[Event]) -> str:
    for number, event in enumerate(events):
        if isinstance(event, ev.Collapsed):
            lost = costs(before, events[number:])
            return f"Out of {event.out_of.upper()}: you {f'lose {lost}' if lost else 'restart at home'}."
    return ""


def game_warning(after: State, seat: Seat) -> str:
    """A warning if a choice loses the game or lets the rival win next move; otherwise ''."""
    if after.result:
        return "" if after.result.winner == seat else "This ends the game, and you lose on points."
    wins = foresight.wins_left_open(after, seat)
    return f"The rival can then win at {listed(wins, 'or')}." if wins else ""


def fuel_warning(after: State, seat: Seat) -> str:
    mech = after.mechs[seat]
    is_safe = mech.at == CAMPS[seat] or after.phase != "move" or not foresight.turns_left(after, seat)
    if is_safe or mech.fuel >= foresight.fuel_to_close(after, seat):
        return ""
    if mech.fuel >= foresight.fuel_to_get_home(after, seat):
        return f"{mech.fuel} FUEL left: can get home, but not close."
    return f"{mech.fuel} FUEL left: too little to close or get home."


def outlook(after: State, seat: Seat) -> str:
    """A sentence on a mecha's position after its turn: FUEL left, exposure, and moves to close."""
    mech = after.mechs[seat]
    if after.result:
        return "That is the last move of the game."
    if after.turn != seat and Move(mech.at) in legal_actions(after):
        return f"Leaves {mech.fuel} FUEL. The rival can attack you there."
    if (moves := foresight.moves_to_close(after, seat)) > foresight.turns_left(after, seat):
        return "The game ends before you can close."
    if mech.fuel < foresight.fuel_to_close(after, seat):
        return "To close, you would have to refill first."
    return f"Leaves {mech.fuel} FUEL. You can close in {counted(moves, 'more move')}."


def alerts(state: State, cast: Cast) -> list[Line]:
    """A line for each side that can win by its next move, or else for the last round's leader."""
    if state.result:
        return []
    later = " next turn" * (state.phase == "fight")
    lines = [
        Line(f"{cast.names[seat]} can win at {listed(list(wins), 'or')}{later}", seat)
        for seat in SEATS
        if (wins := foresight.threats(state, seat))
    ]
    if not lines and state.round == state.components.rounds:
        lines.append(Line(f"Last round: {cast.does(leader(state), 'lead')}", leader(state)))
    return lines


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
    met = fold(
        foresight.about_to_move(state, seat),
        (ev.Moved(seat, mech.at, rival.at, 0), ev.Clashed(seat, rival.at)),
    )
    load = foresight.best_load(met)
    if (odds := foresight.load_odds(met, load)) == 1:
        return Attack(odds, ["nothing"], "nothing")
    defending = foresight.outcomes(met, Load(load))[0].step.state
    loss = foresight.outcomes(defending, Load(foresight.best_load(defending)))[0].step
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
