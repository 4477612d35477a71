"""A campaign's records with good checksums and bad contents give one line, and never a traceback."""

import pytest

from tests.campaign.flailing import MIXED
from tests.campaign.saved import event_in, first, flailed, rewritten, spoilt
from tests.saves.samples import saved
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.games import verify_save

PAYLOADS = flailed(MIXED)[1]


@pytest.mark.parametrize("seed", range(40))
def test_a_spoilt_save_is_refused_in_a_line_or_plays_on(salvage, salvage_home, seed):
    saved(salvage_home, spoilt(PAYLOADS, seed))
    typed = "crew\nledger\nworkshop\nshop\nhistory\nstatus\nlog\ncontracts\n1\n1\n"
    for command in (["verify"], ["replay", "--text"], ["resume", "--plain"]):
        run = salvage(*command, "game", typed=typed)
        assert run.err.count("\n") == run.status <= 1
        assert "\x1b" not in run.out + run.err


def adding(**event):
    return lambda record: record.get("play", record)["events"].append(event)


def changing(kind, **fields):
    return lambda record: event_in(record, kind).update(fields)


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
    "a death before signing on": (
        "Joined",
        adding(event="Departed", who=1, how="dead", applicant={"name": "A", "flaw": "jumpy", "luck": ""}),
    ),
    "a find that is nothing": ("Left", adding(event="Found", who="1", find="part:wing")),
}


@pytest.mark.parametrize(("kind", "spoil"), SPOILS.values(), ids=SPOILS)
def test_nonsense_does_not_verify(salvage_home, kind, spoil):
    with pytest.raises(SaveError, match=r"decision \d|the set-up"):
        verify_save(saved(salvage_home, rewritten(PAYLOADS, first(PAYLOADS, kind), spoil)))
