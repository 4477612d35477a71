"""The rival's memory, the epilogue and the glossary."""

import pytest
from msgspec.structs import replace

from tests.ai.campaign.campaigns import WRECK, docked, played
from tests.campaign.docks import dock, play
from tui_salvage.ai.campaign.money import after
from tui_salvage.campaign.actions.workshop import Repair
from tui_salvage.campaign.state import Engagement, Gone
from tui_salvage.words.campaign.names import explanation, glossary, new_terms
from tui_salvage.words.campaign.prose import tell_campaign, tell_step
from tui_salvage.words.campaign.story import ending, fates, greeting


def after_matches(*results):
    state = dock()
    matches = [Engagement(state.board[0], 0, 0, won=won, conceded=not by, by=by) for won, by in results]
    return replace(state, engagements=tuple(matches))


@pytest.mark.parametrize(
    ("results", "words"),
    [
        ([], "Rival: Kestrel. A scout"),
        ([(True, "raid")], "My base still has your footprints"),
        ([(True, "raid"), (False, "cells")], "I still have those three cells"),
        ([(False, "raid"), (True, "count"), (True, "cells")], "Twice."),
        ([(False, "raid")] * 4, "Yet another to me."),
        ([(False, "")], "You left early."),
    ],
)
def test_the_rival_remembers_how_your_matches_went(results, words):
    assert words in greeting(after_matches(*results))


def test_the_epilogue_tells_of_everyone_who_was_ever_in_the_crew():
    state = dock(debts=[0, 0, 40, 0], contracts=3, m4={"role": "service-iv"}, m2={"injuries": ("lost-limb",)})
    gone = (
        Gone(replace(state.crew[1], name="Zeke"), "dead", 2),
        Gone(replace(state.crew[1], name="Ash"), "reclaimed", 3),
    )
    told = fates(replace(state, gone=gone, ending="two seats"))
    assert [fate.split()[0] for fate in told] == [
        *(sheet.name for sheet in state.crew.values()),
        "Zeke",
        "Ash",
    ]
    for fate, words in zip(
        told,
        ["gets out", "Lost Limb", "owing 40cr", "hold", "Data boarding of contract 2", "Reclaimed"],
        strict=True,
    ):
        assert words in fate
    assert "with a seat and no ship" in fates(replace(state, ending="sun"))[0]


def test_a_term_is_new_once_in_any_of_its_forms():
    assert new_terms(["Berthing: 24cr. Two Strikes.", "The aliens score."], known=["lien"]) == [
        "Strike",
        "berthing",
    ]
    assert new_terms(["The core's lien"], known=["lien"]) == ["core"]


def test_stress_is_only_a_members_and_a_strike_only_the_companys():
    log = [line.text for line in tell_campaign(played(2))]
    assert {"Stress", "Strain", "Strike"} <= glossary().keys()
    assert not [line for line in log if " stress" in line or " strike" in line or "Stress goes" in line]


def test_each_explanation_fits_one_line_of_a_small_terminal():
    assert [term for term in glossary() if len(explanation(term)) > 78] == []


def test_giving_up_early_does_not_blame_the_time():
    assert ending(replace(dock(), ending="sun"))[1].startswith("Launch is out of reach")


def test_the_cost_of_a_wait_is_called_berthing():
    state = after(docked(mecha=WRECK, wallet=500), (Repair("structure"),))
    assert "Berthing meanwhile is " in tell_step(state, play(state, "wait"))[-1].text
