"""Reads the records of campaigns from formats 2 and 3, in which the mecha's Strain was called stress."""

from tui_salvage.saves.match.records import with_coin_rule

_RENAMED = {"stress_divisor": "strain_divisor"}
_GAUGE_KEYS = ("gauge", "hull")


def in_todays_words(record: object) -> object:
    """A record as plain data, with today's names. The records of a contract are left as they are."""
    if not isinstance(record, dict) or "events" not in record or "edition" in record:
        return record
    if "box" in record:
        record = {**record, "box": with_coin_rule(record["box"])}
    return _renamed(record, depth=4)


def _renamed(data: object, depth: int) -> object:
    if isinstance(data, list) and depth:
        return [_renamed(part, depth - 1) for part in data]
    if not (isinstance(data, dict) and depth):
        return data
    return {
        _RENAMED.get(key, key): "strain"
        if key in _GAUGE_KEYS and part == "stress"
        else _renamed(part, depth - 1)
        for key, part in data.items()
    }
