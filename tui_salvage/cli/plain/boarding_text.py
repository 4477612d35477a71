"""What plain mode says about a boarding job, in lines that read well aloud."""

from collections.abc import Iterator, Sequence

from tui_salvage.boarding import alarm
from tui_salvage.boarding.debrief import debrief
from tui_salvage.boarding.orders.moving import moves_left
from tui_salvage.boarding.rules import Step
from tui_salvage.boarding.sight import visible_hostiles
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import (
    CELLS_BY_NAME,
    COLUMNS,
    HEIGHT,
    LAST_ROUND,
    WIDTH,
    cell_at,
    cell_name,
    distance,
)
from tui_salvage.printable import printable
from tui_salvage.words.boarding import describe
from tui_salvage.words.boarding.chart import code, legend, things
from tui_salvage.words.boarding.knowledge import Knowledge
from tui_salvage.words.boarding.names import figure_name
from tui_salvage.words.names import counted, listed, sentence

HELP = """\
Type a choice's number, or an order, such as: move k7, fire a, lob m4 smoke-bomb, hack m3, end.
A choice keeps its number: 1 ends the turn, 2 gets on with the job and 3 makes for the exit.
An order is for the member whose choices are listed, unless it starts with another's number: 2 move k7.
member 2 and next: another member's choices. An order to one member ends the turn of any who has begun.
more: the rarer choices too, such as dropping gear or an extra move.
go exit, go terminal: the squad travels until it meets a closed door or trouble. go alone lists the places.
auto: the rest of this round is played for you, at no Expense.
undo: take back a move that rolled and revealed nothing.
expenses: what a member can buy on debt, such as a change to the latest roll.
look: everything known in the wreck. look k7: one cell. map: the wreck as a grid.
status: the job and each member's sheet.
An empty line repeats the choices. quit leaves; the job is already saved."""


def is_cell(word: str) -> bool:
    return word in CELLS_BY_NAME


def roll_call(state: State) -> list[str]:
    return [describe.describe_member(state, member)[0].strip() for member in state.crew]


def _heading(state: State) -> str:
    alarmed = f" Alarm {alarm.level(state)} of {alarm.FULL}." * bool(alarm.swarming_breed(state))
    return f"Round {state.round} of {LAST_ROUND}.{alarmed} {describe.progress(state)}."


def situation(state: State, member: Figure) -> Iterator[str]:
    """What bears on one member's decision."""
    near, far = moves_left(state, member)
    ailing = "".join(f" {sentence(trouble)}." for trouble in describe.troubles(state, member))
    second = f", or {far} without an action" * (far > near)
    yield _heading(state)
    yield (
        f"Member {member.id}, {figure_name(member)}, at {cell_name(member.at)}. "
        f"HP {member.sheet.hp} of {member.profile.max_hp}.{ailing} Can move {near}{second}."
    )
    if others := [f"{other.id} {figure_name(other)}" for other in state.ready if other.id != member.id]:
        yield f"Also ready: {listed(others)}."
    for hostile in visible_hostiles(state):
        if hostile.is_up:
            where = f"{cell_name(hostile.at)}, {counted(distance(member.at, hostile.at), 'cell')} away"
            intent = describe.doings(state, hostile)
            yield f"{figure_name(hostile)} at {where}, HP {hostile.sheet.hp}: {intent}."


def status(state: State) -> Iterator[str]:
    yield _heading(state)
    for member in state.crew:
        yield from filter(None, map(str.strip, describe.describe_member(state, member)))


def surroundings(known: Knowledge) -> list[str]:
    state, hostiles = known.state, [sighting.hostile for sighting in known.sightings.values()]
    figures = [figure.at for figure in (*state.crew, *hostiles) if figure.is_aboard]
    hazards = [*state.fires, *(charge.at for charge in state.charges)]
    cells = dict.fromkeys([*figures, *state.fixtures, *known.floor, *hazards])
    doors = [f"{cell_name(cell)} {door}" for cell, door in known.doors.items()]
    return [
        *(look_at(known, cell_name(cell)) for cell in cells),
        f"Doors: {listed(doors) or 'none'}.",
        f"Ways out: {listed([cell_name(cell) for cell in state.wreck.exits])}.",
    ]


def look_at(known: Knowledge, name: str) -> str:
    if not is_cell(name):
        return f"There is no cell {printable(name)}. Cells run from a1 to {COLUMNS[-1]}{HEIGHT}."
    return f"{name}: {describe.describe_cell(known, CELLS_BY_NAME[name]) or 'Bare deck.'}"


def chart(known: Knowledge) -> Iterator[str]:
    catalogue, found = known.state.catalogue, things(known)
    yield "   " + "".join(f" {column}" for column in COLUMNS)
    for y in range(HEIGHT):
        yield f"{y + 1:2} " + "".join(code(catalogue, found[cell_at(x, y)]) for x in range(WIDTH))
    yield legend(catalogue)


def debriefing(steps: Sequence[Step], is_graded: bool) -> Iterator[str]:
    state, result = steps[-1].state, debrief(steps)
    yield describe.job_verdict(state, result)
    for report in result.reports:
        name, outcome, loot, money = describe.member_report(state, report)
        yield f"{name}: {outcome} Loot: {loot or 'none'}. Pay: {money}."
    yield describe.pay_summary(result)
    if is_graded:
        yield describe.grade_summary(result)
