import os

import msgpack
import pytest
from msgspec.structs import replace

from tests.campaign.docks import BOX
from tests.campaign.flailing import MIXED
from tests.campaign.saved import begun, event_in, first, flailed, rewritten
from tests.saves.samples import DATA, flipped, framed, saved
from tui_salvage.ai.campaign.simulation import play_contract
from tui_salvage.ai.campaign.steward import next_actions
from tui_salvage.campaign import contracts
from tui_salvage.campaign.actions.flow import Begin, Settle, Take
from tui_salvage.campaign.mecha import Wear
from tui_salvage.choices.match.habit import habit
from tui_salvage.saves.campaign import Campaign
from tui_salvage.saves.errors import DamagedSaveError, SaveError
from tui_salvage.saves.folder import latest_unfinished, list_saves
from tui_salvage.saves.games import read_lawful_match, read_save, rescue, verify_save
from tui_salvage.saves.history import fold_as
from tui_salvage.saves.log import read_log

CAMPAIGN, PAYLOADS = flailed(MIXED)
KINDS = [msgpack.unpackb(payload).get("record") for payload in PAYLOADS]
OPENINGS = [number for number, kind in enumerate(KINDS) if kind == "contract"]


def test_the_sample_has_each_kind_of_contract():
    assert [contract.kind for contract in CAMPAIGN.contracts] == ["match", "match", "job"]
    assert {"settle", "concede"} <= {str(step.action) for step in CAMPAIGN.steps}


@pytest.mark.parametrize("seed", [MIXED, 0, 1, 2, 3])
def test_odd_but_lawful_play_folds_back_and_verifies(salvage_home, seed):
    campaign, payloads = flailed(seed)
    path = saved(salvage_home, framed(payloads))
    assert read_save(path) == verify_save(path) == campaign


def test_a_whole_autoplayed_campaign_folds_back_and_verifies(salvage_home):
    session, payloads = begun(BOX, 1)
    while not session.is_over:
        if session.state.phase == "contract":
            for step in play_contract(session.state)[1:]:
                session.contract().play(step.action)
        for action in (Settle(),) if session.state.phase == "contract" else next_actions(session.state):
            session.play(action)
    assert verify_save(saved(salvage_home, framed(payloads))) == session.game


def test_each_contract_is_read_back_by_its_number(salvage_home):
    path = saved(salvage_home, framed(PAYLOADS))
    assert [read_save(path, number) for number in (1, 2, 3)] == CAMPAIGN.contracts
    assert read_lawful_match(path, 2) == CAMPAIGN.contracts[1]
    for number in (0, 4):
        with pytest.raises(SaveError, match=f"no contract {number}; this campaign has had 3"):
            read_save(path, number)


def test_a_match_is_not_taken_for_a_campaign(salvage_home):
    path = saved(salvage_home, DATA)
    with pytest.raises(SaveError, match="this is a match, not a campaign"):
        fold_as(Campaign, path, read_log(path))


def test_campaigns_are_listed_with_their_standing(salvage_home):
    for seconds, (name, count) in enumerate({"playing": OPENINGS[1] + 3, "over": len(PAYLOADS)}.items()):
        os.utime(saved(salvage_home, framed(PAYLOADS[:count]), name), (seconds, seconds))
    over, playing = list_saves()
    assert (over.is_over, over.standing.ending, over.header) == (True, "sun", CAMPAIGN.header)
    day = CAMPAIGN.steps[-1].state.engagements[1].hour // 24 + 1
    assert (playing.is_over, playing.standing.day, playing.standing.difficulty) == (False, day, "normal")
    assert latest_unfinished("campaign") == playing


def test_what_precedes_damage_in_a_contract_is_rescued(salvage_home):
    whole = framed(PAYLOADS[: OPENINGS[0] + 5])
    path = saved(salvage_home, flipped(framed(PAYLOADS), len(whole) + 20))
    with pytest.raises(DamagedSaveError, match="checksum"):
        read_save(path)
    assert verify_save(rescue(path)).under_way.steps == CAMPAIGN.contracts[0].steps[:5]


PAID = first(PAYLOADS, "Concluded")


@pytest.mark.parametrize(
    "payloads",
    [
        PAYLOADS[: PAID + 1] + PAYLOADS[PAID : PAID + 1],
        PAYLOADS[: PAID + 1] + PAYLOADS[PAID - 1 : PAID],
        PAYLOADS[: OPENINGS[0]] + PAYLOADS[PAID : PAID + 1],
        PAYLOADS[: OPENINGS[0] + 1] + PAYLOADS[OPENINGS[0] : OPENINGS[0] + 1],
        PAYLOADS[: OPENINGS[0] + 1] + PAYLOADS[OPENINGS[0] - 1 : OPENINGS[0]],
        PAYLOADS[:3] + PAYLOADS[1:2],
        PAYLOADS + PAYLOADS[-1:],
    ],
    ids=[
        "paid twice",
        "played on",
        "paid unplayed",
        "opened twice",
        "signed twice",
        "set up twice",
        "after the end",
    ],
)
def test_a_record_out_of_place_is_damage(salvage_home, payloads):
    with pytest.raises(DamagedSaveError):
        read_save(saved(salvage_home, framed(payloads)))


