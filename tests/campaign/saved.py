"""Campaigns saved in memory, and ways to save them badly."""

import random
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import msgpack
from msgspec.structs import replace

from tests.campaign.flailing import SHORT, flail
from tests.saves.samples import framed
from tui_salvage.campaign.rules import set_up
from tui_salvage.core.chance import game_dice
from tui_salvage.saves.campaign import Campaign, record_of
from tui_salvage.saves.log import encode
from tui_salvage.saves.outlines import CampaignHeader
from tui_salvage.session.campaign import CampaignSession

BRIEF = replace(SHORT, terms=replace(SHORT.terms, days=23))
"""There is time for three contracts."""


class Memory(list):
    """In place of a Writer."""

    path = Path("memory")

    def close(self):
        pass


def begun(box, seed):
    header, opening = (
        CampaignHeader(seed, datetime(2026, 12, 31, tzinfo=UTC)),
        set_up(box, game_dice(seed, 0)),
    )
    payloads = Memory([encode(header), encode(record_of(opening))])
    return CampaignSession(Campaign(header, [opening], []), payloads), payloads


def finish(session):
    while not session.is_over:
        flail(session, session.header.seed)
    return session.game


@cache
def flailed(seed, is_brief=True):
    """A campaign of random play, and its records."""
    session, payloads = begun(BRIEF if is_brief else SHORT, seed)
    return finish(session), payloads


def rewritten(payloads, number, change):
    """The save up to a record, which is changed in place and given a good checksum."""
    record = msgpack.unpackb(payloads[number])
    change(record)
    return framed([*payloads[:number], msgpack.packb(record)])


def _events(record):
    return record.get("play", record.get("set_up", record)).get("events", ())


def event_in(record, kind, index=0):
    return [event for event in _events(record) if event["event"] == kind][index]


def first(payloads, kind):
    """The number of the first record with such an event, be it the campaign's or a contract's."""
    records = enumerate(map(msgpack.unpackb, payloads))
    return next(n for n, record in records if any(event["event"] == kind for event in _events(record)))


def _places(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from _places(data[key])


_WORDS = (
    *("", "z", "\x1b[2J\n", "1", "5", "pistol", "armax", "twin-feed", "service-iv", "scavenger", "frame"),
    *(
        "muster",
        "dock",
        "contract",
        "payday",
        "over",
        "sun",
        "two seats",
        "dead",
        "found",
        "fitted",
    ),
)
_NUMBERS = (-1, 0, 1, 2, 5, 200, -(2**40), 2**40, 2**64 - 1)


def spoilt(payloads, seed):
    """The save up to some record, with one value in it changed, missing or taken from another record."""
    chance = random.Random(seed)
    records = [msgpack.unpackb(payload) for payload in payloads]
    events = [event for record in records for event in record.get("events", ())]

    def spoil(record):
        if "events" in record and chance.random() < 0.25:
            record["events"].insert(chance.randint(0, len(record["events"])), chance.choice(events))
            return
        parts = [record[key] for key in ("events", "box", "header", "set_up", "play") if record.get(key)]
        holder, key = chance.choice(list(_places(chance.choice(parts))))
        if chance.random() < 0.25:
            del holder[key]
        elif isinstance(holder[key], str):
            holder[key] = chance.choice(_WORDS)
        elif isinstance(holder[key], bool):
            holder[key] = not holder[key]
        else:
            holder[key] = chance.choice(_NUMBERS if isinstance(holder[key], int) else (None, [], {}))

    kind = chance.choice(["set-up", "decision", "decision", "contract", "play"])
    return rewritten(
        payloads, chance.choice([n for n, r in enumerate(records) if r.get("record") == kind]), spoil
    )
