"""Options and Expenses, each in a line with its odds."""

from collections.abc import Iterable, Iterator
from math import prod

from tui_salvage.ai.boarding.fighting import covered_from
from tui_salvage.boarding import alarm, checks, combat, debrief, sight
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.dice import FUMBLE_STRESS, Purpose
from tui_salvage.boarding.orders import aiding, attacking, expenses, handling, hijacking, moving, working
from tui_salvage.boarding.orders.base import MOST_RETRIES, ForFriend, Order
from tui_salvage.boarding.orders.notation import parse_action
from tui_salvage.boarding.orders.options import PossibleOrder
from tui_salvage.boarding.rules import decide
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import EXIT, Cell, cell_name, distance
from tui_salvage.core.chance import BestLuck
from tui_salvage.words.boarding import names
from tui_salvage.words.boarding.names import goods_name, name_of
from tui_salvage.words.names import joined, listed, percent, sentence

RUN, SHAKEN = "a run that uses the action", "+1 Stress for a first Monster"


def order_name(state: State, order: Order) -> str:
    catalogue, verb = state.catalogue, sentence(order.verb)
    match order:
        case attacking.Throw():
            return f"Throw {goods_name(catalogue, order.weapon)} at {name_of(state, order.target)}"
        case attacking.Fire():
            gun = names.item_name(catalogue, attacking.readiest(state.figures[order.who], order.weapon))
            return f"Fire {gun} at {name_of(state, order.target)}"
        case attacking.Strike():
            return f"Hit {name_of(state, order.target)} with {names.weapon_as_used(catalogue, order.weapon)}"
        case attacking.Place():
            return f"Place {goods_name(catalogue, order.weapon)} at {cell_name(order.at)}"
        case attacking.Counters():
            return "Stop hitting back in melee" if state.figures[order.who].counters else "Hit back in melee"
        case hijacking.Steer():
            return f"Steer {name_of(state, order.android)} to {cell_name(order.at)}"
        case attacking.Lob():
            there = state.figure_at(order.at)
            aim = name_of(state, there.id) if there else cell_name(order.at)
            return f"Lob {goods_name(catalogue, order.weapon)} at {aim}"
        case attacking.Reload() | attacking.Unjam():
            return f"{verb} {goods_name(catalogue, order.weapon)}"
        case aiding.Patch(who, friend):
            return "Patch own suit" if friend == who else f"Patch {name_of(state, friend)}'s suit"
        case ForFriend():
            return f"{verb} {'self' if order.friend == order.who else name_of(state, order.friend)}"
        case working.Work():
            place = f"{state.fixtures[order.at].kind} {cell_name(order.at)}"
            return f"{verb} {place_name(state, place, order.at)}"
        case hijacking.Hijack():
            victim = "itself" if order.victim == order.android else order.victim
            return f"Turn {name_of(state, order.android)} on {victim}"
        case working.Lock():
            deed = "Unlock" if state.doors[order.door] == "locked" else "Lock"
            return f"{deed} door {cell_name(order.door)}"
        case working.Seal():
            deed = "Cut open" if state.doors[order.door] == "welded" else "Weld shut"
            return f"{deed} door {cell_name(order.door)}"
        case handling.Take():
            return f"Take {goods_name(catalogue, order.item)} from {cell_name(order.at)}"
        case handling.Drop():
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


def target_name(state: State, order: Order) -> str:
    """A word that tells an order from the others of its kind."""
    match order:
        case attacking.Attack() if order.verb != "throw":
            return order.target
        case attacking.Lob(weapon=key) | attacking.Place(weapon=key) | handling.Take(item=key):
            return goods_name(state.catalogue, key)
        case working.Work():
            return state.fixtures[order.at].kind
    return {"end": "turn", "boost": "extra move", "hijack": "android"}.get(order.verb, order.verb)


def odds_text(option: PossibleOrder) -> str:
    """The chance that an order's test is passed, retries and all; '' if there is nothing to roll."""
    return percent(option.check.odds_with(option.order.retries(option.state))) if option.check else ""


def opening(doors: Iterable[Cell]) -> list[str]:
    """A note of the doors that an order opens, if it opens any."""
    return [f"opening {listed(cells)}"] if (cells := list(map(cell_name, doors))) else []


def _breaking_away(state: State, member: Figure) -> list[str]:
    holds = [combat.hold_check(state, h).odds for h in sight.engaged_with(state, member) if sight.can_hold(h)]
    return [f"{percent(prod(1 - odds for odds in holds))} to break away"] * bool(holds)


