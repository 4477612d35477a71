"""The part of a job's save that can be read without the boarding rules, which is all that a list needs."""

from datetime import datetime
from typing import Annotated, Self

from msgspec import Meta, Struct, convert
from msgspec.structs import replace


class JobHeader(Struct, frozen=True, tag="job", tag_field="kind", forbid_unknown_fields=True):
    seed: int
    started: Annotated[datetime, Meta(tz=True)]


class JobStanding(Struct, frozen=True, array_like=True):
    """How the job stands after a record. `success` is None until it is over."""

    round: int
    objective: str
    success: bool | None


class _Record(Struct):
    standing: JobStanding


class Outline(Struct, frozen=True):
    """A job with only the standing of each step."""

    header: JobHeader
    steps: list[JobStanding]

    @classmethod
    def begin(cls, header: object, torn: bool) -> Self:
        return cls(convert(header, JobHeader), [])

    def after(self, record: object) -> tuple[JobStanding, Self]:
        standing = convert(record, _Record).standing
        return standing, replace(self, steps=[*self.steps, standing])
