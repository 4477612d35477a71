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
    name, players, standing = _columns(save)
    is_cut = isinstance(save, folder.Summary) and save.has_cut_records
    score = "{}:{}".format(*save.scores) if isinstance(save, folder.MatchSummary) else ""
    return name, players, f"(moves to rescue) {standing}" if is_cut else standing, score


def _columns(save: folder.Summary | folder.Unreadable) -> tuple[str, str, str]:
    if isinstance(save, folder.Unreadable):
        return printable(save.name), "", printable(save.error.cause)
    if isinstance(save, folder.BoardingSummary):
        return printable(save.name), "Boarding job", _job_standing(save.standing)
    if isinstance(save, folder.CampaignSummary):
        return (
            printable(save.name),
            f"Campaign, {printable(save.standing.difficulty)}",
            _campaign_standing(save.standing),
        )
    assert isinstance(save, folder.MatchSummary)
    names = [player_name(player) for player in save.header.players]
    players = "Two players" if names == ["You", "You"] else " v ".join(names)
    players = f"Daily {save.header.daily}" if save.header.daily else players
    if save.result:
        winner = Cast.of(save.header.players, player_name).names[save.result.winner]
        standing = f"{winner} won {WINS[save.result.by]}"
    else:
        standing = f"Round {save.round} of {save.header.components.rounds}"
    return printable(save.name), players, "".join(f"({mark}) " for mark in save.marks) + standing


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
