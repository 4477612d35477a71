"""Which saves count in the record, and as what kind of game."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tui_salvage.ai.levels import LEVELS, level_and_style
from tui_salvage.assets import FORMATS, builtin_components
from tui_salvage.engine import Components, Seat, other
from tui_salvage.engine.score import leader
from tui_salvage.engine.state import Ending, Win
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.folder import MatchSummary, Summary, Unreadable
from tui_salvage.saves.log import read_log, unpack
from tui_salvage.saves.match import HUMAN, Header, Mark, read_match
from tui_salvage.saves.older import first_rich, with_coin_rule

Kind = Literal["standard", "known", "assisted", "practice", "custom"]
"""Only standard games are rated. A known game was played on a deal that the player could have seen."""


class Game(NamedTuple):
    """A finished game of one person against a bot."""

    kind: Kind
    level: str
    style: str
    seat: Seat
    won: bool
    by: Ending
    way: Win | None = None
    """Which of the three ways the person won in, if any."""
    had_deal: bool = False
    """Whether it was dealt its cards from a larger box, as in `rich`."""


class Abandoned(NamedTuple):
    """An unfinished game of one person against a bot."""

    kind: Kind
    level: str


class Record(NamedTuple):
    games: list[Game]
    """In the order in which they were started."""
    abandoned: list[Abandoned]

    def part(self, is_rated: bool) -> "Record":
        """The standard games, or all the others."""
        return Record(
            [game for game in self.games if (game.kind == "standard") == is_rated],
            [game for game in self.abandoned if (game.kind == "standard") == is_rated],
        )


def distinct_matches(saves: Iterable[Summary | Unreadable]) -> list[MatchSummary]:
    """One save for each match, in the order started. Of its copies, the first to be finished stands.

    The saves come as `list_saves` gives them, the latest played first.
    """
    matches = [save for save in saves if isinstance(save, MatchSummary)]
    standing: dict[tuple[datetime, int], MatchSummary] = {}
    for save in sorted(matches, key=lambda save: save.is_over):
        standing[identity(save.header)] = save
    return [standing[key] for key in sorted(standing)]


def identity(header: Header) -> tuple[datetime, int]:
    """What a match has in common with its copies, and with no other."""
    return header.started, header.seed


def persons_seat(header: Header) -> Seat | None:
    """The seat of the one person who plays a bot. None in any other game."""
    if header.players.count(HUMAN) != 1:
        return None
    return 0 if header.players[0] == HUMAN else 1


def read_record(saves: Iterable[Summary | Unreadable]) -> Record:
    entries = [entry_for(save) for save in distinct_matches(saves)]
    finished = [entry for entry in entries if isinstance(entry, Game)]
    return Record(finished, [entry for entry in entries if isinstance(entry, Abandoned)])


def entry_for(save: MatchSummary) -> Game | Abandoned | None:
    """What this save adds to the record."""
    if (seat := persons_seat(save.header)) is None:
        return None
    level, style = level_and_style(save.header.players[other(seat)])
    kind = kind_of_game(save.header, save.marks, save.path)
    if save.result is None:
        return Abandoned(kind, level)
    won, by = save.result.winner == seat, save.result.by
    way: Win | None = None
    if won and by != "resignation":
        way = by
    elif won and _led_the_count(save, seat):
        way = "count"
    return Game(kind, level, style, seat, won, by, way, bool(save.header.components.deal))


def _led_the_count(save: MatchSummary, seat: Seat) -> bool:
    if save.scores[0] == save.scores[1]:
        with suppress(SaveError):
            return leader(read_match(save.path).steps[-1].state) == seat
    return save.scores[seat] > save.scores[other(seat)]


def kind_of_game(header: Header, marks: tuple[Mark, ...], path: Path) -> Kind:
    if "practice" in marks:
        return "practice"
    is_against_levels = all(name == HUMAN or level_and_style(name)[0] in LEVELS for name in header.players)
    if not (is_against_levels and _plays_as_built_in(header.components, path)):
        return "custom"
    if "assisted" in marks:
        return "assisted"
    return "known" if header.known_deal else "standard"


def _plays_as_built_in(components: Components, path: Path) -> bool:
    rules = _unlettered(components)
    if rules in _built_in_rules():
        return True
    return replace(rules, coin_any_time=False) == _built_in_rules()[0] and _predates_the_coin_rule(path)


def _predates_the_coin_rule(path: Path) -> bool:
    """Whether the save is from when the coin at any time was the game's rule, and no house rule."""
    with suppress(SaveError, IndexError, ValueError):
        header = unpack(read_log(path).payloads[0])
        return with_coin_rule(header) != header
    return False


@cache
def _built_in_rules() -> list[Components]:
    """Classic's come first."""
    return [*map(_unlettered, (*map(builtin_components, FORMATS), first_rich()))]


def _unlettered(components: Components) -> Components:
    return replace(
        components,
        mods={key: replace(mod, name="", flavour="") for key, mod in components.mods.items()},
        mobs={key: replace(mob, name="", flavour="") for key, mob in components.mobs.items()},
    )
