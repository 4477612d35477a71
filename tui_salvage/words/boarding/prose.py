"""A job's log in prose. It tells nothing that the crew could not know."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple, TypeGuard

from tui_salvage.boarding import alarm
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.debrief import events_not_taken_back
from tui_salvage.boarding.dice import Purpose, passed
from tui_salvage.boarding.orders.expenses import Expense
from tui_salvage.boarding.orders.notation import VERBS, parse_action
from tui_salvage.boarding.rules import Step
from tui_salvage.boarding.sight import touches, visible_hostiles
from tui_salvage.boarding.state import Roll, State, is_crew, unbox
from tui_salvage.boarding.wreck import cell_name
from tui_salvage.printable import printable
from tui_salvage.words.boarding import names
from tui_salvage.words.names import Line, Weight, counted, sentence

_MAJOR = (ev.Downed, ev.Died, ev.HullBreached, ev.Ended, ev.Injured, ev.Expensed, ev.Swarmed)
_MINOR = (ev.Stressed, ev.DoorChanged, ev.Breathed)
_UNTOLD_ROLLS = frozenset(Purpose)
"""Unless they are tests, the events that follow tell what these came to."""
_OUTCOMES = {"fumble": "a fumble!", "fail": "fails.", "pass": "passes.", "critical": "a critical!"}
_ATTACKS = {"fire": "fires at", "strike": "swings at", "counter": "hits back at", "throw": "throws at"}
_STATUSES = {"fleeing": "panics and flees", "burning": "is on fire"}
_GAITS = {"walk": "moves", "climb": "moves", "jump": "jumps"}
_EXITS = {
    "extracted": "leaves by the shuttle",
    "fled": "flees the wreck",
    "spaced": "is sucked into space",
    "sick day": "is taken off sick",
    "stranded": "is still aboard when the shuttle leaves, and counts as Downed",
    "quarantined": "stays behind in quarantine",
}
_LOSSES = {
    "dropped": "drops",
    "fumbled": "drops",
    "destroyed": "wrecks",
    "forgotten": "mislays",
    "left behind": "loses",
}
_GAINS = {"looted": "finds", "took": "takes", "made": "makes", "lent": "is lent", "supplied": "turns up with"}
_YIELDING = ("loot", "hack", "supply", "fabricate")
"""Actions whose gain lands on the floor when nobody takes it in hand."""
_WORK = {
    "terminal": "hacks",
    "vault": "opens",
    "reactor": "repairs",
    "breach": "welds",
    "hulk": "strips",
    "strongbox": "cracks",
}


def is_witnessed(event: ev.Event, before: State, after: State) -> bool:
    """Whether the crew can tell. Of a hostile out of sight, it notices only an attack on itself."""
    who = event.roll.who if isinstance(event, ev.Rolled) else getattr(event, "who", "")
    if who not in after.figures or after.figures[who].is_crew or who not in before.figures:
        return True
    if isinstance(event, ev.Attacked) and event.target and after.figures[event.target].is_crew:
        return True
    return any(hostile.id == who for state in (before, after) for hostile in visible_hostiles(state))


def tell(event: ev.Event, before: State, after: State) -> list[Line]:
    """The log's lines for one event. A line's seat is 0 for the crew and 1 for the hostiles."""
    if isinstance(event, ev.RoundBegan):
        return [Line(f"Round {event.round}", weight="heading")]
    text = _sentence(event, before, after) if is_witnessed(event, before, after) else _sound(event, before)
    if not text:
        return []
    who = event.roll.who if isinstance(event, ev.Rolled) else getattr(event, "who", None)
    is_mere_roll = isinstance(event, ev.Rolled) and event.roll.outcome is None
    is_minor = isinstance(event, _MINOR) or _is_walking(event) or is_mere_roll
    weight: Weight = "major" if isinstance(event, _MAJOR) else "minor" if is_minor else "plain"
    return [Line(text, None if who is None else 0 if is_crew(who) or who == "crew" else 1, weight)]


def tell_each(state: State, events: Sequence[ev.Event]) -> Iterator[tuple[ev.Event, State, list[Line]]]:
    """Each event, the state after it, and its lines. A walk or an attack is told once, as it ends."""
    states = list(accumulate(events, lambda before, event: event.apply(before), initial=state))
    attacks = _tell_attacks(events, states)
    for number, event in enumerate(events):
        (before, after), soon = states[number : number + 2], events[number : number + 2]
        if number in attacks:
            yield event, after, attacks[number]
        else:
            walks = (later.who for later in events[number + 1 :] if _is_walking(later))
            walks_on = _is_walking(event) and event.who in walks
            is_stranded = isinstance(event, ev.Downed) and ev.Left(event.who, "stranded") in soon
            yield event, after, [] if walks_on or is_stranded else tell(event, before, after)


def _tell_attacks(events: Sequence[ev.Event], states: Sequence[State]) -> dict[int, list[Line]]:
    """The lines of every event that is part of an attack, by its number. One event has the attack's line."""
    told: dict[int, list[Line]] = {}
    last = 0
    for start, test, harms in attacks_in(events):
        witnessed = {
            n: events[n] for n in (start, test, *harms) if is_witnessed(events[n], *states[n : n + 2])
        }
        if start not in witnessed:
            continue
        (opening,) = tell(events[start], *states[start : start + 2])
        text = _attack_text(states[start], opening.text, list(witnessed.values()))
        told |= {number: [] for number in witnessed if number not in told}
        # A counter-attack is rolled with the blow that it answers, so it is told before anyone falls.
        last = max(last, test, *harms[: getattr(events[start], "how", "") != "counter"])
        told.setdefault(last, []).append(Line(text, opening.seat))
    return told


