"""Runs a campaign: the sensible default for each turnaround, and whole campaigns for measuring."""

from typing import Literal, get_args

Habit = Literal["sensible", "never-repair", "vault-only", "walk-out", "sacrifice", "throw"]
"""All but the first are there to measure what repairs, boardings, lives and effort are worth."""
HABITS: tuple[Habit, ...] = get_args(Habit)
