"""The box that a campaign is played from: its prices and divisors, its incidents and its cards."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tui_salvage.boarding.catalogue import Catalogue, Stat
from tui_salvage.campaign.mecha import Gauge
from tui_salvage.engine import Components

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


class Response(Upshot, frozen=True, kw_only=True):
    """An answer to an incident. With a `test`, its own upshot comes on a pass, and `failure` if not."""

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
    options: Annotated[tuple[Response, ...], Meta(min_length=2, max_length=3)]

    def __post_init__(self) -> None:
        if any((option.test is None) != (option.failure is None) for option in self.options):
            raise ValueError("an option has both a test and a failure, or neither")
        if all(any(upshot.days for upshot in option.upshots) for option in self.options):
            raise ValueError("one option must take no time, since there may be none to spare")


DAY = 24
"""Time is kept in hours."""
HOURS_A_GRADE, HOURS_A_PART, YARD_SPEED = DAY, 2 * DAY, 2

Price = Annotated[int, Meta(ge=0, le=10_000)]
Days = Annotated[int, Meta(ge=0, le=30)]
Count = Annotated[int, Meta(ge=1, le=1_000)]


class Terms(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    difficulty: Literal["easy", "normal", "hard"]
    rival: Literal["rookie", "pilot", "veteran", "ace"]
    days: Count
    contract_days: Count
    lease: Price
    lien: Price
    berthing: Price
    match_reward: Price
    mod_values: tuple[Price, Price, Price]
    salvage_price: Price
    salvage_sale: Price
    yard_price: Price
    structure_divisor: Count
    strain_divisor: Count
    hp_for_a_critical: Count
    # A campaign that began without these goes on without them.
    forfeit: Price = 0
    forfeit_waived: Price = 0
    tow: Price = 0
    tow_days: Days = 0
    burial: Price = 0
    inquest_days: Days = 0
    inherited_percent: Annotated[int, Meta(ge=0, le=100)] = 50
    cores_from: tuple[Count, Count, Count] = (1, 1, 4)
    """The contracts from which the first match core, the second and the Vault's are on offer."""

    def divisor(self, gauge: Gauge) -> int:
        """The points that make a grade."""
        return self.structure_divisor if gauge == "structure" else self.strain_divisor


class Box(Struct, frozen=True, forbid_unknown_fields=True):
    terms: Terms
    components: Components
    catalogue: Catalogue
    incidents: dict[str, Incident] = {}

    def eqp(self, mod: str) -> int:
        return self.components.eqp[mod]

    def value(self, mod: str) -> int:
        return self.terms.mod_values[self.eqp(mod)]
