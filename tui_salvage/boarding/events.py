"""Facts about a job, each with its outcome.

Class and field names are the save format: see docs/save-format.md before changing one.
"""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tui_salvage.boarding.catalogue import Item, Sheet, Status, profile
from tui_salvage.boarding.state import (
    NOWHERE,
    Activation,
    Charge,
    Door,
    Exit,
    Figure,
    LatestAction,
    Roll,
    State,
    Task,
)
from tui_salvage.boarding.wreck import DOOR, Cell, Contract, Fixture, Wreck, cells_of
from tui_salvage.core.step import EventOf, without

Expense = Literal["supply", "reroll", "maximise", "cancel", "pass", "sick-day"]
Gait = Literal["walk", "climb", "jump", "pushed", "pulled", "dragged"]
Gain = Literal["looted", "took", "made", "lent", "supplied"]
Loss = Literal[
    "dropped", "fumbled", "thrown", "used up", "destroyed", "taken", "forgotten", "left behind", "returned"
]
StressCause = Literal["fumble", "monster", "breach", "friend down", "morale", "injury"]
AlarmCause = Literal["time", "gunfire", "howl", "strongbox", "failed try", "oxygen"]


class _About(EventOf[State], frozen=True):
    """A fact about one figure."""

    who: str

    def _with(self, state: State, **changes: object) -> State:
        figure = replace(state.figures[self.who], **changes)
        return replace(state, figures={**state.figures, self.who: figure})

    def _with_sheet(self, state: State, **changes: object) -> State:
        sheet = replace(state.figures[self.who].sheet, **changes)
        if changes.keys() <= {"hp", "stress", "debt"}:
            return self._with(state, sheet=sheet)
        return self._with(state, sheet=sheet, profile=profile(state.catalogue, sheet))

    def _sheet(self, state: State) -> Sheet:
        return state.figures[self.who].sheet


def _with_fixture(state: State, fixture: Fixture) -> State:
    return replace(state, fixtures={**state.fixtures, fixture.at: fixture})


def _revealed(state: State) -> State:
    return replace(state, latest=replace(state.latest, revealed=True)) if state.latest else state


# Setting up, and the flow of rounds


class Docked(EventOf[State], frozen=True):
    contract: Contract
    wreck: Wreck
    fixtures: tuple[Fixture, ...]
    fires: tuple[Cell, ...]

    def apply(self, state: State) -> State:
        return replace(
            state,
            contract=self.contract,
            wreck=self.wreck,
            fixtures={fixture.at: fixture for fixture in self.fixtures},
            doors=dict.fromkeys(cells_of(self.wreck.tiles, DOOR), "closed"),
            fires=self.fires,
        )


class Deployed(_About, frozen=True):
    who: Annotated[str, Meta(pattern=r"\A[1-9a-z]\Z")]
    sheet: Sheet
    at: Cell

    def apply(self, state: State) -> State:
        numbers = profile(state.catalogue, self.sheet)
        oxygen, is_late = numbers.effects["oxygen"], state.round > 0
        figure = Figure(self.who, self.sheet, numbers, self.at, oxygen=oxygen, is_latecomer=is_late)
        passing = [key for key in self.sheet.injuries if state.catalogue.injuries[key].lasts == "job"]
        expiring = (*state.expiring, *((self.who, key) for key in passing))
        return replace(state, figures={**state.figures, self.who: figure}, expiring=expiring)


class Acted(EventOf[State], frozen=True):
    """An action began. An Expense or an undo can take the job back to here."""

    action: str

    def apply(self, state: State) -> State:
        return replace(state, latest=LatestAction(replace(state, latest=None), self.action))


class TakenBack(EventOf[State], frozen=True):
    """The latest action did not happen after all."""

    def apply(self, state: State) -> State:
        if state.latest is None:
            raise ValueError("there is nothing to take back")
        return state.latest.before


class Queued(EventOf[State], frozen=True):
    agenda: tuple[Task, ...]

    def apply(self, state: State) -> State:
        return replace(state, agenda=self.agenda)


