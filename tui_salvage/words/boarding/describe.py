"""The wreck, the crew and the job in sentences."""

from tui_salvage.boarding import alarm, checks, combat, hostiles, rounds, sight, wreck
from tui_salvage.boarding.debrief import STRANGE_TECH, WAGE, Debrief, Report, credits_in, grade
from tui_salvage.boarding.orders.attacking import readiest, usable_guns
from tui_salvage.boarding.orders.moving import GAP_DEPTH
from tui_salvage.boarding.orders.working import HACKING_RANGE
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import Cell, Condition, FixtureKind, Objective
from tui_salvage.printable import printable
from tui_salvage.words.boarding import names
from tui_salvage.words.boarding.knowledge import Knowledge
from tui_salvage.words.names import counted, joined, listed, sentence, tallied

OBJECTIVES: dict[Objective, str] = {
    "data": f"Hack both terminals. A hacker with a toolkit works from {HACKING_RANGE} cells away.",
    "cargo": "Carry the cargo crate out. Its carrier cannot take a Second Move.",
    "seal": "Repair the reactor and weld the hole in the hull. In space, the hole lets out the air.",
    "purge": "Down or rout every hostile. Those that the alarm brings do not count.",
    "vault": "Hack the vault open and carry the core out. The Brute that guards it is best left asleep.",
}
_UNLIT = {
    dark: f"Out of a torch's sight or over {reach} cells from it, the crew rolls at {checks.DARKNESS[dark]}"
    for dark, reach in sight.LIGHT_RANGE.items()
}
CONDITIONS: dict[Condition, str] = {
    "normal": "The lights and the gravity are on.",
    "vacuum": "There is no air. A breached suit leaks, and at 0 oxygen you suffocate.",
    "partial darkness": f"{_UNLIT['partial darkness']}.",
    "darkness": f"{_UNLIT['darkness']}, and nobody shoots or is shot at.",
    "zero-G": "A hit pushes its target back one cell.",
    "fires": "Walking into a fire may set you alight.",
    "planet surface": "The only way out is the strip of open ground in the west.",
}
_FIXTURES: dict[FixtureKind, str] = {
    "locker": "One try at looting it.",
    "corpse": "One try at looting it.",
    "console": "A hacker can lock or unlock any door from it.",
    "hulk": "A dead mecha. Diagnose it, then strip it for a mod and a spare part.",
    "terminal": "Hack it for the job.",
    "reactor": "Repair it for the job.",
    "breach": "In space, the air is out until it is welded.",
    "vault": "Hack it open for the core.",
    "strongbox": "Crack it, and carry the credits out.",
}
_GRADING = "The grade is by profit, so strongboxes raise it, and deaths and new debts lower it."
_INTENTS = {"sleep": "asleep", "approach": "hunts", "fire": "shoots", "strike": "attacks"}
_TILES = {
    wreck.WALL: "wall.",
    wreck.CRATE: "a crate: cover for anyone just behind it. Climbing it costs double.",
    wreck.GAP: f"a gap. Jumping it takes an AGI test, and a fall costs {GAP_DEPTH} HP.",
    wreck.EXIT: "the way out. The shuttle waits here.",
}


def briefing(state: State, is_graded: bool = False) -> list[str]:
    contract = state.contract
    return [
        f"{sentence(contract.objective)}: {OBJECTIVES[contract.objective]}",
        f"{sentence(contract.condition)}: {CONDITIONS[contract.condition]}"
        + f" {CONDITIONS['vacuum']}" * (not state.has_air and contract.condition != "vacuum"),
        f"At least one of you must get back out. The shuttle leaves after round {wreck.LAST_ROUND}.",
        joined(f"Pay is {WAGE}cr each, and {contract.reward}cr for success.", _spoils(state)),
        *filter(None, [_GRADING * is_graded, alarm_text(state)]),
    ]


