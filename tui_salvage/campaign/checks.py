"""The workshop's tests, and who is best at each."""

from collections.abc import Callable, Iterable

from tui_salvage.boarding.catalogue import Profile, burdens
from tui_salvage.boarding.checks import check_of
from tui_salvage.boarding.dice import Check
from tui_salvage.campaign.state import State

Skill = Callable[[Profile], list[tuple[str, int]]]


def knowledge(numbers: Profile) -> list[tuple[str, int]]:
    return [("PRE", numbers.stats["PRE"])]


def engineering(numbers: Profile) -> list[tuple[str, int]]:
    return [("Engineering", numbers.engineering)]


def hull_skill(numbers: Profile) -> list[tuple[str, int]]:
    return knowledge(numbers) + engineering(numbers)


def best_at(
    state: State, among: Iterable[int], purpose: str, skill: Skill, target: int, sides: int
) -> tuple[int, Check]:
    """The member with the best modifier for a test on 2d6 or a d20, and their test."""

    def check(who: int) -> Check:
        numbers = state.profile(who)
        modifiers = [*skill(numbers), *burdens(state.crew[who], numbers)]
        return check_of(purpose, modifiers, target, 2 if sides == 6 else 1, sides)

    return max(((who, check(who)) for who in among), key=lambda attempt: attempt[1].modifier)
