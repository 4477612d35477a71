"""The part of a job's or a campaign's save that can be read without its rules, which is all a list needs."""

from datetime import datetime
from typing import Annotated, ClassVar, Generic, Self, TypeVar

from msgspec import Meta, Struct, convert
from msgspec.structs import replace

S = TypeVar("S")


class _Header(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    seed: int
    started: Annotated[datetime, Meta(tz=True)]


class BoardingHeader(_Header, frozen=True, tag="job"):
    pass


class CampaignHeader(_Header, frozen=True, tag="campaign"):
    pass


class BoardingStanding(Struct, frozen=True, array_like=True):
    """How the job stands after a record. `success` is None until it is over."""

    round: int
    objective: str
    success: bool | None


class CampaignStanding(Struct, frozen=True, array_like=True):
    """`ending` is None until the campaign is over."""

    day: int
    difficulty: str
    cores: int
    ending: str | None


class StandingOnly(Struct, Generic[S]):
    """Any record, of which only the standing is read."""

    standing: S


class _Outline(Struct, frozen=True):
    """A game with only the standing of each record."""

    header: ClassVar[type[_Header]]
    record: ClassVar[type[StandingOnly[BoardingStanding]] | type[StandingOnly[CampaignStanding]]]

    steps: list[object]

    @classmethod
    def begin(cls, header: object, torn: bool) -> Self:
        convert(header, cls.header)
        return cls([])

    def after(self, record: object) -> tuple[object, Self]:
        standing = convert(record, self.record).standing
        return standing, replace(self, steps=[*self.steps, standing])


class BoardingOutline(_Outline, frozen=True):
    header = BoardingHeader
    record = StandingOnly[BoardingStanding]


class CampaignOutline(_Outline, frozen=True):
    header = CampaignHeader
    record = StandingOnly[CampaignStanding]
