"""Veteran: a small network, and a short search."""

from threading import Event

from tui_salvage.ai.network import shipped
from tui_salvage.ai.search import search
from tui_salvage.engine import Action, Chance, State

WORK = 100


def choose(state: State, chance: Chance, stop: Event | None = None) -> Action:
    return search(shipped("veteran"), state, WORK, chance, stop)[0].action
