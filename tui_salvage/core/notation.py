"""What the notations of a job and a campaign share: a verb names the action, and the other words fill it."""

from collections.abc import Mapping
from typing import TypeVar

from tui_salvage.core.errors import NotationError

Kind = TypeVar("Kind")


def split_verb(text: str, verbs: Mapping[str, Kind], place: int, examples: str) -> tuple[Kind, list[str]]:
    """The kind of action that a line names, and its other words in lower case.

    The verb is word number `place`, counted from 0, or else the last word of a shorter line.
    """
    words = text.lower().split()
    verb = words.pop(min(place, len(words) - 1)) if words else ""
    if verb not in verbs:
        raise NotationError(f"{text.strip()!r} is not an action; actions look like {examples}")
    return verbs[verb], words


def join_verb(verb: str, words: list[str], place: int) -> str:
    """The line that `split_verb` reads."""
    return " ".join((*words[:place], verb, *words[place:]))


def miswritten(usage: str) -> NotationError:
    """The error for a known verb with the wrong words."""
    return NotationError(f"write that as '{usage}'")
