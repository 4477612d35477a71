"""The part of a job's or a campaign's save that can be read without its rules, which is all a list needs."""

from datetime import datetime
from typing import Annotated, Self

from msgspec import Meta, Struct, convert
from msgspec.structs import replace

from tui_salvage.saves.history import History, StandingT


class _Header(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    seed: int
    started: Annotated[datetime, Meta(tz=True)]


class BoardingHeader(_Header, frozen=True, tag="job"):
    pass


class CampaignHeader(_Header, frozen=True, tag="campaign"):
    pass


class BoardingStanding(Struct, frozen=True, array_like=True):
    """How a job stands after a record. `success` is None until it is over."""

    round: int
    objective: str
    success: bool | None


class CampaignStanding(Struct, frozen=True, array_like=True):
    """How a campaign stands after a record. `ending` is None until it is over."""

    day: int
    difficulty: str
    cores: int
    ending: str | None


def standing_in(record: object, kind: type[StandingT]) -> StandingT:
    """Read only the standing of a record. Raises ValueError."""
    return convert(convert(record, dict).get("standing"), kind)


class Outline(History[_Header, object], frozen=True):
    """A job or a campaign, with only the standing of each record for a step."""

    @classmethod
    def begin(cls, header: object) -> Self:
        return cls(convert(header, BoardingHeader | CampaignHeader), [])

    def after(self, record: object) -> tuple[object, Self]:
        is_job = isinstance(self.header, BoardingHeader)
        standing = standing_in(record, BoardingStanding if is_job else CampaignStanding)
        return standing, replace(self, steps=[*self.steps, standing])
