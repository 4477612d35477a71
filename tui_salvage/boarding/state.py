"""Everything aboard at one moment. Immutable; it holds neither the log nor a generator."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.boarding.catalogue import Catalogue, Effect, Item, Profile, Sheet, Status
from tui_salvage.boarding.dice import CheckResult, counted_faces, judge, passed
from tui_salvage.boarding.wreck import CELLS, WALL, Cell, Contract, Fixture, Wreck

Fate = Literal["standing", "downed", "dead"]
Exit = Literal["extracted", "fled", "spaced", "sick day", "stranded", "quarantined"]
Door = Literal["closed", "open", "locked", "welded"]
TaskKind = Literal["round", "hostile", "muster", "ready", "crew", "effects", "shuttle", "save", "debrief"]

EXPENSES_EACH = 2
EXPENSE_DEBT = 40
NOWHERE = Cell(-1)


def is_crew(who: str) -> bool:
    """Whether an id is a member's. Members are numbered, and hostiles are lettered."""
    return who.isdigit()


class Figure(Struct, frozen=True):
    """A member of the crew, whose id is a digit, or a hostile, whose id is a letter."""

    id: str
    sheet: Sheet
    profile: Profile
    at: Cell
    """NOWHERE once it has left, by `exit`."""
    exit: Exit | None = None
    fate: Fate = "standing"
    statuses: tuple[Status, ...] = ()
    # The crew's
    oxygen: int = 0
    breached: bool = False
    seals_used: int = 0
    suffocated: bool = False
    has_seen_monster: bool = False
    expenses: int = 0
    finds: tuple[str, ...] = ()
    dragging: str | None = None
    counters: bool = True
    """Whether they take the blows that melee allows them: a counter, or one at a foe who fumbles a hold."""
    had_first_aid: bool = False
    # A hostile's
    last_sighting: Cell | None = None
    """None until it wakes."""
    is_latecomer: bool = False
    """Whether the alarm brought it."""

    @property
    def is_crew(self) -> bool:
        return self.id.isdigit()

    @property
    def side(self) -> str:
        """Whose side it is on. Each type of hostile is a side of its own, and a pack."""
        return "crew" if self.is_crew else self.sheet.role

    @property
    def effects(self) -> Counter[Effect]:
        return self.profile.effects

    @property
    def is_aboard(self) -> bool:
        return self.exit is None

    @property
    def is_up(self) -> bool:
        return self.exit is None and self.fate == "standing"

    @property
    def is_alert(self) -> bool:
        return self.is_up and (self.last_sighting is not None or self.is_crew)


class Task(Struct, frozen=True, array_like=True):
    kind: TaskKind
    who: str = ""


class Activation(Struct, frozen=True):
    """The member who is part-way through a turn. `spent` says what their action went on, if it has gone."""

    who: str
    moves: int
    moved: bool = False
    boosted: bool = False
    spent: Literal["second move", "handling"] | None = None


class Charge(Struct, frozen=True):
    at: Cell
    round: int
    weapon: str
    by: str


class Roll(Struct, frozen=True, omit_defaults=True):
    """Dice as they fell. A test has a `target` and an `outcome`; on d20s it keeps the best, else the sum."""

    who: str
    purpose: str
    sides: int
    faces: tuple[int, ...]
    modifier: int = 0
    target: int | None = None
    outcome: CheckResult | None = None

    @property
    def total(self) -> int:
        return counted_faces(self.sides, self.faces) + self.modifier

    def judged(self, target: int | None, tame: bool = False) -> "Roll":
        """This roll as a test against a target, if there is one. A `tame` d20 has no fumble or critical."""
        outcome = None if target is None else judge(self.sides, self.faces, self.modifier, target, tame)
        return replace(self, target=target, outcome=outcome)

    @property
    def favours_crew(self) -> bool:
        """Whether it is a test that a member passed or a hostile failed."""
        return self.outcome is not None and passed(self.outcome) == is_crew(self.who)


class LatestAction(Struct, frozen=True):
    """The last action and the state before it, so that an Expense or an undo can take it back."""

    before: "State"
    action: str
    rolls: tuple[Roll, ...] = ()
    revealed: bool = False
    assailants: tuple[str, ...] = ()
    """The hostiles that attacked the crew in it."""


class State(Struct, frozen=True, dict=True):
    catalogue: Catalogue
    contract: Contract
    wreck: Wreck
    figures: Mapping[str, Figure]
    fixtures: Mapping[Cell, Fixture]
    doors: Mapping[Cell, Door]
    floor: Mapping[Cell, tuple[Item, ...]]
    fires: tuple[Cell, ...]
    smoke: Mapping[Cell, int]
    """The last round in which it hangs on each cell."""
    charges: tuple[Charge, ...] = ()
    trodden: frozenset[Cell] = frozenset()
    """Where the crew has been."""
    spotted: frozenset[str] = frozenset()
    """The hostiles that the crew has seen."""
    round: int = 0
    alarm: int = 0
    swarms: int = 0
    """How many times the alarm has brought hostiles."""
    is_loud: bool = False
    """Whether a shot or a blast has raised the alarm in this round."""
    agenda: tuple[Task, ...] = ()
    """What the game does next by itself, in order. It waits at `crew` while anyone is ready."""
    finished: tuple[str, ...] = ()
    """Who has had this round's activation."""
    activation: Activation | None = None
    expiring: tuple[tuple[str, str], ...] = ()
    """The injuries, by member, that this job sees out."""
    latest: LatestAction | None = None
    success: bool | None = None
    """Set when the job is over."""

    @cached_property
    def crew(self) -> Sequence[Figure]:
        return [figure for figure in self.figures.values() if figure.is_crew]

    @cached_property
    def hostiles(self) -> Sequence[Figure]:
        return [figure for figure in self.figures.values() if not figure.is_crew]

    @cached_property
    def ready(self) -> Sequence[Figure]:
        """The members who may still act. While there are none, the game goes on by itself."""
        if not self.agenda or self.agenda[0].kind != "crew":
            return []
        return [member for member in self.crew if member.is_up and member.id not in self.finished]

    @property
    def is_over(self) -> bool:
        return self.success is not None

    @property
    def is_in_space(self) -> bool:
        return self.contract.condition != "planet surface"

    @property
    def has_air(self) -> bool:
        is_holed = any(fixture.kind == "breach" and not fixture.done for fixture in self.fixtures.values())
        return self.contract.condition != "vacuum" and not (is_holed and self.is_in_space)

    def activation_of(self, who: str) -> Activation:
        """A member's activation as it stands, or as it would begin."""
        if self.activation and self.activation.who == who:
            return self.activation
        return Activation(who, self.figures[who].profile.move)

    def figure_at(self, cell: Cell) -> Figure | None:
        """Whoever is on a cell. The dead lie flat, and are in nobody's way."""
        return next((f for f in self.figures.values() if f.at == cell and f.fate != "dead"), None)


def unbox(catalogue: Catalogue) -> State:
    """The empty state that a job's first event applies to."""
    solid = Wreck(WALL * len(CELLS), (), ())
    return State(catalogue, Contract("purge", "normal", "metal"), solid, {}, {}, {}, {}, (), {})
