"""Autoplays many seeded campaigns, with real matches and boardings, and sums their figures."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from tui_salvage.ai.arena.games import Figures, Series, Totals, play_on
from tui_salvage.ai.boarding.simulation import abandon, autoplayed, walk_out
from tui_salvage.ai.campaign import Habit
from tui_salvage.ai.campaign.repairs import mecha_worth
from tui_salvage.ai.campaign.steward import next_actions
from tui_salvage.ai.coach.deal import fair_seed
from tui_salvage.ai.levels import player_for
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.flow import Settle, Take
from tui_salvage.campaign.contracts import CORES, deal_key, players_of, set_up_job, set_up_match
from tui_salvage.campaign.rules import Step, decide, set_up
from tui_salvage.campaign.settlement import Played
from tui_salvage.campaign.state import BoardingPosting, MatchPosting, Posting, State
from tui_salvage.campaign.terms import Box
from tui_salvage.core.chance import game_dice
from tui_salvage.errors import SalvageError

DRIVER = "pilot"
MOST_ACTIONS = 3000
"""A campaign that takes more has stalled."""


def play_contract(state: State, habit: Habit = "sensible") -> Played:
    """The contract under way, from its set-up to its end."""
    posting, seed = state.engagements[-1].posting, state.engagements[-1].seed
    if isinstance(posting, BoardingPosting):
        start = set_up_job(state)
        if habit == "walk-out" and posting.key != "vault":
            return list(autoplayed(start, seed, walk_out))
        if habit == "sacrifice":
            victim = max(start.state.crew, key=lambda member: member.sheet.debt)
            return list(autoplayed(start, seed, partial(abandon, victim.id)))
        return list(autoplayed(start, seed))
    first, second = map(player_for, players_of(state, DRIVER))
    seed = fair_seed(state.box.components, deal_key(state))
    return play_on(set_up_match(state, seed), (first, second), seed)


def autoplay(box: Box, seed: int, habit: Habit = "sensible") -> list[Step]:
    """A whole campaign, with the luck that a live one has on this seed."""
    steps = [set_up(box, game_dice(seed, 0))]
    while not (state := steps[-1].state).ending:
        if len(steps) > MOST_ACTIONS:
            raise SalvageError(
                f"the campaign on seed {seed} stalled: not over after {MOST_ACTIONS:,} actions"
            )
        is_under_way = state.phase == "contract"
        played = play_contract(state, habit) if is_under_way else ()
        for action in (Settle(),) if is_under_way else next_actions(state, habit):
            steps.append(decide(steps[-1].state, action, game_dice(seed, len(steps)), played))
    return steps


def _gains(steps: Sequence[Step], gauge: str) -> Iterator[int]:
    for before, step in pairwise(steps):
        for event in step.events:
            if isinstance(event, ev.Worn) and event.gauge == gauge:
                yield event.wear.grade - before.state.mecha.wear(event.gauge).grade


def _after_the_cores(steps: Sequence[Step]) -> list[Posting]:
    """The contracts that were signed with every core in hand."""
    signed = (step.state for step in steps if isinstance(step.action, Take))
    return [state.engagements[-1].posting for state in signed if len(state.cores) == CORES]


def _is_for_pay_alone(posting: Posting) -> bool:
    if isinstance(posting, MatchPosting):
        return not (posting.is_launch or posting.trophy)
    return not (posting.has_strange_tech or posting.contract.hulk)


def _figures(box: Box, habit: Habit, seed: int) -> Figures:
    steps = autoplay(box, seed, habit)
    end, events = steps[-1].state, [event for step in steps for event in step.events]
    matches = [bool(e.won) for e in end.engagements if isinstance(e.posting, MatchPosting)]
    jobs = [bool(e.won) for e in end.engagements if isinstance(e.posting, BoardingPosting)]
    structure, strain = list(_gains(steps, "structure")), list(_gains(steps, "strain"))
    has_grown = mecha_worth(end) > mecha_worth(steps[0].state)
    criticals = sum(isinstance(event, ev.Broke | ev.WentOffline | ev.Glanced) for event in events)
    return {
        str(end.ending): (1, 1),
        f"won in {end.turnaround}": (1, int(end.is_won)),
        "won": (int(end.is_won), 1),
        "matches_won": (sum(matches), len(matches)),
        "jobs_won": (sum(jobs), len(jobs)),
        "struck": (int(any(isinstance(event, ev.Struck) for event in events)), 1),
        "contracts_to_win": (end.turnaround * end.is_won, int(end.is_won)),
        "grown": (int(has_grown and end.is_won), int(end.is_won)),
        "for_pay_alone": (sum(map(_is_for_pay_alone, _after_the_cores(steps))), 1),
        "boardings": (len(jobs), 1),
        "deaths": (sum(isinstance(event, ev.Departed) and event.how == "dead" for event in events), 1),
        "structure": (sum(structure), len(structure)),
        "stress": (sum(strain), len(strain)),
        "criticals": (criticals, len(strain)),
    }


def simulate(box: Box, habit: Habit, series: Series) -> Totals:
    """The sums over a series of campaigns. Each ending, and each length of a win, is a figure too."""
    return series.play("campaign", partial(_figures, box, habit))
