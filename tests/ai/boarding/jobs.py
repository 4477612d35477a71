from tests.boarding.decks import CATALOGUE
from tui_salvage.ai.boarding.simulation import autoplayed
from tui_salvage.assets import builtin_components
from tui_salvage.boarding.rules import new_job

MODS = list(builtin_components().mods)


def start(seed):
    return new_job(CATALOGUE, MODS, seed)


def played(seed):
    return list(autoplayed(start(seed), seed))