def _spoils(state: State) -> str:
    sums = {at: sum(map(credits_in, fixture.prizes)) for at, fixture in state.fixtures.items()}
    boxes = [f"{credits}cr at {wreck.cell_name(at)}" for at, credits in sums.items() if credits]
    return f"Strongboxes off the route hold {listed(boxes)}." if boxes else ""


def alarm_text(state: State) -> str:
    """What the alarm will do; '' if the wreck has none."""
    if (role := alarm.swarming_breed(state)) is None:
        return ""
    swarm = counted(alarm.next_swarm(state), printable(state.catalogue.hostiles[role].name))
    return f"Time and noise raise the alarm. At {alarm.FULL}, it brings {swarm} out of the vents."


def progress(state: State) -> str:
    """What is left of the job, in a few words."""
    objective = state.contract.objective
    if state.is_over:
        return "Done" if state.success else "Failed"
    if rounds.goal_met(state):
        return "Done, so get out"
    if objective == "purge":
        return f"{counted(len(rounds.holding_out(state)), 'hostile')} left"
    if todo := [fixture for fixture in state.fixtures.values() if fixture.is_goal and not fixture.done]:
        return sentence(", ".join(f"{fixture.kind} {wreck.cell_name(fixture.at)}" for fixture in todo))
    key = rounds.GOAL_ITEMS[objective]
    if carrier := next((member for member in state.crew if member.sheet.item(key)), None):
        name = names.figure_name(carrier)
        return f"Get {name} out" if carrier.is_up else f"Take the {key} from {name}"
    if holder := next((hostile for hostile in state.hostiles if hostile.sheet.item(key)), None):
        return f"{names.figure_name(holder)} has the {key}"
    lying = (at for at, items in state.floor.items() if any(item.key == key for item in items))
    return next((f"Fetch the {key} from {wreck.cell_name(at)}" for at in lying), f"The {key} is lost")


def troubles(state: State, figure: Figure) -> list[str]:
    if figure.exit or figure.fate != "standing":
        return [figure.fate if figure.fate == "dead" or not figure.exit else figure.exit]
    excess = figure.sheet.stress - figure.profile.stress_limit
    leaks = ["breached" if state.has_air else "leaking"] * figure.breached
    if rounds.is_suffocating(state, figure):
        leaks = ["suffocating"]
    return [
        *figure.statuses,
        *["dies if Downed"] * bool(figure.effects["doomed"]),
        *["no counters"] * (not figure.counters),
        *leaks,
        *[f"stress {-excess}"] * (excess > 0),
    ]


def readiness(state: State, member: Figure) -> str:
    """What is left of a member's turn: "ready" while they have an action. '' outside the crew's turn."""
    if member not in state.ready:
        return "done" if state.ready and member.is_up else ""
    return "acted" if state.activation_of(member.id).spent else "ready"


def gauges(member: Figure) -> list[str]:
    """A member's air and Stress. An android has neither."""
    both = [f"O2 {member.oxygen}", f"Stress {member.sheet.stress}/{member.profile.stress_limit}"]
    return both * member.profile.feels_stress


def weapon_in_hand(state: State, member: Figure) -> str:
    """The weapon that a member would attack with, and its shots."""
    guns = [] if sight.engaged_with(state, member) else usable_guns(state, member)
    key = (guns or combat.melee_weapons(state, member))[0]
    if guns:
        return names.item_name(state.catalogue, readiest(member, key))
    return names.weapon_as_used(state.catalogue, key)


def intent_text(state: State, hostile: Figure) -> str:
    """What a hostile would do if it acted now."""
    if not hostile.is_up or "stunned" in hostile.statuses:
        return "stunned" if hostile.is_up else hostile.fate
    if state.ready and hostile.id in state.finished:
        return "hacked"
    plan = hostiles.intent(state, hostile)
    verb = _INTENTS.get(plan.deed, f"{plan.deed}s")
    if plan.target is None:
        return verb
    target, gun = state.figures[plan.target], hostiles.gun_of(state, hostile)
    weapon = state.catalogue.weapons[gun.key] if gun and plan.deed == "fire" else None
    caught = [target, *(combat.splashed(state, hostile, weapon, target) if weapon else ())]
    victims = [names.name_if_seen(state, victim.id) for victim in caught]
    return f"{verb} {listed(list(dict.fromkeys(victims)))}"