def route_notes(state: State, member: Figure, to: Cell) -> list[str]:
    """What a member's walk to a cell risks and gains, the gravest first."""
    reach = moving.destinations(state, member)[0]
    path, is_spent = reach.path(to), state.activation_of(member.id).spent
    named = {
        "ends beside": [h.id for h in sight.threats(state) if sight.touches(state, to, h.at)],
        "wakes": [sleeper.id for sleeper in moving.woken_by(state, member, path)],
    }
    notes = [f"{what} {listed(letters)}" for what, letters in named.items() if letters]
    notes += opening(cell for cell in path if state.doors.get(cell) == "closed")
    known, walk = moving.as_known(state).hostiles, moving.strides(state, member, path)
    notes += [SHAKEN] * any(alarm.is_shaken(then, walker, h) for then, walker, _ in walk for h in known)
    notes += ["through fire"] * any(cell in state.fires for cell in path)
    notes += _breaking_away(state, member)
    notes += [RUN] * (reach.cost[to] > moving.moves_left(state, member)[0] and not is_spent)
    return [*notes, f"in cover from {listed(foes)}"] if (foes := covered_from(state, to)) else notes


def _alarm_cost(state: State, order: Order) -> str:
    """What an order adds to the alarm, from success at once to success on the last retry."""
    least = order.alarm_raised(state)
    most = least + order.retries(state) * alarm.RISES["failed try"]
    rise = f"+{least} (+{most} at worst)" if most > least else f"+{least}"
    return f"alarm {rise}" if most and alarm.swarming_breed(state) else ""


def _waking(option: PossibleOrder) -> list[str]:
    """Which known sleepers an order would wake, without an ambush."""
    ambushed = {sleeper.side for sleeper in option.order.ambushes(option.state)}
    sleepers = [sleeper.id for sleeper in alarm.known_sleepers(option.state) if sleeper.side not in ambushed]
    woken = [event.who for event in option.forecast if isinstance(event, ev.Woke) and event.who in sleepers]
    return [f"wakes {listed(sorted(woken))}"] * bool(woken)


def option_line(now: State, option: PossibleOrder) -> str:
    """An order with its odds, stakes and route, such as `Hit Brute a with Knife: 45%, d4, it hits back`."""
    order, state, member = option.order, option.state, option.state.figures[option.order.who]
    facts = ["HITS CREW" * bool(friends_in_blast(option)), odds_text(option), _alarm_cost(state, order)]
    if isinstance(order, attacking.Attack):
        facts.insert(0, "Downed" * (state.figures[order.target].fate == "downed"))
        weapon = order.as_used(state)
        modifier = checks.damage_modifier(state, member, weapon, order.focus(state))
        is_fixed = order.deals_most(state) and any(weapon.damage)
        most = combat.past_armour(weapon, state.figures[order.target], sum(weapon.damage))
        facts.append(f"{most} damage" if is_fixed else names.damage_text(weapon, modifier))
    if isinstance(order, aiding.Heal):
        facts.append(names.dice_text(aiding.HEALING_DIE, order.bonus(state)))
    if isinstance(order, attacking.Strike):
        facts.append("it hits back" * combat.will_counter(state, member, state.figures[order.target]))
    facts += _breaking_away(state, member) * isinstance(order, moving.Leave)
    facts.append("ambush" * bool(order.ambushes(state)))
    facts += _waking(option)
    if walk := option.approach:
        facts += [*route_notes(now, now.figures[order.who], walk.to), f"moving to {cell_name(walk.to)}"]
    told = ", ".join(filter(None, facts))
    return order_name(state, order) + f": {told}" * bool(told)


def _side_effects(option: PossibleOrder) -> Iterator[str]:
    """What comes of an order besides its main effect."""
    state, order = option.state, option.order
    if any(isinstance(event, ev.Alarmed) and event.cause == "gunfire" for event in option.forecast):
        yield f"The round's first shot or blast adds {alarm.RISES['gunfire']} to the alarm."
    if isinstance(order, attacking.Attack) and state.figures[order.target].fate == "downed":
        yield "A hit on the Downed tests your Morale."
    if isinstance(order, hijacking.Hijack):
        yield "The android must roll to hit. It then loses its turn, but still hits back and holds in melee."
    if order.cost == "handling":
        is_free = isinstance(order, handling.Take) and order.is_free(state)
        yield "It takes no action." if is_free else "It uses the action, and ends the move."
    if isinstance(order, working.Work) and not order.can_be_retried:
        yield "The crew has only this one try."
    if isinstance(order, working.Crack) and (rise := order.alarm_raised(state)):
        yield f"Opening it adds {rise} to the alarm, and each retry {alarm.RISES['failed try']}."
    if isinstance(order, attacking.Throw):
        yield "The weapon lands there."
    if isinstance(order, moving.Jump):
        jumper = state.figures[order.who]
        yield "It uses the action." * (distance(jumper.at, order.to) > moving.moves_left(state, jumper)[0])
        yield f"A fall costs {moving.GAP_DEPTH} HP."


