"""What the steward answers an incident with: whichever option is worth most, in credits."""

from tui_salvage.campaign.actions.answering import Answer
from tui_salvage.campaign.incidents import Upshot
from tui_salvage.campaign.state import State

# In credits.
STRIKE, STRESS, HP, XP, DAY = 45, 4, 4, 8, 30
INJURY, ADVANCE, GEAR, UNIT, GRADE, REPAIR, RIVAL_MOD = 45, 35, 20, 6, 15, 45, 35
BONUS_WON = 0.35
"""The chance that the next contract is a boarding, and is won."""


def _worth(state: State, upshot: Upshot) -> float:
    who, mecha = state.subject, state.mecha
    stress = sum(
        max(-s.stress, upshot.crew_stress + upshot.stress * (n == who)) for n, s in state.crew.items()
    )
    debts = sum(
        max(-s.debt, upshot.debt if n == who else upshot.others_debt) for n, s in state.debtors.items()
    )
    grades = max(-mecha.structure.grade, upshot.structure) + max(-mecha.strain.grade, upshot.strain)
    strikes = upshot.strikes * (1 + state.berths[who].strikes * (upshot.strikes > 0)) ** 2
    gains = (
        (upshot.cash - debts, 1),
        (upshot.bonus, BONUS_WON),
        (-strikes, STRIKE),
        (-stress, STRESS),
        (min(upshot.hp, state.profile(who).max_hp - state.crew[who].hp), HP),
        (upshot.xp, XP),
        (-upshot.days, DAY),
        (upshot.cures - bool(upshot.injury), INJURY),
        (bool(upshot.skill) + bool(upshot.trains), ADVANCE),
        (bool(upshot.gear), GEAR),
        (upshot.salvage * len(state.stores), UNIT),
        (-grades, GRADE),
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
