"""A campaign's log in prose, and some steps of it sorted for a report."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, groupby, takewhile
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from tui_salvage.campaign import events as ev
from tui_salvage.campaign.contracts import CORES
from tui_salvage.campaign.mecha import LOCATIONS, MOST_OFFLINE
from tui_salvage.campaign.rules import Step
from tui_salvage.campaign.settlement import MOST_GRADES
from tui_salvage.campaign.state import State, Work
from tui_salvage.campaign.turn import STRIKES
from tui_salvage.core.step import fold
from tui_salvage.printable import printable
from tui_salvage.words.campaign import names, story
from tui_salvage.words.match.names import mob_name
from tui_salvage.words.names import Line, counted, listed, sentence

_MAJOR = (ev.Concluded, ev.GainedCore, ev.Struck, ev.Departed, ev.Ended)
_STRIKES = {
    "minimum": "cannot pay the minimum",
    "healing": "cannot pay for healing",
    "incident": "is written up",
}
_STOCKING = {
    "issued": "The stores hold",
    "banked": "Banked scrap gives",
    "found": "The crew brings back",
    "bought": "Bought",
    "sold": "Sold",
    "used": "The repair uses",
    "gained": "The stores gain",
    "given": "The stores give up",
}


def tell_campaign(steps: Sequence[Step]) -> Iterator[Line]:
    state = State(steps[0].state.box)
    yield Line(f"{names.TITLE}, on {state.box.terms.difficulty}", weight="heading")
    for step in steps:
        yield from tell_step(state, step)
        state = step.state


def tell_step(state: State, step: Step) -> list[Line]:
    """The log's lines for one step."""
    return [line for _, line in tell_events(state, step)]


def tell_events(state: State, step: Step) -> list[tuple[ev.Event, Line]]:
    """Each line with its first event. What an action cost is told after it, though it was paid first."""
    price = list(takewhile(lambda event: isinstance(event, ev.Spent | ev.Borrowed), step.events))
    lines: list[Line] = []
    subjects: list[ev.Event] = []
    criticals = count(1)
    for _, run in groupby(step.events[len(price) :], key=_kin):
        events, before = list(run), state
        event, state = events[0], fold(state, events)
        if len(events) > 1 and isinstance(event, ev.Changed):
            lines.append(Line(_together(events, state)))
        elif isinstance(event, ev.Earned) and event.source == "sale" and lines:
            lines[-1] = Line(f"{lines[-1].text.removesuffix('.')} for {event.amount}cr.")
        elif isinstance(event, ev.Broke | ev.WentOffline | ev.Glanced):
            lines.append(Line(critical(state, event, next(criticals)), weight="major"))
        elif text := _sentence(events, before, state):
            is_heading, is_major = isinstance(event, ev.Signed), isinstance(event, _MAJOR)
            lines.append(Line(text, weight="heading" if is_heading else "major" if is_major else "plain"))
        if isinstance(event, ev.Concluded) and _is_forfeit_waived(state, step):
            lines[-1] = replace(lines[-1], text=f"{lines[-1].text} The enemies beaten waive the forfeit.")
        if len(lines) > len(subjects):
            subjects.append(event)
    if price and lines:
        is_berthing = isinstance(price[0], ev.Spent | ev.Borrowed) and price[0].on == "berthing"
        cost = f"{'Berthing meanwhile' if is_berthing else 'That'} is {_shares(state, price)}."
        at = 0 if isinstance(subjects[0], ev.Stocked) else -1  # A repair's price is that of its salvage.
        lines[at] = replace(lines[at], text=f"{lines[at].text} {cost}")
    return list(zip(subjects, lines, strict=True))


def _is_forfeit_waived(state: State, step: Step) -> bool:
    is_fined = any(getattr(event, "on", "") == "forfeit" for event in step.events)
    return bool(state.box.terms.forfeit) and not (state.engagements[-1].won or is_fined)


def _kin(event: ev.Event) -> object:
    """A key for grouping events. Neighbours of the same kin share a sentence."""
    if isinstance(event, ev.Spent | ev.Borrowed):
        return event.on
    if isinstance(event, ev.Stocked):
        return ev.Stocked, event.how
    if isinstance(event, ev.Changed) and event.how in ("stressed", "reloaded"):
        return ev.Changed, event.how
    return type(event) if isinstance(event, ev.Earned | ev.Repaid | ev.Billed) else id(event)


def _together(events: Sequence[ev.Event], after: State) -> str:
    """A reload or a change of Stress, for several members at once."""
    if any(isinstance(event, ev.Changed) and event.how == "reloaded" for event in events):
        return "The crew reloads."
    now = [
        f"{names.member(after, e.who)} {e.sheet.stress} of {after.profile(e.who).stress_limit}"
        for e in events
        if isinstance(e, ev.Changed)
    ]
    return f"Stress is now: {', '.join(now)}."


