"""What the coach calls a decision, by the chances that it gives away."""

from typing import Literal

Grade = Literal["doubtful", "mistake", "blunder"]

GRADES: dict[Grade, float] = {"blunder": 0.16, "mistake": 0.08, "doubtful": 0.04}
"""The chance of winning that a decision must throw away to earn each grade."""


def grade_of(cost: float) -> Grade | None:
    return next((name for name, least in GRADES.items() if cost >= least), None)
