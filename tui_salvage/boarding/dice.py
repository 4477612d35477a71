"""A test before it is rolled: what it needs, why, and its exact odds."""

from collections.abc import Sequence
from itertools import product
from typing import Literal

from msgspec import Struct

Outcome = Literal["fumble", "fail", "pass", "critical"]

DIFFICULTY = 12


def passed(outcome: Outcome | None) -> bool:
    return outcome in ("pass", "critical")


def judge(sides: int, faces: Sequence[int], modifier: int, target: int, tame: bool = False) -> Outcome:
    """Of d20s the best counts, but any 1 fumbles. Other dice add up. A `tame` 1 or 20 is only a number."""
    if sides == 20 and not tame:
        if 1 in faces:
            return "fumble"
        if 20 in faces:
            return "critical"
    return "pass" if (max if sides == 20 else sum)(faces) + modifier >= target else "fail"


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
        faces = range(1, self.sides + 1)
        modifier = self.modifier
        if self.sides != 20:
            throws = list(product(faces, repeat=self.dice))
            return sum(passed(judge(self.sides, t, modifier, self.target)) for t in throws) / len(throws)
        # It passes when no die fumbles, unless all of them merely fail.
        alone = [judge(20, (face,), modifier, self.target) for face in faces]
        return float((19**self.dice - alone.count("fail") ** self.dice) / 20**self.dice)
