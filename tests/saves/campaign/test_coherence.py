"""Records with good checksums and bad contents are refused in one line, or else do no harm."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.campaign.flailing import flail
from tests.campaign.saved import MIXED, Memory, event_in, first, flailed, rewritten, spoilt
from tests.saves.samples import framed, saved
from tui_salvage.choices.campaign.desk import TABS
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.folder import save_folder
from tui_salvage.saves.games import read_save
from tui_salvage.session.campaign import CampaignSession
from tui_salvage.words.campaign.prose import tell_campaign

PAYLOADS = flailed(MIXED)[1]


def look_at(opener, state, depth=3):
    page = opener(state)
    # The shop's rows are many and alike.
    choices = page.choices[:1] if len(page.choices) > 8 and depth < 3 else page.choices
    for choice in choices:
        if choice.opens and depth:
            look_at(choice.opens, state, depth - 1)


def read(data):
    return read_save(saved(save_folder(), data))


def is_usable(data, seed):
    try:
        session = CampaignSession(read(data), Memory())
    except SaveError as error:
        assert str(error).isprintable()
        return False
    for opener in TABS.values():
        look_at(opener, session.state)
    contracts = sum(engagement.won is not None for engagement in session.state.engagements)
    while not session.is_over and sum(e.won is not None for e in session.state.engagements) == contracts:
        flail(session, seed)
    for opener in TABS.values():
        opener(session.state)
    assert all(line.text.isprintable() for line in tell_campaign(session.steps))
    return True


@settings(max_examples=150)
@given(st.integers(0, 2**32))
def test_a_spoilt_save_is_refused_or_can_be_shown_and_played(seed):
    is_usable(spoilt(PAYLOADS, seed), seed)


def test_the_unspoilt_save_is_usable():
    assert is_usable(framed(PAYLOADS[:30]), 0)


def adding(**event):
    return lambda record: record.get("play", record)["events"].append(event)


def changing(kind, **fields):
    return lambda record: event_in(record, kind).update(fields)


def lacking(table, key):
    return lambda record: record["box"]["catalogue"][table].pop(key)


def deserted(record):
    record["box"]["catalogue"]["hostiles"].clear()


def pricing(record):
    record["box"]["catalogue"]["weapons"]["knife"]["cost"] = -5


def flawless(record):
    del event_in(record, "Joined")["sheet"]["flaw"]


def without_a_clo(record):
    event_in(record, "Joined", -1)["sheet"]["role"] = "expert"


SPOILS = {
    "endless XP": ("Experienced", changing("Experienced", xp=10**5)),
    "a sum that cannot be saved again": ("Earned", changing("Earned", amount=2**64 - 1)),
    "an overdraft": ("Earned", changing("Earned", amount=-1)),
    "no flaw": ("Joined", flawless),
    "no C.L.O.": ("Joined", without_a_clo),
    "a price below nothing": ("Joined", pricing),
    "a wreck with no hostiles": ("Joined", deserted),
    "no weapon for the Vault": ("Joined", lacking("weapons", "bulky-ripper")),
    "no gun for a Marine": ("Joined", lacking("weapons", "t-98xml")),
    "a death before signing on": (
        "Joined",
        adding(event="Departed", who=1, how="dead", applicant={"name": "A", "flaw": "jumpy", "luck": ""}),
    ),
    "a find that is nothing": ("Left", adding(event="Found", who="1", find="part:wing")),
}


@pytest.mark.parametrize(("kind", "spoil"), SPOILS.values(), ids=SPOILS)
def test_what_would_fail_later_is_refused_now(kind, spoil):
    with pytest.raises(SaveError, match="damaged in"):
        read(rewritten(PAYLOADS, first(PAYLOADS, kind), spoil))
