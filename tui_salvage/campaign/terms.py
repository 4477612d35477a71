"""The prices and divisors that a campaign is played on, and the box that it is played from."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tui_salvage.boarding.catalogue import Catalogue
from tui_salvage.campaign.incidents import Incident
from tui_salvage.campaign.mecha import Gauge
from tui_salvage.engine import Components

DAY = 24
"""Time is kept in hours."""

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

    def divisor(self, gauge: Gauge) -> int:
        """The points that make a grade."""
        return self.structure_divisor if gauge == "structure" else self.strain_divisor


class Box(Struct, frozen=True, forbid_unknown_fields=True):
    terms: Terms
    components: Components
    catalogue: Catalogue
    incidents: dict[str, Incident] = {}

    def eqp(self, mod: str) -> int:
        """A mod's EQP rating.

        0, 1 or 2: which third of the mods it is in, by printed points and then by name.
        """
        cards = self.components.mods
        return 3 * sorted(cards, key=lambda key: (cards[key].points, key)).index(mod) // len(cards)

    def value(self, mod: str) -> int:
        return self.terms.mod_values[self.eqp(mod)]