def _attack_text(state: State, opening: str, parts: Sequence[ev.Event]) -> str:
    """An attack in one line, such as `Juno fires at Scavenger a: 14+3 v 12, hit for 4 HP.`"""
    target, result = None, ""
    for part in parts:
        match part:
            case ev.Attacked():
                target = part.target
            case ev.Rolled(roll):
                result = f"{_faces(roll)} v {roll.target}, {outcome_word(roll)}"
            case ev.Harmed(who, hp, _, absorbed) if who == target:
                harm = f" for {hp} past armour" if absorbed else f" for {hp} HP"
                result = (result or "hit") + (harm if hp else ", armour holds")
            case ev.Harmed():
                result += "; " * bool(result) + _sentence(part, state, state).removesuffix(".")
    return f"{opening.removesuffix('.')}: {result}." if result else opening


def _is_walking(event: ev.Event) -> TypeGuard[ev.Stepped]:
    return isinstance(event, ev.Stepped) and event.how in ("walk", "climb")


def tell_events(state: State, events: Sequence[ev.Event]) -> Iterator[Line]:
    return (line for _, _, lines in tell_each(state, events) for line in lines)


def tell_job(steps: Sequence[Step]) -> Iterator[Line]:
    """The whole log. Whatever was taken back is minor, so that no digest shows it."""
    state = unbox(steps[0].state.catalogue)
    for step, later in zip_longest(steps, steps[1:]):
        is_void = later and isinstance(later.events[0], ev.TakenBack)
        yield from (
            Line(line.text, line.seat, "minor") if is_void else line
            for line in tell_events(state, step.events)
        )
        state = step.state


def _faces(roll: Roll) -> str:
    faces = ("/" if roll.sides == 20 else "+").join(map(str, roll.faces))
    return faces + f"{roll.modifier:+}" * bool(roll.modifier)


def roll_text(state: State, roll: Roll) -> str:
    """A roll in words, such as `Juno, hack: 14+3 against 12, passes.`"""
    told = f"{names.name_of(state, roll.who)}, {names.purpose_name(roll)}: {_faces(roll)}"
    if roll.outcome is None:
        return f"{told} on {len(roll.faces)}d{roll.sides}.".replace(" 1d", " d")
    return f"{told} against {roll.target}, {_OUTCOMES[roll.outcome]}"


def outcome_word(roll: Roll) -> str:
    words = {"pass": "hit", "fail": "miss"} if roll.purpose in ATTACK_ROLLS else {}
    return words.get(str(roll.outcome), str(roll.outcome))


def _sound(event: ev.Event, before: State) -> str:
    """What the crew hears of a hostile that is out of sight. A pack is heard waking once."""
    if isinstance(event, ev.Woke) and not (sleeper := before.figures[event.who]).is_latecomer:
        is_first = not any(hostile.is_alert and hostile.side == sleeper.side for hostile in before.hostiles)
        return "A hostile wakes, out of sight." * is_first
    return "Something howls." * isinstance(event, ev.Howled)


def _latest_verb(state: State) -> str:
    return parse_action(state.latest.action).verb if state.latest else ""


