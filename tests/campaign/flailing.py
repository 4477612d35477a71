"""Campaigns of random legal play, with short contracts."""

import random
from typing import get_args

from msgspec.structs import replace

from tests.campaign.docks import EVENTFUL
from tui_salvage import engine
from tui_salvage.ai.boarding import autoplay
from tui_salvage.boarding.catalogue import STATS
from tui_salvage.boarding.orders.base import Proceed
from tui_salvage.boarding.orders.moving import End, Leave
from tui_salvage.boarding.orders.options import expenses
from tui_salvage.campaign.actions import crew, debts, flow, incidents, trade, workshop
from tui_salvage.campaign.mecha import GAUGES, LOCATIONS
from tui_salvage.campaign.state import SALVAGE

SHORT = replace(EVENTFUL, components=replace(EVENTFUL.components, rounds=8))
MIXED = 17
"""The seed on which a campaign is steered to a conceded match, a whole one and then a boarding."""
_WAYS = ("crew", "yard", "spare", *SALVAGE)


def candidates(state, chance):
    """Actions of every kind that is played between contracts, allowed or not, but for giving up."""
    catalogue = state.box.catalogue
    yield from (flow.Begin(), flow.Wait(), workshop.Abandon())
    yield from map(incidents.Answer, (1, 2, 3))
    yield from (flow.Take(posting.key) for posting in state.board)
    yield debts.PayMinimums(tuple(chance.sample(list(state.crew), chance.randint(0, len(state.crew)))))
    for who, berth in state.berths.items():
        sheet = berth.sheet
        yield from (kind(who) for kind in (debts.Payer, debts.Repay, debts.Surrender))
        yield from (crew.Heal(who), crew.Heal(who, "strike"), crew.Calm(who))
        yield debts.Repay(who, chance.randint(1, 30))
        yield crew.Train(who, chance.choice(STATS))
        yield crew.Learn(who, chance.choice(list(catalogue.skills)))
        yield from (crew.Treat(who, key, chance.choice([None, "xp"])) for key in sheet.injuries)
        yield trade.Buy(who, chance.choice(catalogue.for_sale()))
        for key in (*(item.key for item in sheet.gear), str(sheet.suit).lower()):
            yield from (trade.Sell(who, key), trade.Give(who, key, chance.randint(1, 4)))
        if berth.departed or state.phase == "muster":
            yield from (crew.Hire(who, role) for role in catalogue.classes)
            purchases = tuple(chance.sample(catalogue.for_sale(), chance.randint(0, 2)))
            yield crew.Hire(who, "clo", "rolled", "steady", None, chance.randint(0, 1), purchases, "Zeke")
    yield trade.SellSalvage(chance.choice(SALVAGE), chance.randint(1, 3))
    for work in (*GAUGES, *LOCATIONS, "frame"):
        yield from (workshop.Repair(work, way) for way in _WAYS)
    for key in state.mecha.mods:
        yield from (
            kind(key)
            for kind in (workshop.Fit, workshop.Unfit, workshop.SellMod, workshop.Discard, workshop.Diagnose)
        )
        yield from (workshop.Mend(key, route) for route in get_args(workshop.Route))


def any_action(state, chance, suits=lambda action: True):
    """Each kind that is allowed is as likely as any other."""
    by_kind = {}
    for action in candidates(state, chance):
        by_kind.setdefault(type(action), []).append(action)
    for actions in chance.sample(list(by_kind.values()), len(by_kind)):
        if allowed := [action for action in actions if suits(action) and not action.objection(state)]:
            return chance.choice(allowed)
    raise AssertionError(f"nothing is allowed in the {state.phase} phase")


def any_move(state, manner, chance):
    """In a match or a job. Of the `manner`, 0 fights, 1 waits to be stranded, and the rest withdraw."""
    if isinstance(state, engine.State):
        return chance.choice(engine.legal_actions(state))
    if chance.random() < 0.03 and (claims := list(expenses(state))):
        return chance.choice(claims)
    if not state.ready:
        return Proceed()
    leave = Leave(state.ready[0].id)
    if manner == 1 and state.ready[0].id in "14":
        return End(leave.who)
    return autoplay.choose(state) if not manner or leave.objection(state) else leave


def _keeps_it_mixed(state, action):
    if isinstance(action, flow.Take):
        return (action.contract == "match") == (state.turnaround < 2)
    return state.turnaround >= 2 or not isinstance(action, workshop.BenchWork)


def flail(session, seed):
    """Plays one record more in a session, as a function of the seed and of how the campaign stands."""
    state, number = session.state, len(session.steps)
    if state.phase != "contract":
        chance = random.Random(f"{seed}/{number}")
        return session.play(any_action(state, chance, lambda a: seed != MIXED or _keeps_it_mixed(state, a)))
    if session.game.under_way is None:
        return session.contract()
    contract = session.contract()
    chance = random.Random(f"{seed}/{number}/{len(contract.steps)}")
    if contract.is_over:
        return session.play(flow.Settle())
    concedes = (state.turnaround, len(contract.steps)) == (1, 12) if seed == MIXED else chance.random() < 0.02
    if isinstance(contract.state, engine.State) and concedes:
        return session.play(flow.Concede())
    return contract.play(any_move(contract.state, random.Random(f"{seed}/{number}").randrange(6), chance))
