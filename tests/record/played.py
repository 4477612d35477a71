"""Saves of games that were played some time ago."""

from datetime import UTC, datetime, timedelta

from tests.tables import box, random_game
from tui_salvage.engine import resign
from tui_salvage.saves.folder import save_folder
from tui_salvage.saves.log import BLANK, extend
from tui_salvage.saves.match import Header, Match, encode_match

START = datetime(2026, 1, 1, tzinfo=UTC)


def keep(seed, players=("human", "pilot"), marks=(), components=None, decisions=None, resigns=None, **header):
    """Save a game of random moves as SEED.salvage, started `seed` hours into the year. Returns its result."""
    components = components or box()
    steps = random_game(seed, components)[:decisions]
    if resigns is not None:
        steps.append(resign(steps[-1].state, resigns))
    header = Header(seed, players, components, START + timedelta(hours=seed), **header)
    path = path_of(seed)
    path.write_bytes(extend(path, BLANK, encode_match(Match(header, steps, marks=marks))).data)
    return steps[-1].state.result


def path_of(seed):
    return save_folder() / f"{seed}.salvage"