def _sentence(event: ev.Event, before: State, after: State) -> str:
    who = names.name_of(after, event.who) if hasattr(event, "who") else ""
    catalogue = after.catalogue
    match event:
        case ev.Rolled(roll) if roll.purpose == Purpose.INITIATIVE:  # Only saves of earlier rules have it.
            rolls = after.latest.rolls if after.latest else ()
            totals = [each.total for each in rolls if each.purpose == roll.purpose]
            is_early = len(totals) == 2 and totals[0] < totals[1]
            return "Initiative {} to {}: a hostile acts early.".format(*totals) if is_early else ""
        case ev.Rolled(roll, kept=False) if roll.outcome or roll.purpose not in _UNTOLD_ROLLS:
            return roll_text(after, roll)
        case ev.TakenBack():
            return "The last action is taken back."
        case ev.Expensed(_, expense, debt):
            claim = VERBS[expense]
            assert issubclass(claim, Expense)
            return f"{who} claims {claim.title}: +{debt}cr debt."
        case ev.Alarmed(by, cause) if cause != "time":
            return f"Alarm +{by} ({cause}): {alarm.level(after)} of {alarm.FULL}."
        case ev.Swarmed(role, count):
            swarm = counted(count, printable(catalogue.hostiles[role].name))
            return f"The alarm goes off, and brings {swarm} out of the vents!"
        case ev.Tracked(it) if (now := names.shield(after.figures[it])) != names.shield(before.figures[it]):
            return now and f"{who} turns its shield to face {now}."
        case ev.Howled():
            return f"{who} howls."
        case ev.ChoseCounters(_, counters):
            return f"{who} will {'' if counters else 'not '}hit back in melee."
        case ev.Healed(_, hp):
            return f"First aid gives {who} {hp} HP."
        case ev.Ended(success):
            return "The job is done." if success else "The job has failed."
        case ev.Stepped(_, to, how):
            return f"{who} {_GAITS.get(how, f'is {how}')} to {cell_name(to)}."
        case ev.DoorChanged(at, door):
            is_a_secret = door == "open" and not any(m.is_up and touches(after, m.at, at) for m in after.crew)
            left = "unlocked" if door == "closed" else door
            return "" if is_a_secret else f"The door at {cell_name(at)} is {left}."
        case ev.Held(_, by):
            return sentence(f"{names.name_if_seen(after, by)} stops {who} from getting away.")
        case ev.Gripped(_, str(friend)):
            return f"{who} takes hold of {names.name_of(after, friend)}."
        case ev.Gripped():
            return f"{who} lets go."
        case ev.Left(_, way):
            return f"{who} {_EXITS[way]}."
        case ev.Spotted(_, hostile):
            return f"{who} spots {names.name_of(after, hostile)}!"
        case ev.Woke(sleeper, sighting):
            is_disturbed = any(hostile.at == sighting for hostile in after.hostiles if hostile.is_up)
            deed = "is alerted" if after.figures[sleeper].effects["patrols"] else "wakes"
            return f"{who} {deed}{', disturbed by another hostile' * is_disturbed}."
        case ev.Attacked(_, how, weapon, at, target):
            if target is None:
                return f"{who} lobs a {names.goods_name(catalogue, weapon)} at {cell_name(at)}."
            victim = "itself" if target == event.who else names.name_if_seen(after, target)
            return f"{who} {_ATTACKS[how]} {victim}."
        case ev.Hijacked(_, android):
            return f"{who} takes over {names.name_of(after, android)}."
        case ev.Harmed(_, hp, cause, absorbed):
            why = "" if cause in catalogue.weapons else f" ({printable(cause)})"
            armour = f"; armour stops {absorbed}" * bool(absorbed)
            return f"{who} loses {hp} HP{why}{armour}." if hp else f"{who}'s armour holds."
        case ev.Downed():
            return f"{who} is Downed" + (", suffocating." if event.suffocated else ".")
        case ev.Died():
            return f"{who} is dead."
        case ev.Revived(_, hp, ashore):
            return f"{who} {'pulls through' if ashore else 'gets up'} with {hp} HP."
        case ev.Stressed(_, by, cause):
            return f"{who}: +{by} Stress ({cause.replace('monster', 'first sight of a Monster')})."
        case ev.Afflicted(_, status):
            return f"{who} {_STATUSES.get(status, f'is {status}')}."
        case ev.Relieved(_, status):
            return f"{who} {'loses a turn, stunned' if status == 'stunned' else f'is no longer {status}'}."
        case ev.Injured(_, injury):
            return printable(f"{who}: {catalogue.injuries[injury].name}. {catalogue.injuries[injury].text}")
        case ev.Recovered(_, injury):
            return f"{who} recovers from an Injury: {printable(catalogue.injuries[injury].name)}."
        case ev.Learned(_, skill):
            return f"{who} learns {printable(catalogue.skills[skill].name)}."
        case ev.SuitBreached():
            return f"{who}'s suit is breached."
        case ev.SuitSealed(_, by_itself):
            return f"{who}'s suit {'seals itself' if by_itself else 'is sealed'}."
        case ev.Breathed(_, oxygen, why):
            return f"{who} has {oxygen} oxygen ({why})."
        case ev.HullBreached(at):
            return f"The hull tears open at {cell_name(at)}. There is no air!"
        case ev.FireOut(at):
            return f"The fire at {cell_name(at)} is out."
        case ev.Smoked():
            return "Smoke billows out."
        case ev.ChargeSet(charge):
            return f"A charge at {cell_name(charge.at)} will blow in round {charge.round}."
        case ev.Detonated(charge):
            return f"The charge at {cell_name(charge.at)} blows."
        case ev.Gained(_, item, how):
            return f"{who} {_GAINS[how]} the {names.goods_name(catalogue, item.key)}."
        case ev.Lost(_, item, how) if how in _LOSSES:
            return f"{who} {_LOSSES[how]} the {names.goods_name(catalogue, item.key)}."
        case ev.Landed(item, at) if item.found and _latest_verb(before) in _YIELDING:
            return f"The {names.goods_name(catalogue, item.key)} lies at {cell_name(at)}."
        case ev.Changed(_, _, now, how) if how != "used":
            return f"{who}'s {names.goods_name(catalogue, now.key)} is {how}."
        case ev.Found(_, find):
            return f"{who} gets {'the ' * find.startswith('part:')}{names.find_name(find)}."
        case ev.Worked(_, at, success):
            kind = after.fixtures[at].kind
            if not success:
                return sentence(f"the {kind} gives up nothing.")
            return f"{who} {_WORK[kind]} the {kind}." if kind in _WORK else ""
        case ev.Diagnosed(_, _, 0):
            return "The hulk can be stripped quickly."
        case ev.Diagnosed(_, _, margin):
            return f"The hulk will be {margin} harder to strip."
    return ""


