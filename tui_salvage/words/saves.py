"""How a save is described in a list."""

from pathlib import Path

from tui_salvage.printable import printable
from tui_salvage.saves import folder
from tui_salvage.saves.outlines import BoardingStanding, CampaignStanding
from tui_salvage.words.match.ending import WINS
from tui_salvage.words.match.names import Cast, player_name
from tui_salvage.words.names import counted, sentence


def save_columns(save: folder.Summary | folder.Unreadable) -> tuple[str, str, str]:
    """A save's name, who plays, and how the game stands, with a match's score."""
    name, players, standing, score = save_cells(save)
    return name, players, f"{standing}, {score}" if score else standing


def save_cells(save: folder.Summary | folder.Unreadable) -> tuple[str, str, str, str]:
    """`save_columns` with the score apart, for a table that may have to shorten the rest."""
    name, score = printable(save.name), ""
    if isinstance(save, folder.Unreadable):
        return name, "", printable(save.error.cause), score
    if isinstance(save, folder.BoardingSummary):
        game, standing = "Boarding job", _job_standing(save.standing)
    elif isinstance(save, folder.CampaignSummary):
        game, standing = f"Campaign, {printable(save.standing.difficulty)}", _campaign_standing(save.standing)
    else:
        assert isinstance(save, folder.MatchSummary)
        (game, standing), score = _players_and_standing(save), "{}:{}".format(*save.scores)
    return name, game, "(moves to rescue) " * save.has_cut_records + standing, score


def _players_and_standing(save: folder.MatchSummary) -> tuple[str, str]:
    names = [player_name(player) for player in save.header.players]
    players = "Two players" if names == ["You", "You"] else " v ".join(names)
    players = f"Daily {save.header.daily}" if save.header.daily else players
    if save.result:
        winner = Cast.of(save.header.players, player_name).names[save.result.winner]
        standing = f"{winner} won {WINS[save.result.by]}"
    else:
        standing = f"Round {save.round} of {save.header.components.rounds}"
    return players, "".join(f"({mark}) " for mark in save.marks) + standing


def _job_standing(job: BoardingStanding) -> str:
    objective = sentence(printable(job.objective))
    if job.success is not None:
        return f"{objective}: {'done' if job.success else 'failed'} in round {job.round}"
    return f"{objective}: round {job.round}" if job.round else f"{objective}: not begun"


def _campaign_standing(campaign: CampaignStanding) -> str:
    if campaign.ending is None:
        return f"Day {campaign.day}, {counted(campaign.cores, 'core')}"
    losses = {"sun": "Lost to the sun", "reclaimed": "Lost to the company"}
    return losses.get(campaign.ending, f"Launched, {printable(campaign.ending)}")


def cut_records_advice(save: Path) -> str:
    command = f"salvage rescue {folder.save_argument(save)}"
    return f"Some moves were cut off {printable(save.stem)}. To get them back, run: {command}"


def way_back(save: folder.Summary | folder.Unreadable) -> str:
    """The label of the choice that continues a save."""
    if isinstance(save, folder.CampaignSummary):
        return f"Continue from day {save.standing.day}"
    if isinstance(save, folder.BoardingSummary):
        return f"Continue from round {save.standing.round}"
    return f"Continue from round {save.round}" if isinstance(save, folder.MatchSummary) else "Continue"
