"""What became of each member, the dead too, and of the rival."""

from collections.abc import Iterator

from tui_salvage.campaign.state import Gone, State
from tui_salvage.printable import printable
from tui_salvage.words.campaign.names import contract_name, injury_name, member, rival_name
from tui_salvage.words.campaign.rival import tally

_FUTURES = {
    "engineer": "keeps the ship's pumps going for forty years without a word of thanks",
    "corpsec": "guards the door of the ship's nursery, which nothing gets past",
    "expert": "is found to have packed eleven strongboxes",
    "med-tech": "delivers the first child born aboard",
    "clo": "teaches the ship's androids to say no",
    "marine": "hangs up the rifle to grow beans",
    "recruit": "is, in time, the last one who remembers the sun",
}
_LAST_HOURS = {
    "engineer": "mends the dock's fountain, so that it is running at the end",
    "corpsec": "holds the gate open for others, to the last minute",
    "expert": "opens the company's own safe, just to know",
    "med-tech": "goes down to the ward, where there is still work",
    "clo": "sits with the androids, who have questions",
    "marine": "stands on the hull, facing the sun",
    "recruit": "writes home to say that it is all right",
}
_REMEMBERED = ("is painted on the ship's hull", "is given to the first child born aboard", "is now a toast")
_FORGOTTEN = ("is on a locker that nobody opened", "is still on the rota", "is chalked inside the shuttle")


def fates(state: State) -> list[str]:
    """A sentence or two for each."""
    return [*(_of_a_member(state, who) for who in state.crew), *_of_the_gone(state), *_of_the_rival(state)]


def _of_a_member(state: State, who: int) -> str:
    sheet, name = state.crew[who], member(state, who)
    if who not in state.debtors:
        return (
            f"{name} {'travels in the hold, as equipment' if state.is_won else 'is listed among the assets'}."
        )
    if state.is_won and who in state.seated:
        lasting = [key for key in sheet.injuries if state.box.catalogue.injuries[key].is_lasting]
        scar = f" The {injury_name(state, lasting[0])} never quite goes." if lasting else ""
        return f"{name} gets out, and {_FUTURES.get(sheet.role, 'starts again')}.{scar}"
    owing = f"owing {sheet.debt}cr" if sheet.debt else "with a seat and no ship"
    return f"{name} stays, {owing}, and {_LAST_HOURS.get(sheet.role, 'waits')}."


def _of_the_gone(state: State) -> Iterator[str]:
    return (f"{printable(gone.sheet.name)} {_end_of(state, gone)}" for gone in state.gone)


def _end_of(state: State, gone: Gone) -> str:
    if gone.how == "reclaimed":
        return f"was Reclaimed after contract {gone.contracts}. The company does not say where to."
    job = [f"the {contract_name(state, e.posting)}" for e in state.engagements[: gone.contracts][-1:]]
    memorials = _REMEMBERED if state.is_won else _FORGOTTEN
    memorial = memorials[state.gone.index(gone) % len(memorials)]
    return f"died in {''.join(job) or 'a wreck'} of contract {gone.contracts}. The name {memorial}."


def _of_the_rival(state: State) -> Iterator[str]:
    if state.matches:
        end = "waves you off" if state.is_won else "takes the ship"
        yield f"{rival_name(state)} {end}. Your matches went {tally(state)}."
