"""Options and Expenses, each in a line with its odds."""

import re

from tui_salvage.boarding import alarm, checks, combat, debrief, hostiles
from tui_salvage.boarding.orders import aiding, attacking, expenses, handling, hijacking, moving, working
from tui_salvage.boarding.orders.base import ForFriend, Order
from tui_salvage.boarding.orders.options import PossibleOrder
from tui_salvage.boarding.state import State
from tui_salvage.boarding.wreck import Cell, cell_name
from tui_salvage.words.boarding.names import (
    check_text,
    damage_text,
    dice_text,
    goods_name,
    goods_text,
    name_of,
    purpose_name,
    weapon_as_used,
)
from tui_salvage.words.names import brief, listed, percent, sentence

_IN_BRIEF = {"cover": "cover", "darkness": "dark", "into melee": "melee", "shield": "shield"}


def order_name(state: State, order: Order) -> str:
    catalogue, verb = state.catalogue, sentence(order.verb)
    match order:
        case attacking.Throw():
            return f"Throw {goods_name(catalogue, order.weapon)} at {name_of(state, order.target)}"
        case attacking.Fire() if len(order.suits(state, state.figures[order.who])) > 1:
            return f"{brief(goods_name(catalogue, order.weapon), 9)} at {name_of(state, order.target)}"
        case attacking.Fire():
            return f"Fire at {name_of(state, order.target)}"
        case attacking.Strike():
            weapon = brief(weapon_as_used(catalogue, order.weapon), 9)
            return f"Hit {name_of(state, order.target)} with {weapon}"
        case attacking.Place():
            return f"Place {goods_name(catalogue, order.weapon)} at {cell_name(order.at)}"
        case attacking.Counters():
            return "Stop hitting back in melee" if state.figures[order.who].counters else "Hit back in melee"
        case hijacking.Steer():
            return f"Steer {name_of(state, order.android)} to {cell_name(order.at)}"
        case attacking.Lob():
            there = state.figure_at(order.at)
            aim = name_of(state, there.id) if there else cell_name(order.at)
            return f"{goods_name(catalogue, order.weapon)} at {aim}"
        case attacking.Reload() | attacking.Unjam():
            return f"{verb} {goods_name(catalogue, order.weapon)}"
        case aiding.Patch(who, friend):
            return "Patch own suit" if friend == who else f"Patch {name_of(state, friend)}'s suit"
        case ForFriend():
            return f"{verb} {'self' if order.friend == order.who else name_of(state, order.friend)}"
        case working.Work():
            place = f"{state.fixtures[order.at].kind} {cell_name(order.at)}"
            return f"{verb} {place_name(state, place, order.at)}"
        case hijacking.Hijack(_, android, victim) if victim == android and not hostiles.gun_of(
            state, state.figures[android]
        ):
            return f"Halt {name_of(state, android)} for its turn"
        case hijacking.Hijack():
            victim = "itself" if order.victim == order.android else order.victim
            return f"Turn {name_of(state, order.android)} on {victim}"
        case working.Lock():
            deed = "Unlock" if state.doors[order.door] == "locked" else "Lock"
            return f"{deed} door {cell_name(order.door)}"
        case working.Seal():
            deed = "Cut open" if state.doors[order.door] == "welded" else "Weld shut"
            return f"{deed} door {cell_name(order.door)}"
        case handling.Take() | handling.Drop():
            return f"{verb} {goods_name(catalogue, order.item)}"
        case handling.Fabricate():
            return f"Make {goods_name(catalogue, order.into)} of {goods_name(catalogue, order.item)}"
        case moving.Jump() | moving.Walk():
            return f"{verb} to {cell_name(order.to)}"
        case aiding.Foam():
            return f"Put out fire {cell_name(order.at)}"
    return {
        "boost": "Extra move for 1 oxygen",
        "leave": "Leave by the shuttle",
        "end": "End this turn",
        "release": "Let go",
    }[order.verb]


def aim_name(state: State, order: Order) -> str:
    """The name of an order that has yet to be aimed."""
    if isinstance(order, hijacking.Steer):
        return f"Steer {name_of(state, order.android)} to a cell"
    assert isinstance(order, attacking.Lob | attacking.Place)
    return f"{sentence(order.verb)} {goods_name(state.catalogue, order.weapon)} at a cell"


def place_name(state: State, name: str, at: Cell) -> str:
    """A place's name. A strongbox goes by what it holds."""
    credits = sum(map(debrief.credits_in, state.fixtures[at].prizes)) if at in state.fixtures else 0
    return f"{credits}cr box {cell_name(at)}" if credits else name


