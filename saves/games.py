"""Reads and checks a save of any kind. A kind's rules load only when one of its saves is opened."""

from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.history import KIND_NAMES, check_rules, fold_as, fold_log, kind_of, verify_log
from tui_salvage.saves.log import Log, read_log
from tui_salvage.saves.match import Match

if TYPE_CHECKING:
    from tui_salvage.saves.boarding import Boarding
    from tui_salvage.saves.campaign import Campaign

Game: TypeAlias = "Match | Boarding | Campaign"


def read_save(path: Path, contract: int | None = None) -> Game:
    """The game up to its last whole record. It asks no rule, takes no lock and writes nothing.

    With a number, from 1, it is that contract of a campaign.
    """
    log = read_log(path)
    if contract is None:
        return fold_log(reader_of(log), path, log)
    from tui_salvage.saves.campaign import Campaign

    played = fold_as(Campaign, path, log).contracts
    if not 1 <= contract <= len(played):
        raise SaveError(path, f"there is no contract {contract}; this campaign has had {len(played)}")
    return played[contract - 1]


def read_lawful_match(path: Path, contract: int | None = None) -> Match:
    """A match that is checked against the rules, for a reader that asks them about each decision."""
    game = read_save(path, contract)
    if not isinstance(game, Match):
        advice = "; `--contract N` picks one of its matches" * (game.kind == "campaign")
        raise SaveError(path, f"this is {KIND_NAMES[game.kind]}, not a match{advice}")
    check_rules(path, game)
    return game


def verify_save(path: Path) -> Game:
    """Like `read_save`, but a cut tail fails too, as does anything that the rules do not allow."""
    log = read_log(path)
    return verify_log(reader_of(log), path, log)


def reader_of(log: Log) -> type[Game]:
    match kind_of(log):
        case "job":
            from tui_salvage.saves.boarding import Boarding

            return Boarding
        case "campaign":
            from tui_salvage.saves.campaign import Campaign

            return Campaign
    return Match
