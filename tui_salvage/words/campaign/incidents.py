"""An incident in words: its story, and what each answer would do."""

from tui_salvage.campaign.incidents import Upshot
from tui_salvage.campaign.state import State
from tui_salvage.printable import printable
from tui_salvage.words.campaign.names import goods_name, injury_name, member, rival_name, skill_name
from tui_salvage.words.names import counted


def told(state: State, text: str) -> str:
    """A text of the latest incident, with its names filled in."""
    dead = [gone.sheet.name for gone in state.gone if gone.how == "dead"] or ["a friend"]
    names = {"{name}": member(state, state.subject), "{rival}": rival_name(state), "{gone}": dead[-1]}
    for blank, name in names.items():
        text = text.replace(blank, name)
    return printable(text)


def effects(state: State, upshot: Upshot) -> str:
    """Such as `-30cr; Juno: +2 Stress, a Strike`."""
    hp = "healed" if upshot.hp >= state.profile(state.subject).max_hp else f"{upshot.hp:+} HP"
    loses_seat = upshot.debt > 0 and state.subject in state.seated
    own = {
        f"{upshot.debt:+}cr debt" + " and no seat" * loses_seat: upshot.debt,
        "a Strike" if upshot.strikes > 0 else "a Strike lifted": upshot.strikes,
        f"{upshot.stress:+} Stress": upshot.stress,
        hp: upshot.hp,
        "an Injury cured": upshot.cures,
        f"+1 {upshot.trains}": upshot.trains,
    }
    gains = [text for text, applies in own.items() if applies]
    gains += [_with_text(state, upshot.injury)] if upshot.injury else []
    gains += [f"learns {skill_name(state, upshot.skill)}"] if upshot.skill else []
    gains += [f"gets a {goods_name(state, upshot.gear)}"] if upshot.gear else []
    shared = {
        f"{upshot.cash:+}cr": upshot.cash,
        f"{member(state, state.subject)}: {', '.join(gains)}": gains,
        f"the others: {upshot.others_debt:+}cr debt each": upshot.others_debt,
        f"everyone: {upshot.crew_stress:+} Stress": upshot.crew_stress,
        f"{upshot.xp:+} XP": upshot.xp,
        f"{counted(upshot.days, 'day')} lost": upshot.days,
        f"{upshot.salvage:+} of each salvage": upshot.salvage,
        f"Structure damage {upshot.structure:+}": upshot.structure,
        f"Strain {upshot.strain:+}": upshot.strain,
        f"a {upshot.mends} repaired": upshot.mends,
        f"{upshot.bonus:+}cr on these boardings' rewards": upshot.bonus,
        f"{rival_name(state)}: {upshot.rival_mods:+} mod if you play a match next": upshot.rival_mods,
    }
    return "; ".join(text for text, applies in shared.items() if applies) or "nothing changes"


def _with_text(state: State, injury: str) -> str:
    return (
        f"{injury_name(state, injury)} ({printable(state.box.catalogue.injuries[injury].text).rstrip('.')})"
    )