def _shares(state: State, events: Sequence[ev.Event]) -> str:
    def share(event: ev.Spent | ev.Borrowed) -> str:
        source = (
            f"on {names.member(state, event.who)}'s debt" if isinstance(event, ev.Borrowed) else "in cash"
        )
        return f"{event.amount}cr {source}"

    return listed([share(event) for event in events if isinstance(event, ev.Spent | ev.Borrowed)])


def _sentence(events: list[ev.Event], before: State, after: State) -> str:
    match event := events[0]:
        case ev.Spent() | ev.Borrowed():
            return "" if event.on == "lien" else f"{sentence(event.on)}: {_shares(after, events)}."
        case ev.Billed(amount) if amount > 0:
            fees = [f"{each.amount}cr {each.on}" for each in events if isinstance(each, ev.Billed)]
            return f"Billed: {listed(fees)}."
        case ev.Earned():
            sums = [f"{each.amount}cr {each.source}" for each in events if isinstance(each, ev.Earned)]
            return f"Pay: {listed(sums)}."
        case ev.Repaid():
            paid = [each for each in events if isinstance(each, ev.Repaid)]
            clear = after.seated
            sums = [
                f"{names.member(after, each.who)} {each.amount}cr" + " (debt-free)" * (each.who in clear)
                for each in paid
            ]
            return f"{'Minimums paid' if before.phase == 'payday' else 'Repaid'}: {listed(sums)}."
        case ev.Stocked():
            units = {each.salvage: abs(each.units) for each in events if isinstance(each, ev.Stocked)}
            return f"{_STOCKING[event.how]} {names.salvage_text(units)} salvage."
    return (
        _of_contracts(event, before, after)
        or _of_the_crew(event, before, after)
        or _of_the_mecha(event, before, after)
    )


def _of_contracts(event: ev.Event, before: State, after: State) -> str:
    match event:
        case ev.Signed(engagement):
            name = names.contract_name(after, engagement.posting)
            return f"Contract {after.turnaround}, {names.date(after.hour)}: {name}"
        case ev.Concluded():
            engagement = after.engagements[-1]
            return f"{names.contract_name(after, engagement.posting)}: {names.result_name(engagement)}."
        case ev.MetRival():
            return f"The crew's rival is {names.rival_name(after)}."
        case ev.RivalRefitted(mods):
            change = f"{counted(abs(mods), 'mod')} {'more' if mods > 0 else 'fewer'}"
            return f"{names.rival_name(after)} will bring {change} to the next match."
        case ev.Answered(number, passed):
            option = after.incident.options[number - 1]
            says = option.upshots[0 if passed else -1].says
            return names.told(after, f"{option.label}. {says}")
        case ev.Passed(hours, "tow" | "inquest" | "incident" as cause):
            return f"{'That' if cause == 'incident' else f'The {cause}'} takes {names.duration(hours)}."
        case ev.Arose():
            return f"Incident: {names.told(after, after.incident.title)}."
        case ev.Passed(hours) if before.phase == "dock":
            return f"The crew waits {names.duration(hours)}, until {names.date(after.hour)}."
        case ev.GainedCore():
            return f"Launch core {len(after.cores)} of {CORES} is yours. Its lien follows the minimums."
        case ev.LienCalled():
            return f"The core's lien adds {after.box.terms.lien}cr to each member's debt."
        case ev.Experienced(xp) if xp > 0:
            return f"The crew gains {xp} XP, and has {after.xp}."
        case ev.Ended():
            return f"{story.ending(after)[0]}."
    return ""


def _of_the_crew(event: ev.Event, before: State, after: State) -> str:
    name = names.member(after, event.who) if hasattr(event, "who") else ""
    match event:
        case ev.Joined(_, sheet):
            return f"{name}, the {names.role_name(after, sheet.role)}, joins the crew."
        case ev.WrittenOff(who, amount) if before.phase != "muster" and who in before.crew:
            return f"{name} is rid of {amount}cr of debt."
        case ev.Changed():
            return _change(event, before, after)
        case ev.Looted(_, goods):
            return f"{name} brings back {listed([names.goods_name(after, key) for key in goods])}."
        case ev.Chosen(_, "payer"):
            return f"{name} is now the payer."
        case ev.Chosen():
            return f"{name} is now the pilot."
        case ev.Struck(who, for_unpaid):
            return f"{name} {_STRIKES[for_unpaid]}: Strike {after.berths[who].strikes} of {STRIKES}."
        case ev.StrikeLifted():
            return f"One of {name}'s Strikes is lifted."
        case ev.Departed(_, how):
            return f"{name} is dead." if how == "dead" else f"{name} is Reclaimed, with all their gear."
    return ""


