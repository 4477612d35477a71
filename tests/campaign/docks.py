"""Campaigns laid out in a line, and ways to play on them.

state = dock(wallet=50, m1={"hp": 1, "strikes": 2}, mecha={"structure": Wear(3)})
step = play(state, "heal 1", "repair structure", luck=[12])

The crew is an Engineer, a Corpsec, a Med Tech and a C.L.O., who is the payer. They owe 110, 140, 110 and 140.
The mecha has `twin-feed` and `long-haul-core` fitted, each of EQP 1.
"""

from msgspec.structs import replace

from tests.tables import box, table
from tui_salvage import engine
from tui_salvage.assets import builtin_box, builtin_catalogue
from tui_salvage.boarding import rules as boarding
from tui_salvage.boarding.catalogue import Item, new_items
from tui_salvage.boarding.crew import check_crew
from tui_salvage.boarding.orders.notation import parse_action as parse_order
from tui_salvage.campaign.contracts import MOST_RIVAL_MODS, post_board, set_up_job
from tui_salvage.campaign.notation import parse_action
from tui_salvage.campaign.rules import Step, decide, set_up
from tui_salvage.campaign.state import Engagement
from tui_salvage.campaign.terms import DAY, Box, Terms
from tui_salvage.campaign.turn import Turn
from tui_salvage.core.chance import Scripted
from tui_salvage.engine import Result

# Not the game's own, which are tuned.
TERMS = Terms(
    difficulty="normal",
    rival="pilot",
    days=76,
    contract_days=6,
    lease=90,
    lien=50,
    berthing=4,
    match_reward=100,
    mod_values=(30, 60, 90),
    salvage_price=10,
    salvage_sale=5,
    yard_price=20,
    structure_divisor=5,
    strain_divisor=20,
    hp_for_a_critical=3,
)
BOX = Box(TERMS, box(), builtin_catalogue())
STRICT = replace(
    BOX,
    terms=replace(
        TERMS,
        forfeit=140,
        forfeit_waived=30,
        tow=40,
        tow_days=1,
        burial=60,
        inquest_days=2,
        inherited_percent=100,
    ),
)
"""With a price on failure and on death."""
EVENTFUL = replace(STRICT, incidents=builtin_box("normal").incidents)
ALL_CORES = ("match", "match", "vault")


class _Luck(Scripted):
    """Once the script has run out, the first option: a 1 on any die."""

    def pick(self, options):
        return super().pick(options) if self.left else options[0]


OPENING = set_up(BOX, _Luck()).state
MUSTER = replace(
    OPENING,
    named_payer=4,
    berths={
        who: replace(berth, sheet=replace(berth.sheet, debt=debt))
        for (who, berth), debt in zip(OPENING.berths.items(), (110, 140, 110, 140), strict=True)
    },
)


def dock(*, mecha=None, contracts=0, day=0, debts=None, **more):
    """A State after so many `contracts`, all of them lost boardings.

    `m1` to `m4` hold fields of a member's Sheet or Berth, with `gear` as keys; one who is `unloaded` has
    only an empty pistol. `debts` are all four.
    """
    berths = {}
    for who, berth in MUSTER.berths.items():
        keys = dict(more.pop(f"m{who}", {}))
        own = {key: keys.pop(key) for key in ("strikes", "departed") if key in keys}
        if "gear" in keys:
            keys["gear"] = tuple(item for key in keys["gear"] for item in new_items(BOX.catalogue, key))
        if keys.pop("unloaded", False):
            keys["gear"] = (Item("pistol", left=0),)
        if debts:
            keys["debt"] = debts[who - 1]
        berths[who] = replace(berth, sheet=replace(berth.sheet, **keys), **own)
    fields = {
        "phase": "dock",
        "hour": int(day * DAY),
        "berths": berths,
        "mecha": replace(MUSTER.mecha, **(mecha or {})),
        "engagements": (Engagement(MUSTER.board[1], 0, 0, won=False),) * contracts,
    }
    turn = Turn(replace(MUSTER, **fields | more), _Luck())
    post_board(turn)
    return turn.state


