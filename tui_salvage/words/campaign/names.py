"""What the people, parts and dates of a campaign are called, and the glossary of its terms."""

import re
import tomllib
from collections.abc import Collection, Iterable, Mapping
from functools import cache

from tui_salvage.assets import read_text
from tui_salvage.boarding.wreck import Location, Salvage
from tui_salvage.campaign.mecha import LOCATIONS, Gauge, Wear
from tui_salvage.campaign.state import BoardingPosting, Engagement, HullWork, Posting, State, Work
from tui_salvage.campaign.terms import DAY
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
    "sensors": "draws one mod",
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
    return [
        term
        for term in glossary()
        if term not in known and re.search(rf"\b(?:{term}|{term[0].upper()}{term[1:]})s?\b", text)
    ]


def explanation(term: str) -> str:
    return f"{term[0].upper()}{term[1:]}: {glossary()[term]}"