def _change(event: ev.Changed, before: State, after: State) -> str:
    who, sheet, what = event.who, event.sheet, event.what
    name, numbers, was = names.member(after, who), after.profile(who), before.berths[who].sheet
    match event.how:
        case "returned" | "hurt":
            new = [names.injury_name(after, key) for key in sheet.injuries if key not in was.injuries]
            is_hurt = sheet.hp > 0 and (new or sheet.hp < was.hp)
            harm = listed([f"{sheet.hp} of {numbers.max_hp} HP", *new])
            verb = "comes back" if event.how == "returned" else "is left"
            gone = Counter(item.key for item in was.gear) - Counter(item.key for item in sheet.gear)
            lacks = listed([names.goods_name(after, key) for key in gone if sheet.hp > 0])
            lacking = f"without the {lacks} (used, lost or with a friend)"
            changes = [f"with {harm}"] * bool(is_hurt) + [lacking] * bool(lacks)
            return f"{name} {verb} {', and '.join(changes)}." * bool(changes)
        case "stressed":
            gain = sheet.stress - was.stress
            change = f"takes {gain}" if gain > 0 else f"sheds {-gain}"
            return f"{name} {change} Stress, and has {sheet.stress} of {numbers.stress_limit}."
        case "healed":
            return f"{name} is healed to {sheet.hp} HP."
        case "treated":
            return f"{name} is rid of {names.injury_name(after, what)}."
        case "calmed":
            return f"{name} is rid of all Stress."
        case "trained":
            return f"{name} gains +1 {printable(what)}."
        case "learned":
            return f"{name} learns {names.skill_name(after, what)}."
        case "reloaded":
            return f"{name} reloads."
    verbs = {
        "bought": "buys",
        "sold": "sells",
        "gave": "hands over",
        "received": "takes",
        "surrendered": "gives up",
    }
    return f"{name} {verbs[event.how]} the {names.goods_name(after, what)}."


def _of_the_mecha(event: ev.Event, before: State, after: State) -> str:
    match event:
        case ev.Worn():
            return worn(before, event)
        case ev.MovedMod(mod, how):
            ways = {"found": "taken from a hulk", "won": f"won from {names.rival_name(after)}"}
            return f"{names.mod_name(after, mod)} is {ways.get(how, how)}."
        case ev.Regraded(gauge, wear):
            return f"{sentence(gauge)} is now at grade {wear.grade}{names.penalty_text(gauge, wear)}."
        case ev.FoundSpare(location):
            return f"A spare part is taken from a hulk: {LOCATIONS[location].name}."
        case ev.UsedSpare():
            return "The repair uses the spare part."
        case ev.Tested(who, purpose, faces, modifier, target, passed):
            roll = "+".join(map(str, faces)) + f"{modifier:+}" * bool(modifier)
            verdict = "passes" if passed else "fails"
            return f"{names.member(after, who)}'s {printable(purpose)} {verdict}: {roll} against {target}."
        case ev.Examined(mod, fault) if fault.diagnosed != before.mecha.faults.get(mod, fault).diagnosed:
            target = fault.difficulty + fault.margin
            return f"To mend {names.mod_name(after, mod)}, the difficulty is {target}."
        case ev.Queued(work):
            what, when = names.work_name(after, work), names.date(work.ready_at)
            failure = f"The attempt on {what} holds the bench until {when}."
            return f"{what} will be ready on {when}." if work.succeeds else failure
        case ev.Finished(work):
            return _finished(after, work, was_queued=work in before.bench)
        case ev.Abandoned(work):
            return f"Work on {names.work_name(after, work)} is abandoned."
    return ""


def _finished(state: State, work: Work, was_queued: bool) -> str:
    if not work.succeeds:
        return "" if was_queued else f"{names.work_name(state, work)} stays broken."
    return f"{names.work_name(state, work)}: {'upgraded' if work.hull == 'frame' else 'repaired'}."


_CAUSES = {
    "wound": "a mob",
    "clash": "losing a clash",
    "strike": "a raid on your base",
    "ran dry": "running dry",
    "collapse": "a collapse",
    "conceded": "conceding",
    "moves": "FUEL spent on moves",
}


def _cause(state: State, knock: ev.Knock) -> str:
    if knock.mob:
        return f"the {mob_name(state.box.components, knock.mob)}"
    return _CAUSES[knock.cause]


