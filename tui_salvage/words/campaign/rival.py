"""What is said of the campaign's rival, and what it says of your matches."""

from functools import cache
from itertools import takewhile

import msgspec.toml
from msgspec import Struct

from tui_salvage.assets import read_text
from tui_salvage.campaign.state import State
from tui_salvage.words.campaign.names import rival_name
from tui_salvage.words.match.characters import character


class _Line(Struct, frozen=True, forbid_unknown_fields=True):
    says: str
    won: bool | None = None
    by: str | None = None
    run: int = 1


class _Script(Struct, frozen=True, forbid_unknown_fields=True):
    lines: tuple[_Line, ...]
    styles: dict[str, str]


@cache
def _script() -> _Script:
    return msgspec.toml.decode(read_text("campaign/rival.toml"), type=_Script)


def manner(state: State) -> str:
    """Such as `Kestrel hunts for your cells`."""
    return f"{rival_name(state)} {_script().styles.get(state.rival_style, 'plays to win')}"


def tally(state: State) -> str:
    won = sum(bool(match.won) for match in state.matches)
    return f"{won} to {len(state.matches) - won}"


def greeting(state: State) -> str:
    """Who the rival is or, once you have met, what it remembers."""
    if not state.matches:
        rival = character(state.rival)
        return f"Rival: {rival_name(state)}. {rival.about if rival else ''}".strip()
    last = state.matches[-1]
    by = "conceded" if last.conceded else last.by
    run = len(list(takewhile(lambda match: match.won == last.won, reversed(state.matches))))
    line = next(
        line
        for line in _script().lines
        if line.won in (None, last.won) and line.by in (None, by) and line.run <= run
    )
    return f'{rival_name(state)}: "{line.says}"'
