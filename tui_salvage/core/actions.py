"""What the rule sets share about an action: the ways to refuse it, and a notation of a verb and words."""

from collections.abc import Mapping
from typing import TypeVar


class NotationError(ValueError):
    """The text is not an action."""


class IllegalActionError(ValueError):
    """The rules do not allow this action now. The message says why."""


class RuleBreakError(ValueError):
    """A recorded step is not what the rules give. The message names it."""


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