class RoundBegan(EventOf[State], frozen=True):
    round: int

    def apply(self, state: State) -> State:
        smoke = {cell: last for cell, last in state.smoke.items() if last >= self.round}
        return replace(state, round=self.round, finished=(), smoke=smoke, is_loud=False)


class Activated(EventOf[State], frozen=True):
    """How a member's turn now stands."""

    activation: Activation

    def apply(self, state: State) -> State:
        return replace(state, activation=self.activation)


class Finished(_About, frozen=True):
    def apply(self, state: State) -> State:
        activation = None if state.activation and state.activation.who == self.who else state.activation
        return replace(state, finished=(*state.finished, self.who), activation=activation)


class Alarmed(EventOf[State], frozen=True):
    by: int
    cause: AlarmCause

    def apply(self, state: State) -> State:
        return replace(state, alarm=state.alarm + self.by, is_loud=state.is_loud or self.cause == "gunfire")


class Swarmed(EventOf[State], frozen=True):
    """The alarm brings so many hostiles of a type. Each is then deployed."""

    role: str
    count: int

    def apply(self, state: State) -> State:
        return replace(state, swarms=state.swarms + 1)


class Ended(EventOf[State], frozen=True):
    success: bool

    def apply(self, state: State) -> State:
        return replace(state, success=self.success, agenda=(), latest=None)


# Dice


class Rolled(EventOf[State], frozen=True):
    """Dice were rolled. They are `kept` if an Expense carried them over from the action that it took back.

    If an Expense rolled just one of its dice again, that is the `fresh` one, counted from 0.
    """

    roll: Roll
    kept: bool = False
    fresh: int | None = None

    def apply(self, state: State) -> State:
        latest = state.latest
        return replace(state, latest=replace(latest, rolls=(*latest.rolls, self.roll))) if latest else state

    def luck(self) -> Iterable[object]:
        faces = self.roll.faces if self.fresh is None else self.roll.faces[self.fresh : self.fresh + 1]
        return () if self.kept else faces


class Expensed(_About, frozen=True):
    expense: Expense
    debt: int

    def apply(self, state: State) -> State:
        state = self._with(state, expenses=state.figures[self.who].expenses + 1)
        return self._with_sheet(state, debt=self._sheet(state).debt + self.debt)


# Getting about


class Stepped(_About, frozen=True):
    to: Cell
    how: Gait = "walk"

    def apply(self, state: State) -> State:
        if state.figures[self.who].is_crew:
            state = replace(state, trodden=state.trodden | {self.to})
        return self._with(state, at=self.to)


class DoorChanged(EventOf[State], frozen=True):
    at: Cell
    door: Door

    def apply(self, state: State) -> State:
        return replace(state, doors={**state.doors, self.at: self.door})


class Held(_About, frozen=True):
    """A figure was stopped from leaving melee `by` another."""

    by: str


class Gripped(_About, frozen=True):
    """A member began to drag a Downed friend or, with None, let go."""

    friend: str | None

    def apply(self, state: State) -> State:
        return self._with(state, dragging=self.friend)


class Left(_About, frozen=True):
    exit: Exit

    def apply(self, state: State) -> State:
        return self._with(state, at=NOWHERE, exit=self.exit, dragging=None)


class Spotted(_About, frozen=True):
    """A member saw a hostile that the crew had not seen before."""

    hostile: str

    def apply(self, state: State) -> State:
        return _revealed(replace(state, spotted=state.spotted | {self.hostile}))


class SawMonster(_About, frozen=True):
    def apply(self, state: State) -> State:
        return _revealed(self._with(state, has_seen_monster=True))


class Woke(_About, frozen=True):
    sighting: Cell

    def apply(self, state: State) -> State:
        return _revealed(self._with(state, last_sighting=self.sighting))


class Tracked(_About, frozen=True):
    sighting: Cell

    def apply(self, state: State) -> State:
        return self._with(state, last_sighting=self.sighting)