def _points_by_cause(state: State, knocks: Sequence[ev.Knock]) -> list[str]:
    """The points from each cause, such as `2 from the Rust Mite (rounds 5, 11)`."""
    by_cause: dict[str, list[ev.Knock]] = {}
    for knock in knocks:
        by_cause.setdefault(_cause(state, knock), []).append(knock)
    shares = []
    for cause, alike in by_cause.items():
        rounds = list(dict.fromkeys(str(knock.round) for knock in alike if knock.cause != "moves"))
        when = f" (round{'s' * (len(rounds) > 1)} {', '.join(rounds)})" * bool(rounds)
        shares.append(f"{sum(knock.points for knock in alike)} from {cause}{when}")
    return shares


def worn(before: State, event: ev.Worn) -> str:
    terms, was, now = before.box.terms, before.mecha.wear(event.gauge), event.wear
    divisor = terms.divisor(event.gauge)
    if not event.knocks:
        return f"{sentence(event.gauge)} takes no damage, and stays at grade {now.grade}."
    shares = _points_by_cause(before, event.knocks) + [f"{was.carry} carried over"] * bool(was.carry)
    grade = f"goes from grade {was.grade} to" if now.grade > was.grade else "stays at grade"
    points = counted(was.carry + sum(knock.points for knock in event.knocks), "point")
    return (
        f"{sentence(event.gauge)} {grade} {now.grade}{names.penalty_text(event.gauge, now)}. "
        f"It took {points}, at {divisor} a grade and {MOST_GRADES} grades at most: {listed(shares)}."
    )


def critical(after: State, event: ev.Broke | ev.WentOffline | ev.Glanced, number: int) -> str:
    knock, every = event.cause, after.box.terms.hp_for_a_critical
    count = f"{every} HP lost, the last to " * (knock.cause == "wound")
    cause = f"Critical {number}, from {count}{_cause(after, knock)} (round {knock.round})"
    if isinstance(event, ev.Broke):
        state = after.mecha.faults[event.mod].state
        return f"{cause}: {names.mod_name(after, event.mod)} is {sentence(state)}."
    name = LOCATIONS[event.location].name
    if isinstance(event, ev.WentOffline):
        component = after.mecha.failed_component(event.location).name
        effect = names.OFFLINE_EFFECTS[event.location]
        return f"{cause}: {name} offline, with its {component} broken ({effect})."
    if event.location in after.mecha.offline:
        return f"{cause}: {name} offline already."
    return f"{cause}: {name} spared, as {MOST_OFFLINE} parts are out."


Topic = Literal["pay", "crew", "mecha"]

_OF_THE_CREW = ev.Joined | ev.Changed | ev.Looted | ev.Chosen | ev.Struck | ev.StrikeLifted | ev.Departed
_DAMAGE = ev.Worn | ev.Regraded | ev.Broke | ev.WentOffline | ev.Glanced
_REPAIRS = ev.Tested | ev.Examined | ev.Queued | ev.Finished | ev.Abandoned
_PARTS = ev.MovedMod | ev.FoundSpare | ev.UsedSpare


class Total(NamedTuple):
    name: str
    amount: str
    change: str
    is_gain: bool


class Account:
    """What these steps did, from the state `before` them."""

    def __init__(self, before: State, steps: Sequence[Step]) -> None:
        self.before = self.after = before
        self.verdict = ""
        """How the contract ended, if one did."""
        self.story = ""
        """What came of an incident, if one was answered."""
        self.lines: dict[Topic, list[Line]] = {topic: [] for topic in get_args(Topic)}
        self.log: list[Line] = []
        """Every line, in the order in which it happened."""
        for step in steps:
            for event, line in tell_events(self.after, step):
                self.log.append(line)
                if isinstance(event, ev.Concluded):
                    self.verdict = line.text
                elif isinstance(event, ev.Answered):
                    self.story = line.text
                elif not isinstance(event, ev.Arose):  # It has a page of its own.
                    self.lines[_topic(event)].append(line)
            self.after = step.state

    @property
    def totals(self) -> list[Total]:
        before, after = self.before, self.after
        owed, owes = before.owed, after.owed
        return [
            _total("Cash", before.wallet, after.wallet, "cr"),
            _total("Owed" if after.bill else "Debt", owed, owes, "cr")._replace(is_gain=owes < owed),
            _total("XP", before.xp, after.xp),
            _total("Cores", len(before.cores), len(after.cores), f" of {CORES}"),
        ]


def _topic(event: ev.Event) -> Topic:
    if isinstance(event, ev.Tested) and event.purpose.endswith(" test"):
        return "crew"
    if isinstance(event, ev.MovedMod) and event.how in ("won", "found"):
        return "pay"
    if isinstance(event, _DAMAGE | _REPAIRS | _PARTS):
        return "mecha"
    return "crew" if isinstance(event, _OF_THE_CREW | ev.Experienced) else "pay"


def _total(name: str, was: int, now: int, unit: str = "") -> Total:
    return Total(name, f"{now}{unit}", f"({now - was:+})" * (now != was), now > was)
