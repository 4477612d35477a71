"""What the people, parts, dates and actions of a campaign are called, and the glossary of its terms."""

import re
import tomllib
from collections.abc import Collection, Iterable, Mapping
from functools import cache

from tui_salvage.assets import read_text
from tui_salvage.boarding.wreck import Location, Salvage
from tui_salvage.campaign.actions import crew, debts, flow, incidents, trade, workshop
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.crew import HiringDebt
from tui_salvage.campaign.mecha import LOCATIONS, Gauge, Wear
from tui_salvage.campaign.state import BoardingPosting, Engagement, HullWork, Posting, State, Work
from tui_salvage.campaign.terms import DAY
from tui_salvage.campaign.turn import is_on_last_strike
from tui_salvage.printable import printable
from tui_salvage.words.boarding import names as job_names
from tui_salvage.words.match import names as match_names
from tui_salvage.words.names import listed, sentence

TITLE = "Last Seats Out"
OFFLINE_EFFECTS: Mapping[Location, str] = {
    "bridge": "HP -1",
    "engines": "FUEL -1",
    "hyperspace": "POWER -1",
    "weapons": "strength -1",
    "shields": "base starts hit",
    "sensors": "a run draws one mod",
}


def member(state: State, who: int) -> str:
    return printable(state.berths[who].sheet.name)


def members(state: State, crew: list[int]) -> str:
    return listed([member(state, who) for who in crew])


def role_name(state: State, role: str) -> str:
    return printable(state.box.catalogue.classes[role].name)


def goods_name(state: State, key: str) -> str:
    return job_names.goods_name(state.box.catalogue, key)


def injury_name(state: State, key: str) -> str:
    return printable(state.box.catalogue.injuries[key].name)


def skill_name(state: State, key: str) -> str:
    return printable(state.box.catalogue.skills[key].name)


def mod_name(state: State, key: str) -> str:
    return match_names.mod_name(state.box.components, key)


def salvage_text(units: Mapping[Salvage, int]) -> str:
    return listed([f"{count} {salvage}" for salvage, count in units.items()])


def date(hour: int) -> str:
    """An hour as a date. Work comes in half days."""
    return f"day {hour // DAY + 1}" + " noon" * bool(hour % DAY)


def duration(hours: int) -> str:
    return f"{hours} hours" if hours < DAY else f"{hours / DAY:g} day" + "s" * (hours != DAY)


def days_left(state: State) -> str:
    return f"{duration(state.hours_left) if state.hours_left else 'No time'} left"


def hull_name(work: HullWork) -> str:
    if work == "structure" or work == "strain" or work == "frame":
        return sentence(work)
    return LOCATIONS[work].name


def penalty_text(gauge: Gauge, wear: Wear) -> str:
    return f", for {'HP' if gauge == 'structure' else 'FUEL'} -{wear.penalty}" * bool(wear.penalty)


def work_name(state: State, work: Work) -> str:
    return hull_name(work.hull) if work.hull else mod_name(state, str(work.mod))


def contract_name(state: State, posting: Posting) -> str:
    if isinstance(posting, BoardingPosting):
        return f"{sentence(posting.contract.objective)} boarding"
    return "Launch" if posting.is_launch else f"Match against {rival_name(state)}"


def rival_name(state: State) -> str:
    return match_names.call_sign(state.rival)


def told(state: State, text: str) -> str:
    """A text of the latest incident, with its names filled in."""
    dead = [gone.sheet.name for gone in state.gone if gone.how == "dead"] or ["a friend"]
    names = {"{name}": member(state, state.subject), "{rival}": rival_name(state), "{gone}": dead[-1]}
    for blank, name in names.items():
        text = text.replace(blank, name)
    return printable(text)


def result_name(engagement: Engagement) -> str:
    if engagement.won is None:
        return "under way"
    return "won" if engagement.won else "conceded" if engagement.conceded else "lost"


@cache
def glossary() -> Mapping[str, str]:
    return tomllib.loads(read_text("campaign/glossary.toml"))