def intents(state: State) -> dict[str, str]:
    """What each hostile that is awake and in sight would do."""
    return {hostile.id: intent_text(state, hostile) for hostile in sight.threats(state) if hostile.is_alert}


def doings(state: State, hostile: Figure) -> str:
    """A hostile's intent, and then what ails it."""
    ills = [status for status in hostile.statuses if status not in ("fleeing", "stunned")]
    shield = [f"shield {facing}"] if (facing := names.shield(hostile)) else []
    return ", ".join([intent_text(state, hostile), *shield, *ills])


def describe_member(state: State, member: Figure) -> list[str]:
    catalogue, sheet, numbers = state.catalogue, member.sheet, member.profile
    where = f" at {wreck.cell_name(member.at)}" if member.is_aboard else ""
    traits = [catalogue.classes[sheet.role], *(catalogue.skills[key] for key in sheet.skills)]
    traits += [catalogue.injuries[key] for key in sheet.injuries]
    traits += [catalogue.flaws[sheet.flaw]] if sheet.flaw else []
    gear = [names.goods_name(catalogue, sheet.suit)] if sheet.suit else []
    gear += [names.item_name(catalogue, item) for item in sheet.gear]
    role = printable(catalogue.classes[sheet.role].name)
    return [
        f"{member.id}. {names.figure_name(member)}, {role}{where}. "
        + "".join(f"{sentence(t)}. " for t in troubles(state, member)),
        f"HP {sheet.hp} of {numbers.max_hp}, armour {member.effects['armour']}, Move {numbers.move}, "
        f"oxygen {member.oxygen}, Stress {sheet.stress} of {numbers.stress_limit}, debt {sheet.debt}cr.",
        ", ".join(f"{stat} {value:+}" for stat, value in numbers.stats.items()) + ".",
        printable(" ".join(f"{trait.name}: {trait.text}" for trait in traits if trait.text)),
        f"Gear: {listed(gear) or 'none'}. {counted(max(0, numbers.free_slots), 'slot')} free.",
    ]


def describe_hostile(state: State, hostile: Figure) -> str:
    breed = state.catalogue.hostiles[hostile.sheet.role]
    weapon = state.catalogue.weapons[breed.weapon]
    told = f"{names.figure_name(hostile)} at {wreck.cell_name(hostile.at)}: {doings(state, hostile)}."
    numbers = f"HP {hostile.sheet.hp}, armour {hostile.effects['armour']}, Move {breed.move}"
    attack = names.weapon_text(weapon).replace(f", {weapon.stat}", "").replace(", natural", "")
    return f"{told} {numbers}; {attack}. {printable(breed.text)}" if hostile.is_up else told


def describe_cell(known: Knowledge, cell: Cell) -> str:
    """What the crew knows of a cell; '' for bare deck in sight."""
    state, parts = known.state, []
    figure = state.figure_at(cell)
    if figure and figure.is_crew:
        parts.append(describe_member(state, figure)[0].strip())
    elif figure and figure in known.visible:
        parts.append(describe_hostile(state, figure))
    for hostile, when in known.out_of_sight:
        if hostile.at == cell:
            fate = "" if hostile.is_up else f", {hostile.fate},"
            parts.append(f"{names.figure_name(hostile)} was last seen here{fate} in round {when}.")
    if fixture := state.fixtures.get(cell):
        holds = "".join(f" with {names.find_name(prize)}" for prize in fixture.prizes if credits_in(prize))
        note = ". Done with." if fixture.done else f"{holds}. {_FIXTURES[fixture.kind]}"
        parts.append(sentence(fixture.kind) + note)
    if door := known.doors.get(cell):
        parts.append(f"A door, {door}." + " It opens as you walk in." * (door == "closed"))
    if tile := _TILES.get(state.wreck.tiles[cell]):
        parts.append(sentence(tile))
    if items := known.floor.get(cell):
        parts.append(f"On the floor: {listed([names.item_name(state.catalogue, item) for item in items])}.")
    parts += ["Fire."] * (cell in state.fires) + ["Smoke blocks sight."] * (cell in state.smoke)
    parts += [f"A charge blows in round {charge.round}." for charge in state.charges if charge.at == cell]
    if state.wreck.tiles[cell] != wreck.WALL:
        parts += ["Dark."] * (not sight.is_lit(state, cell))
        if cell not in known.in_sight:
            parts.append("Out of sight." if cell in known.explored else "Not seen yet.")
    return " ".join(parts)


