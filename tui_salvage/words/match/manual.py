"""Fits a help page to one game's components."""

import re

from msgspec.structs import asdict

from tui_salvage.engine import Components
from tui_salvage.words.match.cards import house_rules
from tui_salvage.words.names import counted

_VARIABLE = re.compile(r'<span class="(\w+)">(.*?)</span>', re.DOTALL)


def with_components(page: str, box: Components) -> str:
    """Fill in what a components file can change. The page has classic's words there, in a named span."""
    words = {
        "rounds": counted(box.rounds, "round"),
        "base_track": counted(box.base_track, "raid"),
        "power_points": box.power_points,
        **asdict(box.start),
        **{key: f"By a house rule, {rule}." for key, rule in house_rules(box).items()},
    }
    return _VARIABLE.sub(lambda span: str(words.get(span[1], span[2])), page)
