"""The kinds of decision, by which puzzles are sorted and a player's weakness is named."""

from typing import Literal, get_args

Theme = Literal[
    "when-to-close", "the-way", "the-dice", "race-for-a-cell", "the-hunt",
    "out-of-reach", "the-raid", "guarding-the-base", "the-last-run", "the-mod",
]  # fmt: skip
THEMES: tuple[Theme, ...] = get_args(Theme)
