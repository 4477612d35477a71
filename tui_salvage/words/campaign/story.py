"""The campaign's story: its incidents, what the rival says, and what became of everyone."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile

import msgspec.toml
from msgspec import Struct

from tui_salvage.assets import read_text
from tui_salvage.boarding.catalogue import Entry
from tui_salvage.campaign.state import Ending, Gone, State
from tui_salvage.campaign.terms import DAY, Upshot
from tui_salvage.campaign.turn import berthing
from tui_salvage.printable import printable
from tui_salvage.words.campaign import names
from tui_salvage.words.match.characters import character
from tui_salvage.words.names import counted

_UNSEATED = " (no seat until it is paid)"


def effects(state: State, upshot: Upshot) -> str:
    """What an upshot does, such as `-30cr; Juno: +2 Stress, a Strike`."""
    hp = "healed" if upshot.hp >= state.profile(state.subject).max_hp else f"{upshot.hp:+} HP"
    loses_seat = upshot.debt > 0 and state.subject in state.seated
    sheet = state.berths[state.subject].sheet
    debt, stress = max(upshot.debt, -sheet.debt), max(upshot.stress, -sheet.stress)
    own = {
        f"{debt:+}cr debt" + _UNSEATED * loses_seat: debt,
        "a Strike" if upshot.strikes > 0 else "a Strike lifted": upshot.strikes,
        f"{stress:+} Stress": stress,
        hp: upshot.hp,
        "an Injury cured": upshot.cures,
        f"+1 {upshot.trains}": upshot.trains,
    }
    gains = [text for text, applies in own.items() if applies]
    gains += [_with_text(state.box.catalogue.injuries[upshot.injury])] if upshot.injury else []
    if upshot.skill:
        skill = state.box.catalogue.skills[upshot.skill]
        verb = "gains a rank of" if "engineering" in skill.effects else "learns"
        gains.append(f"{verb} {_with_text(skill)}")
    gains += [f"gets a {names.goods_name(state, upshot.gear)}"] if upshot.gear else []
    is_costly = state.contracts_from(state.hour + upshot.days * DAY) < state.contracts_from(state.hour)
    unseats = upshot.others_debt > 0 and any(who != state.subject for who in state.seated)
    is_more = any(s.debt < -upshot.others_debt for who, s in state.debtors.items() if who != state.subject)
    each = "each" + ", or what they owe" * is_more + _UNSEATED * unseats
    structure = max(upshot.structure, -state.mecha.structure.grade)
    strain, xp = max(upshot.strain, -state.mecha.strain.grade), max(upshot.xp, -state.xp)
    shared = {
        f"{upshot.cash:+}cr": upshot.cash,
        f"{names.member(state, state.subject)}: {', '.join(gains)}": gains,
        f"the others: {upshot.others_debt:+}cr debt {each}": upshot.others_debt,
        f"everyone: {upshot.crew_stress:+} Stress": upshot.crew_stress,
        f"{xp:+} XP": xp,
        f"{counted(upshot.days, 'day')} lost" + ", and with it a contract" * is_costly: upshot.days,
        f"{berthing(state, upshot.days * DAY)}cr of berthing": upshot.days,
        f"{upshot.salvage:+} of each salvage": upshot.salvage,
        f"Structure damage {structure:+} in grade": structure,
        f"Strain {strain:+} in grade": strain,
        "the worst broken mod repaired" if upshot.mends == "mod" else "a part repaired": upshot.mends,
        f"{upshot.bonus:+}cr if you board next, and win": upshot.bonus,
        f"{names.rival_name(state)}: {upshot.rival_mods:+} mod in the next match you play": upshot.rival_mods,
    }
    return "; ".join(text for text, applies in shared.items() if applies) or "nothing changes"


def _with_text(trait: Entry) -> str:
    return printable(f"{trait.name} ({trait.text.rstrip('.')})")


class _Line(Struct, frozen=True, forbid_unknown_fields=True):
    says: str
    won: bool | None = None
    by: str | None = None
    run: int = 1


class _Script(Struct, frozen=True, forbid_unknown_fields=True):
    lines: tuple[_Line, ...]
    remembered: tuple[str, ...]
    forgotten: tuple[str, ...]
    styles: dict[str, str]
    futures: dict[str, str]
    last_hours: dict[str, str]
    endings: dict[Ending, tuple[str, str]]


@cache
def _script() -> _Script:
    return msgspec.toml.decode(read_text("campaign/story.toml"), type=_Script)


def manner(state: State) -> str:
    """How the rival plays, such as `Kestrel hunts for your cells`."""
    return f"{names.rival_name(state)} {_script().styles.get(state.rival_style, 'plays to win')}"


def greeting(state: State) -> str:
    """Who the rival is or, after a match, what it says of it."""
    if not state.matches or state.matches[-1] != state.engagements[-1]:
        rival = character(state.rival)
        return f"Rival: {names.rival_name(state)}. {rival.about if rival else ''}".strip()
    last = state.matches[-1]
    by = "conceded" if last.conceded else last.by
    run = len(list(takewhile(lambda match: match.won == last.won, reversed(state.matches))))
    fitting = (line for line in _script().lines if line.won in (None, last.won) and line.by in (None, by))
    line = next(line for line in fitting if line.run <= run)
    return f'{names.rival_name(state)}: "{line.says}"'


def ending(state: State) -> tuple[str, str]:
    """The title and the story of the campaign's ending."""
    assert state.ending is not None
    title, story = _script().endings[state.ending]
    behind = [who for who in state.crew if who not in state.seated]
    return title, story.format(aboard=names.members(state, state.seated), behind=names.members(state, behind))


def fates(state: State) -> list[str]:
    """What became of each member, the dead too, and of the rival: a sentence or two for each."""
    return [*(_of_a_member(state, who) for who in state.crew), *_of_the_gone(state), *_of_the_rival(state)]


def _of_a_member(state: State, who: int) -> str:
    sheet, name = state.crew[who], names.member(state, who)
    if who not in state.debtors:
        fate = "travels in the hold, as equipment" if state.is_won else "is listed among the assets"
        return f"{name} {fate}."
    if state.is_won and who in state.seated:
        lasting = [key for key in sheet.injuries if state.box.catalogue.injuries[key].is_lasting]
        scar = f" The {names.injury_name(state, lasting[0])} never quite goes." if lasting else ""
        return f"{name} gets out, and {_script().futures.get(sheet.role, 'starts again')}.{scar}"
    owing = f"owing {sheet.debt}cr" if sheet.debt else "with a seat and no ship"
    return f"{name} stays, {owing}, and {_script().last_hours.get(sheet.role, 'waits')}."


def _of_the_gone(state: State) -> Iterator[str]:
    return (f"{printable(gone.sheet.name)} {_end_of(state, gone)}" for gone in state.gone)


def _end_of(state: State, gone: Gone) -> str:
    if gone.how == "reclaimed":
        return f"was Reclaimed after contract {gone.contracts}. The company does not say where to."
    job = [f"the {names.contract_name(state, e.posting)}" for e in state.engagements[: gone.contracts][-1:]]
    memorials = _script().remembered if state.is_won else _script().forgotten
    memorial = memorials[state.gone.index(gone) % len(memorials)]
    return f"died in {''.join(job) or 'a wreck'} of contract {gone.contracts}. The name {memorial}."


def _of_the_rival(state: State) -> Iterator[str]:
    if state.matches:
        end = "waves you off" if state.is_won else "takes the ship"
        won = sum(bool(match.won) for match in state.matches)
        lost = len(state.matches) - won
        yield f"{names.rival_name(state)} {end}. In matches, you won {won} and lost {lost}."
