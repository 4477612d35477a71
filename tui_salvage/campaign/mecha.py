"""The leased mecha: its locations, its damage, and what that does to it in a match."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from tui_salvage.boarding.wreck import Location, Salvage
from tui_salvage.engine.components import STOCK, Refit

Gauge = Literal["structure", "strain"]
Broken = Literal["battered", "busted", "borked"]

GAUGES: tuple[Gauge, ...] = ("structure", "strain")
FRAME, UPGRADED_FRAME = 2, 3
WORST_GRADE = 5
MOST_OFFLINE = 3
LEAST_HP, LEAST_FUEL = 2, 4

Face = Annotated[int, Meta(ge=1, le=6)]
Grade = Annotated[int, Meta(ge=0, le=WORST_GRADE)]


class Component(NamedTuple):
    """A part of a location. A d6 of `up_to` or less hits it, and any one kind of `salvage` rebuilds it."""

    up_to: int
    name: str
    salvage: tuple[Salvage, ...]


class LocationTable(NamedTuple):
    name: str
    technology: int
    components: tuple[Component, ...]

    def component(self, face: int) -> Component:
        return next(component for component in self.components if face <= component.up_to)


_M: Salvage = "mechanical"
_E: Salvage = "electronic"
_T: Salvage = "metal"


def _location_table(name: str, technology: int, *rows: tuple[int, str, tuple[Salvage, ...]]) -> LocationTable:
    return LocationTable(name, technology, tuple(Component(*row) for row in rows))


# fmt: off
LOCATIONS: Mapping[Location, LocationTable] = {
    "bridge":     _location_table("Bridge", 0,
                         (1, "life support", (_M, _E)), (3, "integrity field", (_E,)), (6, "plating", (_T,))),
    "engines":    _location_table("Engines", 0,
                         (2, "driver coil", (_M,)), (4, "reactor", (_M,)), (6, "plasma exhaust", (_M,))),
    "hyperspace": _location_table("Hyperspace", 2,
                         (2, "fusion generator", (_M,)), (4, "ionization chamber", (_M,)),
                         (6, "fuel pods", (_M,))),
    "weapons":    _location_table("Weapons", 0,
                         (2, "ammo feed", (_M, _T)), (4, "fire control", (_E,)), (6, "launch tube", (_T,))),
    "shields":    _location_table("Shields", 3,
                         (2, "emitter", (_E,)), (4, "modulator", (_E,)), (6, "generator", (_M,))),
    "sensors":    _location_table("Sensors", 1,
                         (2, "array", (_M,)), (4, "processor", (_E,)), (6, "detection grid", (_E,))),
}
"""In the order of the d6."""
# fmt: on


class Fault(Struct, frozen=True):
    """What is wrong with a mod. The last two are the turnarounds of its latest diagnosis and repair check."""

    difficulty: int
    margin: int = 0
    diagnosed: int | None = None
    tried: int | None = None

    @property
    def state(self) -> Broken:
        return "battered" if self.difficulty <= 6 else "busted" if self.difficulty <= 9 else "borked"


class Wear(Struct, frozen=True):
    """The damage on a gauge. `carry` is the points that did not make a whole grade."""

    grade: Grade = 0
    carry: int = 0

    @property
    def penalty(self) -> int:
        return self.grade // 2


class Mecha(Struct, frozen=True):
    frame: int = FRAME
    structure: Wear = Wear()
    strain: Wear = Wear()
    offline: Mapping[Location, int] = {}
    """The face of the d6 that chose each location's component."""
    fitted: tuple[str, ...] = ()
    shelved: tuple[str, ...] = ()
    faults: Mapping[str, Fault] = {}

    @property
    def mods(self) -> tuple[str, ...]:
        return self.fitted + self.shelved

    @property
    def hardpoints(self) -> int:
        return self.frame + 1

    def wear(self, gauge: Gauge) -> Wear:
        return self.structure if gauge == "structure" else self.strain

    def worn(self, gauge: Gauge, wear: Wear) -> "Mecha":
        return replace(self, **{gauge: wear})

    def failed_component(self, location: Location) -> Component:
        return LOCATIONS[location].component(self.offline[location])

    @property
    def refit(self) -> Refit:
        """The starting values that it gives a match."""
        offline = self.offline
        return Refit(
            hp=self.frame - FRAME - self.structure.penalty - ("bridge" in offline),
            fuel=-self.strain.penalty - ("engines" in offline),
            power=-("hyperspace" in offline),
            strength=-("weapons" in offline),
            least_hp=LEAST_HP,
            least_fuel=LEAST_FUEL,
            mods=self.fitted,
            base_damage=int("shields" in offline),
            draws=STOCK.draws - ("sensors" in offline),
        )
