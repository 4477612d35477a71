"""Incidents: what happens to the crew between contracts, and the choice that each one puts."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tui_salvage.boarding.catalogue import Stat

Cue = Literal[
    # The contract that has just ended
    "death", "stranded", "downed", "strongbox", "won job", "failed job", "walked out",
    "lost cell", "raided", "won match", "lost match", "core",
    # How things stand
    "strike", "injury", "stress", "wounded", "gambler", "deep debt", "seat", "seat to spare",
    "part offline", "broken mod", "structure", "strain", "full stores", "last days",
]  # fmt: skip
Small = Annotated[int, Meta(ge=-10, le=10)]
Credits = Annotated[int, Meta(ge=-500, le=500)]


class Upshot(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """What comes of an answer. `assets/campaign/incidents.toml` explains each field."""

    says: str
    cash: Credits = 0
    debt: Credits = 0
    others_debt: Credits = 0
    strikes: Annotated[int, Meta(ge=-1, le=1)] = 0
    stress: Small = 0
    crew_stress: Small = 0
    hp: Small = 0
    xp: Small = 0
    days: Annotated[int, Meta(ge=0, le=4)] = 0
    cures: bool = False
    injury: str | None = None
    skill: str | None = None
    trains: Stat | None = None
    gear: str | None = None
    salvage: Small = 0
    structure: Small = 0
    strain: Small = 0
    mends: Literal["part", "mod"] | None = None
    bonus: Credits = 0
    rival_mods: Annotated[int, Meta(ge=-1, le=1)] = 0


class Option(Upshot, frozen=True, kw_only=True):
    """One answer. With a `test`, its own upshot comes on a pass, and `failure` otherwise."""

    label: str
    test: Stat | None = None
    failure: Upshot | None = None

    @property
    def upshots(self) -> tuple[Upshot, ...]:
        return (self, self.failure) if self.failure else (self,)


class Incident(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    when: Cue
    title: str
    text: str
    options: Annotated[tuple[Option, ...], Meta(min_length=2, max_length=3)]

    def __post_init__(self) -> None:
        if any((option.test is None) != (option.failure is None) for option in self.options):
            raise ValueError("an option has both a test and a failure, or neither")
        if all(any(upshot.days for upshot in option.upshots) for option in self.options):
            raise ValueError("one option must take no time, since there may be none to spare")
