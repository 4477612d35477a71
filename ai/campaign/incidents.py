"""The steward's answer to an incident: what each upshot is worth, in credits, as the campaign stands."""

from tui_salvage.campaign.actions.incidents import Answer
from tui_salvage.campaign.mecha import Wear
from tui_salvage.campaign.state import State
from tui_salvage.campaign.terms import DAY, Upshot

STRIKES = (0, 15, 75, 500)
"""What it costs a member to have so many."""
CALM_STRESS, FRAYED_STRESS = 2, 12
"""A point of Stress: well under the limit, and within two of it or over."""
HP, SPARE_DAY, LAST_DAY, REPAIR, RIVAL_MOD = 6, 10, 100, 50, 45
GRADE, PENALTY = 10, 20
"""A grade of damage, and the HP or FUEL that it may cost."""
ENOUGH_UNITS = 4
"""Of each kind of salvage. More is worth only what it sells for."""
XP, INJURY, ADVANCE = 1.3, 8, 6
"""For each contract that is left, since these pay only in later boardings."""
BONUS_WON, CORE_BONUS_WON = 0.7, 0.2
"""The chance that the next contract is a boarding that is won; and the same while a match has a core."""


def _stress(state: State, who: int, more: int) -> int:
    """The cost of a member's Stress, once so much is added."""
    stress = max(0, state.crew[who].stress + more)
    frayed = max(0, stress - state.profile(who).stress_limit + 2)
    return CALM_STRESS * (stress - frayed) + FRAYED_STRESS * frayed


def _damage(wear: Wear, more: int) -> int:
    """The cost of a gauge's damage, once so many grades are added."""
    worn = Wear(max(0, wear.grade + more))
    return GRADE * worn.grade + PENALTY * worn.penalty


def _goods(state: State, upshot: Upshot) -> float:
    """What the stores are worth after an upshot, with any gear that it gives."""
    terms = state.box.terms
    stores = [max(0, units + upshot.salvage) for units in state.stores.values()]
    needed = sum(min(ENOUGH_UNITS, units) for units in stores)
    gear = state.box.catalogue.goods(upshot.gear).cost or 0 if upshot.gear else 0
    salvage = terms.salvage_price * needed + terms.salvage_sale * (sum(stores) - needed)
    return salvage + gear / (1 + ("vault" in state.cores))


def _worth(state: State, upshot: Upshot) -> float:
    who, mecha, left = state.subject, state.mended, state.contracts_from(state.hour)
    stress = sum(_stress(state, n, upshot.crew_stress + upshot.stress * (n == who)) for n in state.debtors)
    # The two smallest debts stand between the crew and Launch, so they count for more.
    line = sorted(state.debtors, key=lambda n: state.crew[n].debt)
    owed = sum(
        max(-state.crew[n].debt, upshot.debt if n == who else upshot.others_debt) * weight
        for n, weight in zip(line, (1.3, 1.3, 0.7, 0.7), strict=False)
    )
    damage = _damage(mecha.structure, upshot.structure) + _damage(mecha.strain, upshot.strain)
    is_spare = state.contracts_from(state.hour + upshot.days * DAY) == left
    gains = (
        (upshot.cash + _goods(state, upshot) - owed - stress - damage, 1),
        (upshot.bonus, CORE_BONUS_WON if state.board[0].has_core else BONUS_WON),
        (-STRIKES[min(3, max(0, state.berths[who].strikes + upshot.strikes))], 1),
        (min(upshot.hp, state.profile(who).max_hp - state.crew[who].hp), HP),
        (upshot.xp, XP * left),
        (-upshot.days, SPARE_DAY if is_spare else LAST_DAY),
        (upshot.cures - bool(upshot.injury), INJURY * left),
        (bool(upshot.skill) + bool(upshot.trains), ADVANCE * left),
        (bool(upshot.mends), REPAIR),
        (-upshot.rival_mods, RIVAL_MOD),
    )
    return sum(amount * price for amount, price in gains)


def best_answer(state: State) -> Answer:
    def worth(answer: Answer) -> float:
        check, upshots = answer.check(state), answer.chosen(state).upshots
        odds = check[1].odds if check else 1
        return odds * _worth(state, upshots[0]) + (1 - odds) * _worth(state, upshots[-1])

    answers = (Answer(number) for number in range(1, len(state.incident.options) + 1))
    return max((answer for answer in answers if not answer.objection(state)), key=worth)
