"""Autoplays many seeded campaigns, with real matches and boardings, and sums their figures."""

from functools import partial
from itertools import takewhile
from threading import Event

from tui_salvage import engine
from tui_salvage.ai.arena.games import Figures, Series, Totals, play_on
from tui_salvage.ai.boarding.simulation import abandon, autoplayed, walk_out
from tui_salvage.ai.campaign import Habit
from tui_salvage.ai.campaign.steward import next_actions
from tui_salvage.ai.coach.judgements import fair_seed
from tui_salvage.ai.levels import player_for
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.flow import Settle
from tui_salvage.campaign.contracts import CORES, deal_key, players_of, set_up_job, set_up_match
from tui_salvage.campaign.rules import Step, decide, set_up
from tui_salvage.campaign.settlement import Played
from tui_salvage.campaign.state import BoardingPosting, MatchPosting, State
from tui_salvage.campaign.terms import Box
from tui_salvage.core.chance import Chance, game_dice
from tui_salvage.engine.board import CAMPS
from tui_salvage.errors import SalvageError

DRIVER = "pilot"
SHORT_WAIT = 2
"""In contracts, between the last core and Launch."""
MOST_ACTIONS = 3000
"""A campaign that takes more has stalled."""


def _idle(state: engine.State, chance: Chance, stop: Event | None = None) -> engine.Action:
    """Lose a match at the least cost to the mecha: pace about the camp, and keep out of fights."""

    def danger(action: engine.Action) -> int:
        if isinstance(action, engine.Move):
            return 0 if action.to == CAMPS[state.actor] else 1 + bool(state.mob_at(action.to))
        return not isinstance(action, engine.Retreat)

    return min(engine.legal_actions(state), key=danger)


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
    players = list(map(player_for, players_of(state, DRIVER)))
    if habit == "throw" and len(state.cores) == CORES and not posting.is_launch:
        players[posting.seat] = _idle
    seed = fair_seed(state.box.components, deal_key(state))
    return play_on(set_up_match(state, seed), (players[0], players[1]), seed)


def autoplay(box: Box, seed: int, habit: Habit = "sensible") -> list[Step]:
    """A whole campaign, with the luck that a live one has on this seed."""
    steps = [set_up(box, game_dice(seed, 0))]
    while not (state := steps[-1].state).ending:
        if len(steps) > MOST_ACTIONS:
            raise SalvageError(f"the campaign on seed {seed} stalled after {MOST_ACTIONS:,} actions")
        is_under_way = state.phase == "contract"
        played = play_contract(state, habit) if is_under_way else ()
        for action in (Settle(),) if is_under_way else next_actions(state, habit):
            steps.append(decide(steps[-1].state, action, game_dice(seed, len(steps)), played))
    return steps


def _wait_for_launch(end: State) -> int:
    """The contracts after the last core, up to the first try at Launch or the end."""
    latest_first = takewhile(lambda each: not (each.won and each.posting.has_core), reversed(end.engagements))
    keys = [each.posting.key for each in latest_first][::-1]
    return [*keys, "launch"].index("launch")


def _figures(box: Box, habit: Habit, seed: int) -> Figures:
    steps = autoplay(box, seed, habit)
    end, events = steps[-1].state, [event for step in steps for event in step.events]
    matches = [bool(e.won) for e in end.engagements if isinstance(e.posting, MatchPosting)]
    jobs = [bool(e.won) for e in end.engagements if isinstance(e.posting, BoardingPosting)]
    costs = {event.on for event in events if isinstance(event, ev.Spent | ev.Borrowed)}
    has_cores = len(end.cores) == CORES
    return {
        str(end.ending): (1, 1),
        "won": (int(end.is_won), 1),
        "matches_won": (sum(matches), len(matches)),
        "jobs_won": (sum(jobs), len(jobs)),
        "struck": (int(any(isinstance(event, ev.Struck) for event in events)), 1),
        "contracts_to_win": (end.turnaround * end.is_won, int(end.is_won)),
        "paid_for_repairs": (int("repairs" in costs), 1),
        "short_wait": (int(has_cores and _wait_for_launch(end) <= SHORT_WAIT), int(has_cores)),
        "seats": (len(end.seated) * end.is_won, 1),
        "boardings": (len(jobs), 1),
        "deaths": (sum(isinstance(event, ev.Departed) and event.how == "dead" for event in events), 1),
    }


def simulate(box: Box, habit: Habit, series: Series) -> Totals:
    """The sums over a series of campaigns. Each ending is a figure too."""
    return series.play("campaign", partial(_figures, box, habit))
