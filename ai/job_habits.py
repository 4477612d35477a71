"""How the autoplay can meet a job's hostiles. The parser reads these without loading the game."""

from typing import Literal, get_args

JobHabit = Literal["sensible", "fight", "rush", "ambush", "sneak", "run-past"]
JOB_HABITS: tuple[JobHabit, ...] = get_args(JobHabit)