def option_gist(option: PossibleOrder) -> str:
    """An order's odds and stakes, such as `45%, d8, cover`; '' if there is nothing to roll."""
    order, state, check = option.order, option.state, option.check
    facts = [percent(check.odds)] if check else []
    if isinstance(order, attacking.Attack):
        weapon = order.as_used(state)
        modifier = checks.damage_modifier(state, state.figures[order.who], weapon, order.focus(state))
        facts.append(damage_text(weapon, modifier))
    if isinstance(order, aiding.Heal):
        facts.append(dice_text(aiding.HEALING_DIE, order.bonus(state)))
    if isinstance(order, working.Crack) and order.is_noisy(state) and alarm.swarming_breed(state):
        facts.append(f"alarm +{alarm.RISES['strongbox']}")
    if isinstance(order, attacking.Strike) and combat.will_counter(
        state, state.figures[order.who], state.figures[order.target]
    ):
        facts.append("it hits back")
    if friends_in_blast(option):
        facts.insert(0, "HITS CREW")
    facts += [_IN_BRIEF[why] for why, _ in (check.modifiers if check else ()) if why in _IN_BRIEF]
    return ", ".join(facts)


def option_line(option: PossibleOrder) -> str:
    gist = option_gist(option)
    return order_name(option.state, option.order) + f": {gist}" * bool(gist)


def by_letter(line: str) -> str:
    """An option's line in fewer words, its hostile named by letter alone, to leave room for the odds."""
    line = re.sub(r" [A-Z][a-z]+( [a-z](:| with| on))", r"\1", line)
    return line.replace(" with ", ", ").replace("it hits back", "hits back")


def option_detail(option: PossibleOrder) -> str:
    """The approach, the weapon and the test, in sentences."""
    order, state = option.order, option.state
    parts = [f"Moves to {cell_name(option.approach.to)} first."] if option.approach else []
    if isinstance(order, attacking.Attack):
        parts.append(f"{goods_name(state.catalogue, order.weapon)}:")
    if option.check:
        parts.append(f"{check_text(option.check)}.")
    if order.keeps_trying(state):
        cost = f", for alarm +{alarm.RISES['failed try']}" * bool(alarm.swarming_breed(state))
        parts.append(f"A failure is tried again at once{cost}.")
    if friends := friends_in_blast(option):
        parts.append(f"The blast would catch {listed(friends)}.")
    if isinstance(order, attacking.Lob | attacking.Place) and _is_timed(state, order.weapon):
        parts.append(f"It goes off in {combat.FUSE_ROUNDS} rounds: get the crew clear.")
    if isinstance(order, handling.Take | handling.Fabricate):
        key = order.into if isinstance(order, handling.Fabricate) else order.item
        parts.append(sentence(goods_text(state.catalogue, key).rstrip(".") + "."))
    if not order.ends_activation(state) and order.verb != "end" and order.cost in ("free", "action"):
        parts.append("It takes no action.")
    return " ".join(parts)


def _is_timed(state: State, weapon: str) -> bool:
    return "timed" in state.catalogue.weapons[weapon].keywords


def friends_in_blast(option: PossibleOrder) -> list[str]:
    order, state = option.order, option.state
    if not isinstance(order, attacking.Lob):
        return []
    weapon = state.catalogue.weapons[order.weapon]
    # Smoke harms nobody, and there is time to walk away from a charge.
    area = [] if {"smoke", "timed"} & set(weapon.keywords) else combat.blast_area(state, order.at, weapon)
    return [name_of(state, member.id) for member in state.crew if member.at in area and member.fate != "dead"]


def expense_line(state: State, claim: expenses.Expense) -> str:
    """What an Expense does, without who pays."""
    match claim:
        case expenses.Amendment():
            roll = claim.roll(state)
            whose = f"{name_of(state, roll.who)}'s {purpose_name(roll)}"
            result = ", ".join(filter(None, (f"rolled {roll.total - roll.modifier}", roll.outcome)))
            return f"{claim.title}: {claim.verb} {whose} ({result})"
        case expenses.SickDay():
            return f"{claim.title}: take {name_of(state, claim.friend)} off, sure to live"
        case expenses.Supply():
            gift = f"{goods_name(state.catalogue, claim.item)}. {goods_text(state.catalogue, claim.item)}"
            return f"{claim.title}: {gift}"
    return claim.title
