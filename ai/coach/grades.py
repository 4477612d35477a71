"""What the coach calls a decision: its grade, by the chances that it gives away, and its theme."""

from typing import Literal, get_args

Grade = Literal["doubtful", "mistake", "blunder"]

GRADES: dict[Grade, float] = {"blunder": 0.16, "mistake": 0.08, "doubtful": 0.04}
"""The chance of winning that a decision must throw away to earn each grade."""


def grade_of(cost: float) -> Grade | None:
    return next((name for name, least in GRADES.items() if cost >= least), None)


Theme = Literal[
    "when-to-close", "the-way", "the-dice", "race-for-a-cell", "the-hunt",
    "out-of-reach", "the-raid", "guarding-the-base", "the-last-run", "the-mod",
]  # fmt: skip
THEMES: tuple[Theme, ...] = get_args(Theme)
