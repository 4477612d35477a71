import os

import pytest
from msgspec.structs import replace

from tests.campaign.docks import BOX
from tests.campaign.flailing import MIXED, flail
from tests.campaign.saved import finish, first, flailed
from tests.saves.samples import contents, framed, saved
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.flow import Begin, Concede, Settle, Take
from tui_salvage.choices.match.habit import habit
from tui_salvage.core.actions import IllegalActionError
from tui_salvage.saves.errors import SaveInUseError, WriteError
from tui_salvage.saves.games import read_save, verify_save
from tui_salvage.session import campaign as campaign_session
from tui_salvage.session.campaign import CampaignSession

CAMPAIGN, PAYLOADS = flailed(MIXED)
DATA = framed(PAYLOADS)
ENDS = [len(framed(PAYLOADS[:count])) for count in range(2, len(PAYLOADS) + 1)]
PAID = first(PAYLOADS, "Concluded")


@pytest.fixture(autouse=True)
def fixed_terms_and_no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(campaign_session, "builtin_box", lambda difficulty: BOX)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


def history(campaign):
    """All but the times at which its contracts began."""
    return campaign.steps, [contract.steps for contract in campaign.contracts]


def signed(number):
    session = CampaignSession.new(1)
    session.play(Begin())
    session.play(Take(session.state.board[number - 1].key))
    return session


def test_a_kill_after_any_record_changes_nothing_that_follows(salvage_home):
    """If each kill leads to the same next step, then all that follows is the same too."""
    steps, contracts = history(CAMPAIGN)
    for end in ENDS[:-1]:
        with CampaignSession.resume(saved(salvage_home, DATA[:end])) as session:
            flail(session, session.header.seed)
            assert session.path.stat().st_size > end
            own_steps, own_contracts = history(session.game)
        assert own_steps == steps[: len(own_steps)], end
        assert all(own == whole[: len(own)] for own, whole in zip(own_contracts, contracts, strict=False)), (
            end
        )


@pytest.mark.parametrize("record", [2, first(PAYLOADS, "Deployed"), PAID - 1, PAID, len(PAYLOADS) - 1])
@pytest.mark.parametrize("part", [0.01, 0.5, 0.99])
def test_a_kill_inside_a_record_neither_loses_nor_doubles_the_pay(salvage_home, record, part):
    start, end = ENDS[record - 2], ENDS[record - 1]
    with CampaignSession.resume(
        saved(salvage_home, DATA[: start + max(1, int((end - start) * part))])
    ) as session:
        finish(session)
    campaign = verify_save(session.path)
    assert history(campaign) == history(CAMPAIGN)
    earnings = [event for step in campaign.steps for event in step.events if isinstance(event, ev.Earned)]
    assert sum(event.source == "wages" for event in earnings) == len(campaign.contracts)


def test_a_new_campaign_never_overwrites_an_old_one(salvage_home):
    with CampaignSession.new(1) as old:
        old.play(Begin())
    before = old.path.read_bytes()
    with CampaignSession.new(1) as second, CampaignSession.new(1) as third:
        assert len({old.path, second.path, third.path}) == 3
    assert old.path.read_bytes() == before
    assert second.steps == third.steps == old.steps[:1]


def test_an_open_campaign_stays_locked_when_its_contract_closes():
    with signed(1) as session:
        session.contract().close()
        with pytest.raises(SaveInUseError):
            CampaignSession.resume(session.path)
        session.play(Concede())
    assert verify_save(session.path).steps == session.steps


@pytest.mark.parametrize("number", [1, 2])
def test_a_contract_is_laid_out_once(number):
    with signed(number) as session:
        contract = session.contract()
        assert session.contract() is contract
    data = session.path.read_bytes()
    with CampaignSession.resume(session.path) as again:
        assert again.contract().steps == contract.steps
    assert session.path.read_bytes() == data


def test_a_contracts_match_has_no_undo_but_keeps_its_marks():
    with signed(1) as session:
        match = session.contract()
        match.play(habit(match.state))
        match.mark("assisted")
        assert not match.can_undo
        session.play(Concede())
    assert verify_save(session.path) == session.game
    assert read_save(session.path, 1).marks == ("assisted",)


@pytest.mark.parametrize("is_launch", [False, True])
def test_a_contracts_match_knows_whether_it_is_the_launch(is_launch):
    with signed(1) as session:
        (engagement,) = session.state.engagements
        engagement = replace(engagement, posting=replace(engagement.posting, is_launch=is_launch))
        session.steps[-1] = replace(
            session.steps[-1], state=replace(session.state, engagements=(engagement,))
        )
        assert session.contract().is_launch == is_launch


def test_an_illegal_action_changes_nothing(salvage_home):
    with signed(1) as session:
        session.contract()
        before = contents(salvage_home), list(session.steps)
        with pytest.raises(IllegalActionError, match="not over"):
            session.play(Settle())
        assert (contents(salvage_home), session.steps) == before


def test_a_settlement_that_cannot_be_saved_can_be_tried_again(monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    with signed(1) as session:
        session.contract()
        with monkeypatch.context() as disk, pytest.raises(WriteError):
            disk.setattr(os, "fsync", full)
            session.play(Concede())
        assert (session.state.phase, session.state.wallet) == ("contract", 0)
        assert session.play(Concede()).state.wallet == 140
    assert verify_save(session.path) == session.game


def test_a_settled_contract_takes_no_more_moves_and_is_not_laid_out_again():
    with signed(1) as session:
        match = session.contract()
        session.play(Concede())
        with pytest.raises(WriteError, match="has been settled"):
            match.play(habit(match.state))
        with pytest.raises(IllegalActionError, match="no contract is under way"):
            session.contract()
    assert verify_save(session.path) == session.game
