"""One whole boarding job, and ways to save it badly."""

import random
from datetime import UTC, datetime

import msgpack
from msgspec.structs import replace

from tests.boarding.decks import campaign_job
from tests.saves.samples import framed
from tui_salvage.ai.boarding import autoplay
from tui_salvage.boarding.orders.base import Proceed
from tui_salvage.boarding.orders.options import expenses, options
from tui_salvage.boarding.rules import decide
from tui_salvage.core.chance import game_dice
from tui_salvage.saves.boarding import Boarding, record_of
from tui_salvage.saves.log import encode
from tui_salvage.saves.outlines import BoardingHeader


def encode_job(job):
    return [encode(job.header), *(encode(record_of(step)) for step in job.steps)]


def autoplayed(seed):
    steps = [campaign_job(seed)]
    while not (state := steps[-1].state).is_over:
        action = autoplay.choose(state) if state.ready else Proceed()
        steps.append(decide(state, action, game_dice(seed, len(steps))))
    return steps


def flailed(seed):
    """Half autoplay and half any allowed action, to reach the events that good play never does."""
    chance, steps = random.Random(seed), [campaign_job(seed)]
    while not (state := steps[-1].state).is_over:
        action = autoplay.choose(state) if state.ready else Proceed()
        if chance.random() < 0.05:
            action = chance.choice([action, *expenses(state)])
        elif state.ready and chance.random() < 0.5:
            option = chance.choice([o for o in options(state, state.ready[0]) if o.order.verb != "leave"])
            action = option.approach or option.order
        steps.append(decide(state, action, game_dice(seed, len(steps))))
    return steps


STEPS = autoplayed(3)
JOB = Boarding(BoardingHeader(3, datetime(2026, 12, 31, 23, 5, tzinfo=UTC)), STEPS)
PAYLOADS = encode_job(JOB)


def rewritten(number, change):
    """The save up to a step, whose record is changed in place and given a good checksum."""
    record = msgpack.unpackb(PAYLOADS[number + 1])
    change(record)
    return framed([*PAYLOADS[: number + 1], msgpack.packb(record)])


def _places(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from _places(data[key])


def spoilt(seed):
    """The save up to some step, with one value in that step changed or missing."""
    chance = random.Random(seed)

    def spoil(record):
        part = record[chance.choice(sorted(record.keys() & {"events", "catalogue"}))]
        holder, key = chance.choice(list(_places(part)))
        if chance.random() < 0.2:
            del holder[key]
        elif isinstance(holder[key], str):
            holder[key] = chance.choice(["", "1", "a", "z", "crew", "pistol", "\x1b[2J"])
        else:
            holder[key] = chance.choice([-1, 0, 1, 200, 383, 2**40, None, []])

    return rewritten(chance.choice([0, chance.randrange(len(STEPS))]), spoil)


def with_event(number, old, new):
    """The save up to a step, with one of its events swapped."""
    step = replace(STEPS[number], events=tuple(new if e is old else e for e in STEPS[number].events))
    return framed(encode_job(replace(JOB, steps=[*STEPS[:number], step])))
