"""The computer players by name. A level's module loads only when it is asked for."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from threading import Event
from typing import Protocol

from tui_salvage.engine import Action, Chance, State, legal_actions

LEVELS = {
    "rookie": "Grabs what is near and forgets to look ahead.",
    "pilot": "Weighs the odds and watches all three races.",
    "veteran": "Has learnt from thousands of games what wins.",
    "ace": "Knows more still, and searches several turns ahead.",
}
DEFAULT_LEVEL = "pilot"
STYLES = {
    "hunter": "Comes for your cells.",
    "raider": "Goes for your base.",
    "hoarder": "Banks, keeps out of reach and plays for the count.",
}


def styled(level: str, style: str) -> str:
    """A rival's name, such as `pilot:hunter`. With no style it is the bare level, the all-rounder."""
    return f"{level}:{style}" if style else level


def level_and_style(name: str) -> tuple[str, str]:
    level, _, style = name.partition(":")
    return level, style


RIVALS = tuple(styled(level, style) for level in LEVELS for style in ("", *STYLES))
BOTS = ("random", *RIVALS)


def describe_names(names: Collection[str]) -> str:
    """RIVALS or BOTS, in short."""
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
    match level_and_style(name)[0]:
        case "random":
            return play_randomly
        case "rookie":
            from tui_salvage.ai.rookie import choose
        case "pilot":
            from tui_salvage.ai.pilot import choose
        case "veteran":
            from tui_salvage.ai.veteran import choose
        case "ace":
            from tui_salvage.ai.ace import choose
        case _:
            raise ValueError(f"there is no player {name!r}")
    return choose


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
