"""A hostile is one entry in the catalogue."""

from string import ascii_uppercase

import pytest
from msgspec import convert
from msgspec.structs import replace

from tests.boarding.decks import CATALOGUE
from tui_salvage.ai.boarding.simulation import autoplayed
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import Breed
from tui_salvage.boarding.generation import packs
from tui_salvage.boarding.rules import new_job
from tui_salvage.boarding.wreck import Contract
from tui_salvage.saves.boarding import Boarding
from tui_salvage.words.boarding.describe import describe_hostile
from tui_salvage.words.boarding.knowledge import Thing, code, legend
from tui_salvage.words.boarding.names import pack_name
from tui_salvage.words.boarding.prose import tell_job

MITE = {
    "name": "Hull Mite",
    "text": "It comes in threes.",
    "glyph": "M",
    "hp": 2,
    "move": 7,
    "morale": 12,
    "weapon": "claws",
    "effects": {"charges": 1},
    "depths": [2, 2, 5],
}


def with_hostiles(**entries):
    return replace(CATALOGUE, hostiles=CATALOGUE.hostiles | convert(entries, dict[str, Breed]))


def test_an_invented_hostile_spawns_acts_and_is_drawn_and_described():
    catalogue = with_hostiles(mite=MITE)
    starts = (new_job(catalogue, seed) for seed in range(20))
    steps = list(autoplayed(next(start for start in starts if "mite" in start.state.contract.foes), 1))
    start = steps[0].state
    mites = [hostile for hostile in start.hostiles if hostile.sheet.role == "mite"]
    assert [code(catalogue, Thing("standing", mite)) for mite in mites] == [f"M{mite.id}" for mite in mites]
    assert len(mites) == 3
    assert "M Hull Mite" in legend(catalogue)
    assert describe_hostile(start, mites[0]).endswith("It comes in threes.")
    assert pack_name(catalogue, ["mite"] * 3) == "Hull Mite pack of 3"

    attackers = {event.who for step in steps for event in step.events if isinstance(event, ev.Attacked)}
    assert attackers & {mite.id for mite in mites}
    assert any(line.text.startswith("Hull Mite") for line in tell_job(steps))
    Boarding(None, steps).audit(0)


@pytest.mark.parametrize(
    ("objective", "depth", "count"), [("data", 1, 0), ("data", 2, 2), ("data", 5, 3), ("seal", 5, 0)]
)
def test_the_entry_says_which_wrecks_hold_how_many(objective, depth, count):
    catalogue = with_hostiles(mite=MITE | {"objectives": ["data"]})
    aboard = packs(catalogue, Contract(objective, "normal", "metal", depth, foes=("mite", "scavenger")))
    assert sum(pack.count("mite") for pack in aboard) == count


def test_guards_come_first():
    catalogue = with_hostiles(mite=MITE | {"guards": True})
    aboard = packs(catalogue, Contract("data", "normal", "metal", 2, foes=("scavenger", "crawler", "mite")))
    assert [pack[0] for pack in aboard] == ["mite", "scavenger", "crawler"]


def test_a_catalogue_that_leaves_a_wreck_empty_is_an_error():
    with pytest.raises(ValueError, match="a data job at depth 1 has no hostiles"):
        new_job(replace(CATALOGUE, hostiles={"brute": CATALOGUE.hostiles["brute"]}), seed=1)


def test_each_built_in_hostile_spawns_and_has_a_letter_of_its_own():
    breeds = CATALOGUE.hostiles.values()
    assert all(breed.depths and breed.objectives for breed in breeds)
    assert len({breed.glyph for breed in breeds} & set(ascii_uppercase)) == len(breeds)