def new_terms(texts: Iterable[str], known: Collection[str]) -> list[str]:
    """The terms in these texts that have yet to be explained. A lower-case term may start a sentence."""
    text = "\n".join(texts)
    unknown = (term for term in glossary() if term not in known)
    return [term for term in unknown if re.search(rf"\b(?:{term}|{term[0].upper()}{term[1:]})s?\b", text)]


def explanation(term: str) -> str:
    return f"{term[0].upper()}{term[1:]}: {glossary()[term]}"


ROUTE_NAMES: Mapping[workshop.Route, str] = {
    "check+credits+time": "Roll, pay and wait",
    "credits+time": "Pay and wait, with no roll",
    "check+time": "Roll at double difficulty, and wait",
    "check+credits": "Roll at double difficulty, and pay",
    "time": "Only wait",
    "credits": "Only pay",
    "check": "Only roll, at triple difficulty",
}


def label(state: State, action: Action) -> str:
    """What an action is called. Only for an action whose members, goods and mods exist."""
    name = member(state, action.who) if hasattr(action, "who") else ""
    mod = mod_name(state, action.mod) if hasattr(action, "mod") else ""
    match action:
        case flow.Begin():
            return "Sign on with this crew"
        case flow.Take():
            return contract_name(state, action.posting(state))
        case flow.Wait():
            return f"Wait for the bench, until {date(state.bench_clear_at)}"
        case flow.GiveUp():
            return "Give up, and watch the sun"
        case incidents.Answer():
            return told(state, action.chosen(state).label)
        case debts.PayMinimums():
            return _paying(state, debts.unmet(state, action.order(state)))
        case debts.Repay():
            return f"Pay {action.sum(state)}cr off {name}'s debt"
        case debts.Payer():
            return f"Make {name} the payer"
        case debts.Surrender():
            return f"Surrender Strange Tech for {name}"
        case crew.Heal(_, instead):
            return f"Heal {name} fully" + " for a Strike" * bool(instead)
        case crew.Treat(_, injury, instead):
            return f"Treat {name}'s {injury_name(state, injury)}" + " with XP" * bool(instead)
        case crew.Calm():
            return f"Clear {name}'s Stress"
        case crew.Train(_, stat):
            return f"Train {name}'s {stat}"
        case crew.Learn(_, skill):
            return f"Teach {name} {skill_name(state, skill)}"
        case crew.Hire(who, role):
            return f"Hire {state.berths[who].applicant.name} as {role_name(state, role)}"
        case trade.Buy(_, goods):
            return f"Buy {name} the {goods_name(state, goods)}"
        case trade.Sell(_, goods):
            return f"Sell {name}'s {goods_name(state, goods)}"
        case trade.Give(_, goods, to):
            return f"Give the {goods_name(state, goods)} to {member(state, to)}"
        case trade.SellSalvage(salvage, units):
            return f"Sell {units} {salvage} salvage"
        case workshop.Repair(work, way):
            verb = "Upgrade" if work == "frame" else "Repair"
            return f"{verb} {hull_name(work)}" + " at the yard" * (way == "yard")
        case workshop.SellMod():
            return f"Sell {mod}"
        case workshop.Abandon() if state.bench:
            return f"Abandon the work on {work_name(state, state.bench[-1])}"
    return f"{action.verb.capitalize()} {mod}".strip()


def hiring_debt_text(debt: HiringDebt) -> str:
    """Who takes on how much, in a sentence."""
    if debt.passed_on:
        return f"It owes nothing, so the payer takes on the {debt.passed_on}cr that it would inherit."
    return f"That takes on {debt.own}cr of debt."


def _paying(state: State, short: list[int]) -> str:
    lost = sorted(who for who in short if is_on_last_strike(state, who))
    struck = sorted(who for who in short if who not in lost)
    costs = [f"{members(state, lost)} Reclaimed"] * bool(lost)
    costs += [f"a Strike for {members(state, struck)}"] * bool(struck)
    return "Pay the minimums" + f", with {' and '.join(costs)}" * bool(costs)