def _outcome(state: State, report: Report) -> str:
    catalogue = state.catalogue
    if report.is_dead or report.exit == "quarantined":
        return "Dead." if report.is_dead else "Sat it out."
    way = {"stranded": "Missed the shuttle, fetched later. ", "spaced": "Blown into space. "}.get(
        report.exit or "", "Downed. " * report.was_downed
    )
    injuries = "".join(
        f" {catalogue.injuries[key].name}: {catalogue.injuries[key].text}" for key in report.injuries
    )
    skills = "".join(f" Learnt {catalogue.skills[key].name}." for key in report.skills)
    return printable(f"{way}{report.sheet.hp} HP, {report.sheet.stress} Stress.{injuries}{skills}")


def member_report(state: State, report: Report) -> tuple[str, str, str, str]:
    """The name, wounds, loot and money of one member."""
    gear = [names.goods_name(state.catalogue, key) for key in report.loot]
    loot = ", ".join(tallied([*gear, *map(names.find_name, report.finds)]))
    money = f"{report.pay}cr" + " with hazard pay" * bool(report.hazard_pay)
    money += f", {report.expenses}cr of Expenses" * bool(report.expenses)
    return printable(report.sheet.name), _outcome(state, report), loot, money


def job_verdict(state: State, result: Debrief) -> str:
    if result.success:
        return f"{sentence(state.contract.objective)} job done in {counted(result.rounds, 'round')}."
    is_anyone_out = any(report.exit == "extracted" for report in result.reports)
    why = "the work was not finished" if is_anyone_out and not rounds.goal_met(state) else "nobody got out"
    return f"{sentence(state.contract.objective)} job failed: {why}."


def job_tally(known: Knowledge, result: Debrief) -> str:
    rooms = known.state.wreck.rooms
    seen = sum(not known.explored.isdisjoint(room.cells) for room in rooms)
    out = sum(report.exit == "extracted" for report in result.reports)
    return (
        f"{out} of {len(result.reports)} got out, {counted(result.hostiles_beaten, 'hostile')} beaten, "
        f"{seen} of {counted(len(rooms), 'room')} seen."
    )


def pay_summary(result: Debrief) -> str:
    extras = [f"{result.reward}cr for success"] * result.success
    extras += [f"{result.strongboxes}cr from strongboxes"] * bool(result.strongboxes)
    return f"Pay: {result.pay}cr" + f", with {listed(extras)}" * bool(extras) + "."


def grade_summary(result: Debrief) -> str:
    """The grade of a job that is not part of a campaign, and how it came about."""
    mark = grade(result)
    costs = [f"a quarter of the debts ({mark.minimums}cr)"]
    costs += [f"the dead ({mark.deaths}cr)"] * bool(mark.deaths)
    has_tech = any(STRANGE_TECH in report.loot and not report.is_dead for report in result.reports)
    return (
        f"Grade {mark.letter}: a profit of {mark.profit}cr, after {listed(costs)}."
        + " Strange Tech cleared the largest debt." * has_tech
        + (" {} needs {}cr.".format(*mark.next_up) if mark.next_up else "")
    )