ATTACK_ROLLS = (Purpose.FIRE, Purpose.STRIKE, Purpose.COUNTER, Purpose.THROW)


class Attack(NamedTuple):
    """Where an attack, its test and its harms stand in a list of events, so that one line can tell them."""

    start: int
    test: int
    harms: Sequence[int]


def attacks_in(events: Sequence[ev.Event]) -> Iterator[Attack]:
    starts = [(number, event) for number, event in enumerate(events) if isinstance(event, ev.Attacked)]
    for start, attack in starts:
        # A blow lands only after the counter-attack has been rolled.
        end = next((n for n, later in starts if n > start and later.how != "counter"), len(events))
        rest = list(enumerate(events[start:end], start))
        tests = [number for number, event in rest if _is_test_of(attack, event)]
        if tests:
            yield Attack(start, tests[0], [number for number, event in rest if _is_harm_of(attack, event)])


def marksmanship(steps: Sequence[Step], who: str) -> str:
    """How a figure's attacks went, such as `Hit with 2 of 5 attacks.`"""
    rolls = [event.roll for event in events_not_taken_back(steps) if isinstance(event, ev.Rolled)]
    hits = [passed(r.outcome) for r in rolls if r.who == who and r.purpose in ATTACK_ROLLS and r.outcome]
    return f"Hit with {sum(hits)} of {counted(len(hits), 'attack')}." if hits else "Made no attack."


def _is_test_of(attack: ev.Attacked, event: ev.Event) -> bool:
    roll = event.roll if isinstance(event, ev.Rolled) else None
    return bool(roll and roll.who == attack.who and roll.purpose in ATTACK_ROLLS)


def _is_harm_of(attack: ev.Attacked, event: ev.Event) -> bool:
    if not (isinstance(event, ev.Harmed) and event.cause == attack.weapon):
        return False
    return event.who == attack.target or attack.how in ("fire", "throw")
