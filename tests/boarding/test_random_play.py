"""What must hold however a job is played."""

import os
import re
from functools import cache
from itertools import pairwise
from random import Random
from typing import get_args

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import fields, replace

from tests.boarding.decks import CATALOGUE, campaign_job, cell, deck, play
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import new_items
from tui_salvage.boarding.crew import crew_luck, quick_crew
from tui_salvage.boarding.debrief import debrief
from tui_salvage.boarding.orders.base import Proceed
from tui_salvage.boarding.orders.moving import Undo, Walk, destinations
from tui_salvage.boarding.orders.notation import VERBS, parse_action
from tui_salvage.boarding.orders.options import calls_for_expense, expenses, options
from tui_salvage.boarding.rules import decide
from tui_salvage.boarding.sight import visible_hostiles
from tui_salvage.boarding.state import Charge, unbox
from tui_salvage.boarding.wreck import CELLS, Cell, distance
from tui_salvage.boarding.wreck import steps as deck_of
from tui_salvage.core.actions import IllegalActionError
from tui_salvage.core.chance import Scripted, game_dice
from tui_salvage.words.boarding import choices, describe
from tui_salvage.words.boarding.prose import tell, tell_events

JOBS = int(os.environ.get("SALVAGE_TEST_JOBS", "10"))
MOST_STEPS = 2000
# Book-keeping, and what the line before has mostly said already.
UNTOLD = {
    ev.Docked, ev.Deployed, ev.Acted, ev.Queued, ev.Activated, ev.Finished, ev.Tracked, ev.SawMonster,
    ev.Lifted, ev.FindsLost, ev.StatsSwapped, ev.Landed, ev.Changed,
}  # fmt: skip


def any_job(test):
    quickly = settings(max_examples=JOBS, phases=[Phase.generate])
    return quickly(given(seed=st.sampled_from(range(JOBS)))(test))


def motley_crew(seed, random):
    """The quick crew in roomy suits, each with four things of any kind."""
    stock = [key for key in CATALOGUE.for_sale() if key not in CATALOGUE.suits]
    return [
        replace(
            sheet,
            stats=(3, *sheet.stats[1:]),
            gear=sheet.gear
            + tuple(item for key in random.sample(stock, 4) for item in new_items(CATALOGUE, key)),
            suit=random.choice(["bootleg", "armax", "exogen"]),
        )
        for sheet in quick_crew(CATALOGUE, crew_luck(seed))
    ]


def any_action(state, random):
    """Mostly towards the hostiles and into whatever is on offer, since aimless walkers meet nothing."""
    if random.random() < 0.03 and (claims := list(expenses(state))):
        verb = random.choice([claim.verb for claim in claims if claim.verb != "supply"] or ["supply"])
        return random.choice([claim for claim in claims if claim.verb == verb])
    if not state.ready:
        return Proceed()
    if random.random() < 0.1 and not Undo().objection(state):
        return Undo()
    member = random.choice(state.ready)
    cells = [cell for cell in destinations(state, member)[1] if not Walk(member.id, cell).objection(state)]
    if cells and random.random() < (0.2 if visible_hostiles(state) else 0.8):
        lure = next((hostile.at for hostile in state.hostiles if hostile.is_up), member.at)
        return Walk(member.id, min(random.choices(cells, k=8), key=lambda cell: distance(cell, lure)))
    offers = [option for option in options(state, member) if option.order.verb != "leave" or state.round > 3]
    verb = random.choice(
        [option.order.verb for option in offers if option.order.verb != "fabricate"] + ["fabricate"]
    )
    option = random.choice([option for option in offers if option.order.verb == verb] or offers)
    return option.approach or option.order


@cache
def random_job(seed):
    random = Random(seed)
    steps = [campaign_job(seed, motley_crew(seed, random) if seed % 2 else ())]
    while not steps[-1].state.is_over and len(steps) < MOST_STEPS:
        state = steps[-1].state
        steps.append(decide(state, any_action(state, random), game_dice(seed, len(steps))))
    return steps


def moments(steps):
    """Each event, between the states before and after it."""
    state = unbox(CATALOGUE)
    for event in (event for step in steps for event in step.events):
        before, state = state, event.apply(state)
        yield before, event, state


def named_hostiles(text):
    return set(re.findall(r"(?:Scavenger|Crawler|Sentry|Brute|Howler|Spitter|Warden) ([a-z])\b", text))


def seen(*states):
    return {hostile.id for state in states for hostile in visible_hostiles(state)}


@any_job
def test_every_job_ends_with_a_debrief(seed):
    steps = random_job(seed)
    end, result = steps[-1].state, debrief(steps)
    assert result.rounds <= 10 and not any(member.is_aboard for member in end.crew)
    assert describe.job_verdict(end, result) and describe.pay_summary(result)
    assert all(describe.member_report(end, report)[1] for report in result.reports)


