"""Runs a campaign: the sensible default for each turnaround, and whole campaigns for measuring."""

from typing import Literal, get_args

Habit = Literal["sensible", "never-repair", "never-board", "vault-only", "walk-out", "sacrifice"]
"""All but the first are there to measure what repairs, boardings and lives are worth."""
HABITS: tuple[Habit, ...] = get_args(Habit)
