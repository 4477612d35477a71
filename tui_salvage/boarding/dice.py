"""A test before it is rolled: what it needs, why, and its exact odds."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from itertools import product
from typing import Literal

from msgspec import Struct


class Purpose(StrEnum):
    """What a roll is for, where a rule or a screen has to tell. Saves hold these, so they never change."""

    COUNTER = "counter"
    DAMAGE = "damage"
    DEATH_SAVE = "Death Save"
    FIND = "find"
    FIRE = "fire"
    GEAR = "gear"
    HEALING = "healing"
    INITIATIVE = "initiative"
    INJURY = "Injury"
    LOOT = "loot"
    OLD_SUIT = "old suit"
    ORDER = "order"
    SKILL = "skill"
    STAT = "stat"
    STRIKE = "strike"
    THROW = "throw"


CheckResult = Literal["fumble", "fail", "pass", "critical"]

DIFFICULTY = 12
FUMBLE_STRESS = 1


def passed(outcome: CheckResult | None) -> bool:
    return outcome in ("pass", "critical")


def stress_from(outcome: CheckResult | None) -> int:
    """The Stress that a test gives whoever rolled it, aboard a wreck or in the workshop."""
    return FUMBLE_STRESS if outcome == "fumble" else 0


def counted_faces(sides: int, faces: Sequence[int]) -> int:
    """What the dice come to: the best of d20s, and the sum of any others."""
    return max(faces) if sides == 20 else sum(faces)


def judge(sides: int, faces: Sequence[int], modifier: int, target: int, tame: bool = False) -> CheckResult:
    """The outcome of a test. On d20s any 1 fumbles and else any 20 is critical, unless they are `tame`."""
    if sides == 20 and not tame:
        if 1 in faces:
            return "fumble"
        if 20 in faces:
            return "critical"
    return "pass" if counted_faces(sides, faces) + modifier >= target else "fail"


class Check(Struct, frozen=True):
    purpose: str
    modifiers: tuple[tuple[str, int], ...]
    """Each with its reason, such as ("cover", -3)."""
    target: int = DIFFICULTY
    dice: int = 1
    sides: int = 20

    @property
    def modifier(self) -> int:
        return sum(by for _, by in self.modifiers)

    @property
    def odds(self) -> float:
        return _odds(self.sides, self.dice, self.modifier, self.target)

    def odds_with(self, retries: int) -> float:
        """The chance to pass, if a failure on one d20 is tried again so often. A fumble is final."""
        return sum(self.odds * (1 - self.odds - 1 / 20) ** failures for failures in range(retries + 1))


@cache
def _odds(sides: int, dice: int, modifier: int, target: int) -> float:
    faces = range(1, sides + 1)
    if sides != 20:
        throws = list(product(faces, repeat=dice))
        return sum(passed(judge(sides, throw, modifier, target)) for throw in throws) / len(throws)
    # It passes when no die fumbles, unless all of them merely fail.
    alone = [judge(20, (face,), modifier, target) for face in faces]
    return float((19**dice - alone.count("fail") ** dice) / 20**dice)