@any_job
def test_the_fold_equals_play_and_the_log_holds_all_the_luck(seed):
    steps, state = random_job(seed), unbox(CATALOGUE)
    for step in steps:
        for event in step.events:
            state = event.apply(state)
        assert state == step.state
    for before, step in pairwise(steps):
        luck = Scripted(face for event in step.events for face in event.luck())
        assert decide(before.state, parse_action(str(step.action)), luck) == step and not luck.left


@any_job
def test_any_action_is_played_or_is_refused_and_changes_nothing(seed):
    random = Random(seed)
    for step in random_job(seed)[::4]:
        state, written = step.state, repr(replace(step.state, catalogue=None, latest=None))
        words = [*state.figures, "5", "zz", "fists", *(i.key for m in state.crew for i in m.sheet.gear)]
        pools = {
            Cell: [*state.fixtures, *state.doors, *state.floor, *random.sample(CELLS, 9)],
            int: range(4),
            str: words,
        }
        for kind in VERBS.values():
            action = kind(
                *(random.choice("1234az" if f.name == "who" else pools[f.type]) for f in fields(kind))
            )
            if action.objection(state):
                with pytest.raises(IllegalActionError):
                    decide(state, action, Scripted())
            else:
                assert decide(state, action, game_dice(seed, 0)).events
        assert repr(replace(state, catalogue=None, latest=None)) == written


@any_job
def test_the_living_have_a_cell_of_deck_each(seed):
    for step in random_job(seed):
        cells = [f.at for f in step.state.figures.values() if f.is_aboard and f.fate != "dead"]
        assert len(set(cells)) == len(cells) and set(cells) <= deck_of(step.state.wreck.tiles).keys()


@any_job
def test_numbers_stay_in_range(seed):
    for step in random_job(seed):
        for figure in step.state.figures.values():
            assert 0 <= figure.sheet.hp <= figure.profile.max_hp
            assert bool(figure.sheet.hp) == (figure.fate == "standing")
            assert 0 <= figure.oxygen <= figure.effects["oxygen"]
        for member in step.state.crew:
            assert member.sheet.debt <= CATALOGUE.classes[member.sheet.role].debt_cap and member.expenses <= 2


@any_job
def test_nobody_takes_on_more_than_their_slots(seed):
    """Only an Injury, or being relieved of an Exo Suit, can leave someone with too much."""
    for before, event, after in moments(random_job(seed)):
        is_own_doing = isinstance(event, ev.Gained) or (
            isinstance(event, ev.Lost) and event.how in ("dropped", "used up")
        )
        if is_own_doing and event.who.isdigit():
            was, now = (state.figures[event.who].profile.free_slots for state in (before, after))
            assert now >= min(0, was)


@any_job
def test_the_log_names_only_hostiles_that_are_seen_or_attack(seed):
    for before, event, after in moments(random_job(seed)):
        known = seen(before, after) | set(after.latest.assailants if after.latest else ())
        for line in tell(event, before, after):
            assert named_hostiles(line.text) <= known, line.text


@any_job
def test_every_option_and_expense_has_words_that_give_nobody_away(seed):
    for step in random_job(seed):
        state = step.state
        for option in (option for member in state.ready[:1] for option in options(state, member)):
            line = choices.option_line(state, option)
            assert line and named_hostiles(f"{line} {choices.option_detail(option)}") <= seen(state)
        for hostile in visible_hostiles(state):
            assert named_hostiles(describe.describe_hostile(state, hostile)) <= seen(state)
        latest = state.latest
        known = seen(state, latest.before) | set(latest.assailants) if latest else set()
        claims = [choices.expense_line(state, claim) for claim in expenses(state)]
        assert all(claims) and named_hostiles(" ".join(claims)) <= known
        assert claims or not calls_for_expense(state, step.events)


def test_what_is_gained_with_no_slot_for_it_is_told():
    state = deck("1", m1={"STR": -3, "gear": ["spear"]})
    assert "The Torch lies at a1." in [
        line.text for line in tell_events(state, play(state, "1 supply torch").events)
    ]


def test_every_kind_of_event_is_told():
    met = [(before, event) for seed in range(JOBS) for before, event, _ in moments(random_job(seed))]
    # Those that random play seldom comes to.
    at, charge = cell("b1"), Charge(cell("c1"), 3, "breach-charge", "1")
    state = deck("1H*T", m1={"injuries": ["weak"], "statuses": ["stuck"]}, charges=(charge,))
    rare = [
        ev.Hijacked("1", "a"), ev.Recovered("1", "weak"), ev.Learned("1", "medic"), ev.Diagnosed("1", at, 2),
        ev.HullBreached(at), ev.FireOut(charge.at), ev.Smoked((at,), 2), ev.ChargeSet(charge),
        ev.Detonated(charge), ev.Gripped("1", None), ev.Held("1", "a"), ev.SuitSealed("1"),
        ev.Worked("1", at), ev.Found("1", "salvage:metal"), ev.Relieved("1", "stuck"),
        ev.Healed("1", 2), ev.Howled("a"),
    ]  # fmt: skip
    met += [(state, event) for event in rare]
    told = {type(event) for before, event in met if list(tell_events(before, [event]))}
    assert told | UNTOLD == set(get_args(ev.Event))
