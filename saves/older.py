"""Brings the records of earlier releases up to date. Nothing outside `saves` knows their names or notation.

Each function takes a record as plain data, before it is converted.
"""

import re
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from tui_salvage.assets import builtin_components
from tui_salvage.engine import Components

EDITION = 6
"""The edition of the rules. It goes up with any change to what a job's or a campaign's decision leads to."""
FIRST_EDITION = 1
"""A record of this one does not name its edition."""
Edition = Annotated[int, Meta(ge=FIRST_EDITION, le=EDITION)]

# Formats 1 and 2 had these in their code. They stay as they are when the built-in catalogue changes.
_HOSTILES: dict[str, dict[str, object]] = {
    "scavenger": {"glyph": "S", "depths": [1, 1]},
    "crawler": {"glyph": "C", "depths": [1, 1]},
    "sentry": {
        "glyph": "T",
        "depths": [4, 8],
        "objectives": ["data", "cargo", "seal", "purge"],
        "guards": True,
    },
    "brute": {"glyph": "B", "depths": [1], "objectives": ["vault"], "guards": True},
}


def count_earlier_steps(earlier_steps: int, steps: int, edition: int) -> int:
    """How many steps are from earlier editions, once a record of this edition follows so many steps.

    Only today's rules exist, so `verify` cannot check the outcomes of those.
    """
    if edition == EDITION:
        return earlier_steps
    if earlier_steps != steps:
        raise ValueError("a record of earlier rules follows one of today's")
    return steps + 1


def with_coin_rule(table: object) -> object:
    """A header or a box with its components' rule for the coin, which formats 1 and 2 allowed at any time."""
    if isinstance(table, dict) and isinstance(components := table.get("components"), dict):
        return {**table, "components": {"coin_any_time": True, **components}}
    return table


def first_rich() -> Components:
    """The `rich` format up to release 0.5.0, which had classic's cards."""
    return replace(builtin_components(), chips_return=True)


def update_job_record(record: Any) -> None:
    """Give the catalogue its packs, and write `hit` for what was `strike`."""
    if "catalogue" in record:
        _add_packs(record["catalogue"]["hostiles"])
    for fact in (record, *record["events"]):
        if "action" in fact:
            fact["action"] = re.sub(r"^(\d) strike ", r"\1 hit ", fact["action"])


def update_campaign_record(record: Any) -> None:
    """Give the box its coin rule and packs, and write `strain` for what was the mecha's `stress`.

    Spare cash was once swept into debts, in a `surplus` phase and to whoever was `first_in_line`.
    """
    if "box" in record:
        record["box"] = with_coin_rule(record["box"])
        box = record["box"]
        _add_packs(box["catalogue"]["hostiles"])
        box["terms"] = {key.replace("stress", "strain"): value for key, value in box["terms"].items()}
    if "action" in record:
        record["action"] = record["action"].replace("repair stress", "repair strain")
    if "events" in record:
        record["events"] = [event for event in record["events"] if event.get("duty") != "first_in_line"]
    for event in record.get("events", ()):
        if event.get("phase") == "surplus":
            event["phase"] = "dock"
        for fact, key in ((event, "gauge"), (event.get("work", {}), "hull")):
            if fact.get(key) == "stress":
                fact[key] = "strain"


def _add_packs(hostiles: dict[str, dict[str, object]]) -> None:
    if not any(breed.get("depths") for breed in hostiles.values()):
        for key, breed in hostiles.items():
            breed.update(_HOSTILES.get(key, {}))
