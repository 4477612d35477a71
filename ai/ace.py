"""Ace: the full network, and a search several turns deep."""

from threading import Event

from tui_salvage.ai.network import shipped
from tui_salvage.ai.search import search
from tui_salvage.engine import Action, Chance, State

WORK = 1000


def choose(state: State, chance: Chance, stop: Event | None = None) -> Action:
    return search(shipped("ace"), state, WORK, chance, stop)[0].action
