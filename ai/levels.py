"""The computer players by name. A level's module loads only when it is asked for."""

from importlib import import_module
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
BOTS = ("random", *LEVELS)


class Player(Protocol):
    def __call__(self, state: State, chance: Chance, stop: Event | None = None) -> Action:
        """A legal action for the state's actor. `chance` is the player's own luck, never the game's dice.

        Once `stop` is set, a player that is still thinking answers with what it has.
        """


def play_randomly(state: State, chance: Chance, stop: Event | None = None) -> Action:
    return chance.pick(legal_actions(state))


def player_for(name: str) -> Player:
    if name == "random":
        return play_randomly
    player: Player = import_module(f"tui_salvage.ai.{name}").choose
    return player