def play(state, *actions, luck=(), played=()):
    """Play each line of notation, and use up the luck. The Step has all the events."""
    chance, events = _Luck(luck), ()
    for text in actions:
        step = decide(state, parse_action(text), chance, played)
        state, events = step.state, events + step.events
    assert not chance.left, f"unused luck: {list(chance.left)}"
    return Step(step.action, events, state)


def after(state, *actions, luck=()):
    return play(state, *actions, luck=luck).state


def refusal(state, text):
    """Why the rules do not allow an action, or None."""
    return parse_action(text).objection(state)


def quote(state, text):
    """Credits, hours, and the target of the check if there is one."""
    work = parse_action(text)
    assert work.own_refusal(state) is None, work.own_refusal(state)
    check = work.check(state)
    return work.price(state), work.hours(state), check and check[1].target


def match(state, *events, winner=1, number=1, scrap=(), luck=()):
    """Take a match and settle it, as if it had had these events. With no winner, it is conceded."""
    end = table({"scrap": list(scrap)})
    if winner is not None:
        end = replace(end, phase="over", result=Result(winner, "count"))
    played = [engine.Step(None, events, end)]
    signed = after(state, f"take {state.board[number - 1].key}")
    return play(signed, "concede" if winner is None else "settle", luck=luck, played=played)


def job(state, *orders, number=2, facts=(), luck=()):
    """Take a boarding and settle it. After the `facts` and the `orders`, whoever is on their feet leaves.

    `luck` is for what is rolled once nobody is left standing aboard.
    """
    signed = after(state, f"take {state.board[number - 1].key}")
    steps = [set_up_job(signed)]
    ending = _Luck(luck)

    def order(text, chance):
        steps.append(boarding.decide(steps[-1].state, parse_order(text, steps[-1].state), chance))

    while not steps[-1].state.ready:
        order("proceed", _Luck())
    for fact in facts:
        steps.append(boarding.Step(None, (fact,), fact.apply(steps[-1].state)))
    for text in orders:
        order(text, _Luck())
    while not (deck := steps[-1].state).is_over:
        order(f"{deck.ready[0].id} leave" if deck.ready else "proceed", ending)
    assert not ending.left, f"unused luck: {list(ending.left)}"
    return play(signed, "settle", played=steps)


def happened(step, kind):
    return [event for event in step.events if isinstance(event, kind)]


def debts(state):
    return [berth.sheet.debt for berth in state.berths.values()]


def strikes(state):
    return [berth.strikes for berth in state.berths.values()]


def gear(state, who):
    return [item.key for item in state.crew[who].gear]


def stores(state):
    """Mechanical, electronic and metal."""
    return state.stores["mechanical"], state.stores["electronic"], state.stores["metal"]


def assert_sound(state):
    """What holds of a campaign after any step."""
    mecha, berths, debtors = state.mecha, state.berths.values(), state.debtors
    check_crew(state.box.catalogue, [berth.sheet for berth in berths])
    counts = [state.wallet, state.bill, state.xp, state.liens_due, *state.stores.values()]
    assert min(*counts, *(min(berth.strikes, berth.sheet.debt) for berth in berths)) >= 0
    assert state.payer in debtors or not debtors
    assert state.debt == sum(sheet.debt for sheet in debtors.values())
    assert len(mecha.fitted) <= mecha.hardpoints and set(mecha.faults) <= set(mecha.mods)
    assert all(work.ready_at >= state.hour for work in state.bench)
    assert (state.phase == "over") == (state.ending is not None)
    assert state.phase not in ("muster", "contract") or not state.vacancies
    assert state.phase not in ("dock", "contract") or not state.bill
    for mods in (getattr(posting, "rival_mods", ()) for posting in state.board):
        assert len(set(mods) - set(mecha.mods)) == len(mods) <= MOST_RIVAL_MODS
