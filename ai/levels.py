"""The computer players by name. The network loads only when one of them is asked to play."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from threading import Event
from typing import Protocol

import msgspec.toml
from msgspec import Struct

from tui_salvage.assets import read_text
from tui_salvage.engine import Action, Chance, State, legal_actions
from tui_salvage.engine.state import Win


class Style(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A way of playing that any level can take. assets/rivals.toml explains its keys, and a level's."""

    about: str
    dislikes: dict[Win, float] = {}
    habit: str = ""
    pull: float = 0
    error_share: float = 1


class Level(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    about: str
    budget: int
    patience: tuple[int, int] = (0, 0)
    error: float = 0
    greed: float = 0
    focus: float = 0
    pull_share: float = 1


class _Roster(Struct):
    levels: dict[str, Level]
    styles: dict[str, Style]


_ROSTER = msgspec.toml.decode(read_text("rivals.toml"), type=_Roster)
LEVELS, STYLES = _ROSTER.levels, _ROSTER.styles
DEFAULT_LEVEL = "pilot"


def styled(level: str, style: str) -> str:
    """A rival's name, such as `pilot:hunter`. With no style it is the bare level, the all-rounder."""
    return f"{level}:{style}" if style else level


def level_and_style(name: str) -> tuple[str, str]:
    level, _, style = name.partition(":")
    return level, style


RIVALS = tuple(styled(level, style) for level in LEVELS for style in ("", *STYLES))
BOTS = ("random", *RIVALS)


def describe_names(names: Collection[str]) -> str:
    """RIVALS or BOTS as a short phrase, for help and error messages."""
    bare = ", ".join(name for name in names if not level_and_style(name)[1])
    return f"{bare}, or a level with {', '.join(f':{style}' for style in STYLES)}"


EXEC = "exec:"
OUTSIDE = "outside"
"""What a save calls any outside bot. Saves get shared, and commands hold paths and tokens."""


class Player(Protocol):
    def __call__(self, state: State, chance: Chance, stop: Event | None = None) -> Action:
        """A legal action for the state's actor. `chance` is the player's own luck, never the game's dice.

        Once `stop` is set, a player that is still thinking answers with what it has.
        An outside bot has nothing by then, and raises BotError.
        """


def play_randomly(state: State, chance: Chance, stop: Event | None = None) -> Action:
    return chance.pick(legal_actions(state))


def player_for(name: str) -> Player:
    """The built-in player of this name."""
    if name == "random":
        return play_randomly
    from tui_salvage.ai.rival import Rival

    level_name, style_name = level_and_style(name)
    return Rival(LEVELS[level_name], STYLES[style_name] if style_name else Style(about=""))


@contextmanager
def seated(name: str) -> Iterator[Player]:
    """A built-in player, or for `exec:COMMAND` a program that runs until the block ends.

    The name must come from the user, never from a save. An outside bot raises BotError when it fails.
    """
    if name.startswith(EXEC):
        from tui_salvage.ai.outside import OutsideBot

        with OutsideBot(name.removeprefix(EXEC)) as bot:
            yield bot
    else:
        yield player_for(name)


def saved_name(name: str) -> str:
    """A player's name as a save may hold it."""
    return OUTSIDE if name.startswith(EXEC) else name