def assert_unlawful(folder, data, why):
    path = saved(folder, data)
    read_save(path)
    with pytest.raises(SaveError, match=why):
        verify_save(path)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("Stocked", {"units": 9}),
        ("Earned", {"amount": 500}),
        ("Passed", {"hours": 1}),
        ("Worn", {"wear": {"grade": 5, "carry": 0}}),
        ("Experienced", {"xp": 9}),
        ("Luck", {"outcomes": []}),
        ("Moved", {"fuel": 0}),
    ],
)
def test_verify_rejects_a_tampered_event(salvage_home, kind, fields):
    data = rewritten(PAYLOADS, first(PAYLOADS, kind), lambda record: event_in(record, kind).update(fields))
    assert_unlawful(salvage_home, data, "the rules do not allow")


def test_verify_rejects_a_win_that_the_match_did_not_give(salvage_home):
    def overturn(record):
        event_in(record, "Concluded")["won"] ^= True

    assert_unlawful(salvage_home, rewritten(PAYLOADS, PAID, overturn), "the rules do not allow")


def test_verify_rejects_pay_for_a_match_that_is_not_over(salvage_home):
    settled = next(n for n, p in enumerate(PAYLOADS) if msgpack.unpackb(p).get("action") == "settle")
    assert_unlawful(salvage_home, framed([*PAYLOADS[: settled - 1], PAYLOADS[settled]]), "is not over")


def test_verify_rejects_a_false_standing(salvage_home):
    data = rewritten(PAYLOADS, OPENINGS[0] + 1, lambda record: record.update(standing=[1, "normal", 3, None]))
    assert_unlawful(salvage_home, data, "standing")


def signed(number):
    session, payloads = begun(BOX, 1)
    session.play(Begin())
    session.play(Take(session.state.board[number - 1].key))
    return session, payloads


def test_verify_rejects_an_undo_in_a_contract(salvage_home):
    session, payloads = signed(1)
    match = session.contract()
    match.play(habit(match.state))
    match.undo()
    assert_unlawful(salvage_home, framed(payloads), "contract 1, an undo")


def worn(state):
    return replace(state, mecha=replace(state.mecha, structure=Wear(2)))


def hurt(state):
    return replace(
        state, berths={**state.berths, 1: replace(state.berths[1], sheet=replace(state.crew[1], hp=1))}
    )


def with_rivals_unarmed(state):
    (engagement,) = state.engagements
    return replace(
        state, engagements=(replace(engagement, posting=replace(engagement.posting, rival_mods=())),)
    )


def deeper(state):
    (engagement,) = state.engagements
    posting = replace(engagement.posting, contract=replace(engagement.posting.contract, depth=9))
    return replace(state, engagements=(replace(engagement, posting=posting),))


@pytest.mark.parametrize(("number", "change"), [(1, worn), (1, with_rivals_unarmed), (2, hurt), (2, deeper)])
def test_verify_rejects_a_lawful_set_up_that_was_not_signed_for(salvage_home, monkeypatch, number, change):
    name = "set_up_match" if number == 1 else "set_up_job"
    honest = getattr(contracts, name)
    monkeypatch.setattr(contracts, name, lambda state, *seed: honest(change(state), *seed))
    session, payloads = signed(number)
    session.contract()
    assert_unlawful(salvage_home, framed(payloads), "not the one that was signed for")


def test_verify_rejects_a_wreck_with_fewer_hostiles_than_the_board_named(salvage_home, monkeypatch):
    honest = contracts.generate

    def thinned(*arguments):
        layout = honest(*arguments)
        return layout._replace(hostiles=layout.hostiles[:1])

    monkeypatch.setattr(contracts, "generate", thinned)
    session, payloads = signed(2)
    session.contract()
    assert_unlawful(salvage_home, framed(payloads), "not the one that was signed for")


def test_verify_rejects_a_boarding_on_other_dice(salvage_home):
    number = OPENINGS[[contract.kind for contract in CAMPAIGN.contracts].index("job")]
    data = rewritten(PAYLOADS, number, lambda record: record["header"].update(seed=7))
    assert_unlawful(salvage_home, data, "not the one that was signed for")


def test_verify_rejects_a_contract_with_another_rival_or_catalogue(salvage_home):
    kinds = [contract.kind for contract in CAMPAIGN.contracts]
    match, job = OPENINGS[kinds.index("match")], OPENINGS[kinds.index("job")]
    for data in (
        rewritten(PAYLOADS, match, lambda record: record["header"].update(players=["human", "random"])),
        rewritten(PAYLOADS, job, lambda record: record["set_up"]["catalogue"]["names"].pop()),
    ):
        assert_unlawful(salvage_home, data, "not the one that was signed for")
