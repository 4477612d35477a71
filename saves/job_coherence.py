"""Refuses a job's records that have good checksums, but that no screen could show and no job go on from.

These are not the rules, which may change while old saves must still open. Each check raises ValueError.
"""

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import Catalogue
from tui_salvage.boarding.state import State


def check_catalogue(catalogue: Catalogue) -> None:
    """Each weapon that it mentions is in it."""
    named = [breed.weapon for breed in catalogue.hostiles.values()]
    for key in named + [weapon.other_mode for weapon in catalogue.weapons.values() if weapon.other_mode]:
        if key not in catalogue.weapons:
            raise ValueError(f"the catalogue has no weapon {key!r}")


def check_event(state: State, event: ev.Event) -> None:
    if isinstance(event, ev.Deployed) and event.who in state.figures:
        raise ValueError(f"{event.who!r} is deployed twice")


def check_job(state: State) -> None:
    if not (state.crew and (state.agenda or state.is_over)):
        raise ValueError("the job has no crew, or nothing to do next")