def _fumble_text(state: State, order: attacking.Attack | attacking.Lob) -> str:
    weapons = state.catalogue.weapons
    weapon = weapons[order.weapon] if isinstance(order, attacking.Lob) else order.as_used(state)
    damage = combat.past_armour(weapon, state.figures[order.who], sum(weapon.damage))
    blast = f"blows up in hand{f' for {damage} damage' * any(weapon.damage)}"
    mishap = {"explode": blast, "jam": "jams", "drop": "is dropped"}.get(combat.on_a_fumble(weapon))
    return f"A fumble adds {FUMBLE_STRESS} Stress{f', and the weapon {mishap}' * bool(mishap)}."


def option_detail(option: PossibleOrder) -> str:
    """The test, and what else an order brings, in sentences."""
    order, state, weapons = option.order, option.state, option.state.catalogue.weapons
    parts = [f"{names.check_text(option.check)}."] if option.check else []
    if option.check and (retries := order.retries(state)):
        parts.append(f"Up to {retries + 1} tries, of {percent(option.check.odds)} each; a fumble ends them.")
    if order.can_be_retried and order.retries(state) < MOST_RETRIES:
        why = (
            "a hostile is in sight" if sight.threats(state) else "the alarm would be full by the round's end"
        )
        parts.append(f"No {'further ' * bool(order.retries(state))}retry, as {why}.")
    parts += _side_effects(option)
    if order.ambushes(state):
        parts.append("Hit or miss, its pack wakes stunned, and takes the highest damage this round.")
    if isinstance(order, attacking.Lob) and (caught := order.caught(moving.as_known(state))):
        parts.append(f"The blast would catch {listed([name_of(state, figure.id) for figure in caught])}.")
    if isinstance(order, attacking.Lob) and combat.can_breach(state, weapons[order.weapon]):
        harm = f"{'the air goes, and ' * state.has_air}anyone by it may be sucked out"
        parts.append(f"A miss holes the hull on a d6 of {combat.HULL_BREACH_ON} or more: {harm}.")
    if isinstance(order, attacking.Lob | attacking.Place) and "timed" in weapons[order.weapon].keywords:
        parts.append(f"It goes off in {combat.FUSE_ROUNDS} rounds, as loud as a shot: get the crew clear.")
    if isinstance(order, handling.Take | handling.Fabricate):
        key = order.into if isinstance(order, handling.Fabricate) else order.item
        parts.append(sentence(names.goods_in_full(state.catalogue, key).rstrip(".") + "."))
    if order.verb == "end" and state.wreck.tiles[state.figures[order.who].at] == EXIT:
        parts.append("Whoever stands free in an airlock when the shuttle leaves gets out.")
    is_quick = order.cost in ("free", "action") and not order.ends_activation(state)
    if is_quick and order.verb not in ("end", "leave"):
        parts.append("It takes no action.")
    if isinstance(order, attacking.Attack | attacking.Lob):
        parts.append(_fumble_text(state, order))
    return joined(*parts)


def unspent(state: State) -> str:
    """Who would lose an action if the round ended now."""
    ready = [name_of(state, member.id) for member in state.ready if not state.activation_of(member.id).spent]
    return f"{listed(ready)} could still act." if ready else ""


def friends_in_blast(option: PossibleOrder) -> list[str]:
    caught = option.order.caught(option.state) if isinstance(option.order, attacking.Lob) else []
    return [name_of(option.state, figure.id) for figure in caught if figure.is_crew]


def _victim(state: State, claim: expenses.Amendment) -> str:
    """Whom the damage roll of a claim is against, such as ` to Brute a`."""
    rolls = 0
    for event in decide(state, claim, BestLuck()).events:
        rolls += isinstance(event, ev.Rolled)
        if rolls == claim.number and isinstance(event, ev.Harmed):
            return f" to {names.name_if_seen(state, event.who)}"
    return ""


def expense_line(state: State, claim: expenses.Expense) -> str:
    """What an Expense does, without who pays."""
    match claim:
        case expenses.Amendment():
            roll = claim.roll(state)
            whose = f"{name_of(state, roll.who)}'s {names.purpose_name(roll)}"
            order = state.latest and parse_action(state.latest.action)
            if isinstance(order, hijacking.Hijack) and order.who == roll.who:
                whose += f" of {name_of(state, order.android)}"
            if claim.verb == "cancel":
                plain = roll.judged(roll.target, tame=True).outcome
                return f"{claim.title}: make {whose} a plain {plain}, not a {roll.outcome}"
            whose += _victim(state, claim) if roll.purpose == Purpose.DAMAGE else ""
            result = ", ".join(filter(None, (f"rolled {roll.total - roll.modifier}", roll.outcome)))
            deed = f"make {whose} pass" if claim.verb == "pass" else f"{claim.verb} {whose}"
            return f"{claim.title}: {deed} ({result})"
        case expenses.SickDay():
            return f"{claim.title}: take {name_of(state, claim.friend)} off, sure to live but Injured"
        case expenses.Supply():
            text = names.goods_text(state.catalogue, claim.item)
            return f"{claim.title}: {goods_name(state.catalogue, claim.item)}. {text}"
    return claim.title