# Fighting, and what it does


class Attacked(_About, frozen=True):
    """An attack began. `target` is a figure, or None for something thrown at the cell."""

    how: Literal["fire", "strike", "counter", "throw"]
    weapon: str
    at: Cell
    target: str | None = None

    def apply(self, state: State) -> State:
        latest, is_on_crew = state.latest, self.target is not None and state.figures[self.target].is_crew
        if latest is None or not is_on_crew:
            return state
        return replace(state, latest=replace(latest, assailants=(*latest.assailants, self.who)))


class Hijacked(_About, frozen=True):
    android: str


class Howled(_About, frozen=True):
    pass


class ChoseCounters(_About, frozen=True):
    counters: bool

    def apply(self, state: State) -> State:
        return self._with(state, counters=self.counters)


class Harmed(_About, frozen=True):
    """A figure lost HP. `cause` is a weapon's key or a hazard. `absorbed` is what armour stopped."""

    hp: int
    cause: str
    absorbed: int = 0

    def apply(self, state: State) -> State:
        return self._with_sheet(state, hp=max(0, self._sheet(state).hp - self.hp))


class Downed(_About, frozen=True):
    suffocated: bool = False

    def apply(self, state: State) -> State:
        state = self._with(state, fate="downed", suffocated=self.suffocated, statuses=(), dragging=None)
        return self._with_sheet(state, hp=0)


class Died(_About, frozen=True):
    def apply(self, state: State) -> State:
        return self._with_sheet(self._with(state, fate="dead", statuses=(), dragging=None), hp=0)


class Revived(_About, frozen=True):
    """A Downed figure got up. `ashore` marks one who came round after the job."""

    hp: int
    ashore: bool = False

    def apply(self, state: State) -> State:
        return self._with_sheet(self._with(state, fate="standing", suffocated=False), hp=self.hp)


class Healed(_About, frozen=True):
    """First aid gave this much HP to one who was still standing."""

    hp: int

    def apply(self, state: State) -> State:
        return self._with_sheet(self._with(state, had_first_aid=True), hp=self._sheet(state).hp + self.hp)


class Stressed(_About, frozen=True):
    by: int
    cause: StressCause

    def apply(self, state: State) -> State:
        return self._with_sheet(state, stress=self._sheet(state).stress + self.by)


class Afflicted(_About, frozen=True):
    status: Status

    def apply(self, state: State) -> State:
        return self._with(state, statuses=tuple(sorted({*state.figures[self.who].statuses, self.status})))


class Relieved(_About, frozen=True):
    status: Status

    def apply(self, state: State) -> State:
        return self._with(state, statuses=without(state.figures[self.who].statuses, [self.status]))


class Injured(_About, frozen=True):
    injury: str

    def apply(self, state: State) -> State:
        if state.catalogue.injuries[self.injury].lasts == "now":
            return state
        return self._with_sheet(state, injuries=(*self._sheet(state).injuries, self.injury))


class Recovered(_About, frozen=True):
    injury: str

    def apply(self, state: State) -> State:
        return self._with_sheet(state, injuries=without(self._sheet(state).injuries, [self.injury]))


class StatsSwapped(_About, frozen=True):
    stats: tuple[int, int, int, int]

    def apply(self, state: State) -> State:
        return self._with_sheet(state, stats=self.stats)


class Learned(_About, frozen=True):
    skill: str

    def apply(self, state: State) -> State:
        return self._with_sheet(state, skills=(*self._sheet(state).skills, self.skill))


# Suits and air


class SuitBreached(_About, frozen=True):
    def apply(self, state: State) -> State:
        return self._with(state, breached=True)


class SuitSealed(_About, frozen=True):
    by_itself: bool = False

    def apply(self, state: State) -> State:
        used = state.figures[self.who].seals_used + self.by_itself
        return self._with(state, breached=False, seals_used=used)


