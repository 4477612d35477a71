"""Which edition of the rules a job's or a campaign's record was played under.

Only the current edition's rules exist, so only its records can be checked against them.
"""

from typing import Annotated

from msgspec import Meta

EDITION = 2
"""It goes up with any change to what a decision of a job or a campaign leads to."""
FIRST_EDITION = 1
"""A record of this one does not name its edition."""

Edition = Annotated[int, Meta(ge=FIRST_EDITION, le=EDITION)]


def earlier_steps_after(earlier_steps: int, steps: int, edition: int) -> int:
    """How many steps are from earlier editions, once a record of this edition follows so many steps."""
    if edition == EDITION:
        return earlier_steps
    if earlier_steps != steps:
        raise ValueError("a record of earlier rules follows one of today's")
    return steps + 1
