import pytest
from msgspec.structs import replace
from textual.geometry import Size

from tests.ai.campaign.campaigns import at_launch, docked, saved_campaign
from tests.ui.clock import HandClock
from tests.ui.driver import LARGE, campaign_at, playing
from tests.ui.scenes import wrecked
from tui_salvage.campaign.actions.flow import Take
from tui_salvage.campaign.mecha import Fault, Mecha
from tui_salvage.engine import Result
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.games import read_save, verify_save
from tui_salvage.session.campaign import CampaignSession
from tui_salvage.ui.live.journal import Journal
from tui_salvage.words.names import Line


def actions(session):
    return [str(step.action) for step in session.steps[1:]]


async def test_from_the_title_to_a_match_and_back_by_conceding():
    async with playing() as person:
        await person.choose("Campaign")
        await person.choose("New: Easy")
        await person.sees("Sign on", "76 days left", "Launch needs: 3 cores")
        await person.press("enter")
        await person.sees("Match against ", "(advised)")
        await person.press("enter")
        await person.next_decision()
        await person.sees("76 days left")
        await person.press("escape")
        assert "Undo" not in person.text
        await person.choose("Concede the contract")
        await person.sees("with a forfeit")
        await person.press("down", "enter")
        await person.sees("Critical 1, from conceding", "70 days left")
        await person.press("enter")
        await person.until(lambda: person.screens[-1] == "CampaignScreen")
        assert person.app.screen.session.state.phase == "incident"
    assert actions(verify_save(list_saves()[0].path)) == ["begin", "take match", "concede"]


@pytest.mark.parametrize("contract", [1, 2])
async def test_a_finished_contract_is_paid_and_its_incident_is_followed_by_the_bookkeeping(contract):
    session = CampaignSession.resume(saved_campaign(contracts=contract))
    async with playing(session) as person:
        await person.choose("On with the campaign")
        await person.sees(f"Contract {contract}", "wages")
        await person.press("enter")
        await person.sees(session.state.incident.title)
        await person.press("enter")
        await person.sees("Minimums")
        if person.screens[-1] == "ReportScreen":  # Only some turnarounds need a report.
            await person.press("enter")
        await person.sees(f"Contract {contract + 1}", "(advised)")
    assert actions(session).count("settle") == contract


async def test_a_term_is_explained_until_the_player_moves_on():
    async with playing(campaign_at()) as person:
        await person.sees("Lien: what each new core adds")
        await person.press("down", "up")
        await person.sees("lien adds")
        assert "Lien: " not in person.text


async def test_the_title_continues_in_the_middle_of_a_boarding():
    saved_campaign(contracts=2, decisions=12, takes=("match", "job"))
    async with playing(tips_seen=()) as person:
        await person.choose("Continue from day 7")
        await person.until(lambda: type(person.app.screen).__name__ == "BoardingScreen")
        assert len(person.app.screen.session.steps) >= 13


async def test_a_repair_is_queued_by_pointer_alone():
    session = wrecked()
    async with playing(session) as person:
        await person.click("Workshop")
        await person.click("modulator out")
        await person.click("At the yard")
        await person.sees("Shields bench", "will be ready on day 2")
    assert actions(session) == ["diagnose twin-feed", "repair shields yard"]


async def test_what_cannot_be_done_says_why_and_changes_nothing():
    session = campaign_at(phase="payday", wallet=0)
    async with playing(session) as person:
        await person.press("4", "enter")
        await person.click("Unfit")
        await person.sees("Not now: the minimums must be paid first")
    assert actions(session) == []


async def test_a_member_is_made_to_order():
    session = CampaignSession.new(2)
    async with playing(session) as person:
        await person.press("down", "enter")
        await person.sees("Make one to order")
        await person.press("enter")
        await person.sees("Member 1")
        await person.press("right", "right", "escape")
        await person.choose("as Expert")
        await person.sees("the Expert, joins")
    assert verify_save(session.path).steps[-1].state.crew[1].role == "expert"


@pytest.mark.guarded
async def test_a_held_enter_signs_no_contract():
    session = CampaignSession.new(2)
    clock = HandClock()
    async with playing(session, clock=clock) as person:
        await person.until(lambda: person.is_at_rest)
        clock.advance(1)
        for _ in range(25):
            await person.send("enter")
            await person.pilot.pause()
            clock.advance(0.03)
    assert actions(session) == ["begin"]


async def test_each_past_contract_replays_from_a_saved_campaign():
    async with playing(read_save(saved_campaign(contracts=2, decisions=5))) as person:
        await person.sees("under way", "1: Match against Magpie")
        await person.press("down", "enter")
        await person.sees("The field is seeded")
        await person.press("escape")
        await person.choose("Leave the replay")
        await person.sees("under way")


async def test_a_won_launch_leads_to_the_ending_and_the_history():
    session = CampaignSession.new(2)
    session.steps[0] = replace(session.steps[0], state=at_launch((0, 0, 0, 80), engagements=()))
    session.play(Take("launch"))
    match = session.contract()
    end = replace(match.state, phase="over", result=Result(0, "count"))
    match.steps[-1] = replace(match.steps[-1], state=end)
    async with playing(session) as person:
        await person.choose("On with the campaign")
        await person.sees("Three seats out", "1 of 1 contract won", session.state.crew[1].name)
        await person.choose("Look back")
        await person.sees("[History]", "Contract 1: Launch")
    assert session.state.is_won


async def test_a_broken_mod_keeps_its_name_on_the_dashboard():
    async with playing(
        campaign_at(mecha=Mecha(fitted=("twin-feed", "servo-fists"), faults={"twin-feed": Fault(8)})), LARGE
    ) as person:
        await person.click("Match against")
        await person.next_decision()
        await person.sees("Feed (broken)")


async def test_a_replacement_made_to_order_is_quoted_with_their_inheritance():
    berths = docked((200, 0, 0, 0)).berths
    session = campaign_at(berths={**berths, 1: replace(berths[1], departed="dead")})
    async with playing(session) as person:
        await person.press("2", "enter", "enter")
        await person.sees("Member 1")
        await person.press("escape")
        await person.sees("takes on 215cr")
        await person.press("enter")
        await person.until(lambda: not session.state.vacancies)
    assert session.state.crew[1].debt == 215


def test_the_log_wraps_a_heading_that_is_too_long(monkeypatch):
    monkeypatch.setattr(Journal, "size", Size(38, 20))
    heading = Line("Contract 10, day 57: Match against Magpie", weight="heading")
    rows = [text for [(text, _)] in Journal()._rows_of(heading)]
    assert rows == ["Contract 10, day 57: Match against", "Magpie"]