class Breathed(_About, frozen=True):
    """A member's oxygen changed, to this much."""

    oxygen: int
    why: Literal["leak", "extra move", "refill"]

    def apply(self, state: State) -> State:
        return self._with(state, oxygen=self.oxygen)


class HullBreached(EventOf[State], frozen=True):
    at: Cell

    def apply(self, state: State) -> State:
        return _with_fixture(state, Fixture("breach", self.at))


class FireOut(EventOf[State], frozen=True):
    at: Cell

    def apply(self, state: State) -> State:
        return replace(state, fires=without(state.fires, [self.at]))


class Smoked(EventOf[State], frozen=True):
    cells: tuple[Cell, ...]
    last_round: int

    def apply(self, state: State) -> State:
        return replace(state, smoke={**state.smoke, **dict.fromkeys(self.cells, self.last_round)})


class ChargeSet(EventOf[State], frozen=True):
    charge: Charge

    def apply(self, state: State) -> State:
        return replace(state, charges=(*state.charges, self.charge))


class Detonated(EventOf[State], frozen=True):
    charge: Charge

    def apply(self, state: State) -> State:
        return replace(state, charges=without(state.charges, [self.charge]))


# Gear and work


class Gained(_About, frozen=True):
    item: Item
    how: Gain

    def apply(self, state: State) -> State:
        return self._with_sheet(state, gear=(*self._sheet(state).gear, self.item))


class Lost(_About, frozen=True):
    item: Item
    how: Loss

    def apply(self, state: State) -> State:
        return self._with_sheet(state, gear=without(self._sheet(state).gear, [self.item]))


class Changed(_About, frozen=True):
    was: Item
    now: Item
    how: Literal["used", "reloaded", "jammed", "cleared"]

    def apply(self, state: State) -> State:
        gear = list(self._sheet(state).gear)
        gear[gear.index(self.was)] = self.now
        return self._with(state, sheet=replace(self._sheet(state), gear=tuple(gear)))


class Landed(EventOf[State], frozen=True):
    item: Item
    at: Cell

    def apply(self, state: State) -> State:
        return replace(state, floor={**state.floor, self.at: (*state.floor.get(self.at, ()), self.item)})


class Lifted(EventOf[State], frozen=True):
    item: Item
    at: Cell

    def apply(self, state: State) -> State:
        floor = {**state.floor, self.at: without(state.floor[self.at], [self.item])}
        return replace(state, floor={cell: items for cell, items in floor.items() if items})


class Found(_About, frozen=True):
    """A member found salvage, credits, a mod or a spare part. These take no slot."""

    find: str

    def apply(self, state: State) -> State:
        return self._with(state, finds=(*state.figures[self.who].finds, self.find))


class FindsLost(_About, frozen=True):
    def apply(self, state: State) -> State:
        return self._with(state, finds=())


class Worked(_About, frozen=True):
    """A fixture is done with, for better or worse."""

    at: Cell
    success: bool = True

    def apply(self, state: State) -> State:
        return _with_fixture(state, replace(state.fixtures[self.at], done=True))


class Diagnosed(_About, frozen=True):
    """A hulk was examined. `margin` is how far the test fell short, or 0."""

    at: Cell
    margin: int

    def apply(self, state: State) -> State:
        return _with_fixture(state, replace(state.fixtures[self.at], margin=self.margin))


Event = (
    Docked | Deployed | Acted | TakenBack | Queued | RoundBegan | Activated | Finished | Ended
    | Alarmed | Swarmed | Rolled | Expensed
    | Stepped | DoorChanged | Held | Gripped | Left | Spotted | SawMonster | Woke | Tracked
    | Attacked | Hijacked | Howled | ChoseCounters | Harmed | Downed | Died | Revived | Healed
    | Stressed | Afflicted | Relieved | Injured | Recovered | StatsSwapped | Learned
    | SuitBreached | SuitSealed | Breathed | HullBreached | FireOut | Smoked | ChargeSet | Detonated
    | Gained | Lost | Changed | Landed | Lifted | Found | FindsLost | Worked | Diagnosed
)  # fmt: skip
