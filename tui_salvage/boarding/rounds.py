"""What the game does by itself: ongoing effects, the hostiles' turns and the end of the job."""

from collections.abc import Callable

from tui_salvage.boarding import alarm, checks, combat, hostiles, sight
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import Stat, Status, skills_to_learn
from tui_salvage.boarding.dice import CheckResult, Purpose, passed
from tui_salvage.boarding.state import Figure, State, Task, TaskKind
from tui_salvage.boarding.turn import Turn
from tui_salvage.boarding.wreck import EXIT, LAST_ROUND

RISES_ON = 6
GOAL_ITEMS = {"cargo": "cargo", "vault": "core"}
_SHAKEN_OFF_BY: dict[Status, Stat] = {"poisoned": "TGH", "stuck": "STR"}
_AFTERMATH = ("shuttle", "save", "debrief")


def proceed(turn: Turn) -> None:
    """Work through the agenda until something has been rolled or has moved, or the crew is to act."""
    start = len(turn.events)
    while not (turn.state.is_over or turn.state.ready):
        task, *rest = turn.state.agenda
        if task.kind not in _AFTERMATH and not any(member.is_up for member in turn.state.crew):
            task, rest = Task("shuttle"), []
        more = _TASKS[task.kind](turn, task.who)
        if not turn.state.is_over:
            alarm.look_around(turn)
            turn.emit(ev.Queued((*more, *rest)))
        # As a step of its own, mustering would put the last rolls out of an Expense's reach.
        is_eventful = any(isinstance(e, ev.Rolled | ev.Stepped | ev.Harmed) for e in turn.events[start:])
        if is_eventful and turn.state.agenda[:1] != (Task("muster"),):
            return


def is_suffocating(state: State, figure: Figure) -> bool:
    needs_air = figure.is_crew and figure.is_aboard and not figure.effects["android"]
    return needs_air and not figure.oxygen and not state.has_air


def _begin_round(turn: Turn, _: str) -> list[Task]:
    turn.emit(ev.RoundBegan(turn.state.round + 1))
    for charge in turn.state.charges:
        if charge.round <= turn.state.round:
            turn.emit(ev.Detonated(charge))
            combat.burst(turn, charge.by, charge.at, charge.weapon)
            alarm.make_noise(turn, charge.at)
    for member in turn.state.crew:
        is_dying = member.fate == "downed" and is_suffocating(turn.state, member)
        if is_dying and not passed(_death_save(turn, member.id)):
            turn.fall(member.id, dead=True)
    return [Task("muster")]


def _muster(turn: Turn, _: str) -> list[Task]:
    """Queue the crew's turn.

    The crew acts in any order, so what starts a member's activation is settled for them all first.
    """
    state = turn.state
    troubled = [m for m in state.crew if m.statuses or m.at in state.fires or is_suffocating(state, m)]
    return [*(Task("ready", member.id) for member in troubled if member.is_up), Task("crew")]


def _suffer(turn: Turn, who: str) -> bool:
    """What happens as an activation starts. Returns whether the figure can still act."""
    was_stunned = "stunned" in turn[who].statuses
    if is_suffocating(turn.state, turn[who]) and not turn.passes(who, "TGH", "suffocation"):
        turn.fall(who, suffocated=True)
    if turn[who].at in turn.state.fires:
        turn.scorch(who)
    for status, stat in _SHAKEN_OFF_BY.items():
        if status in turn[who].statuses and turn.passes(who, stat, f"shake off: {status}"):
            turn.emit(ev.Relieved(who, status))
    for status in ("bleeding", "burning", "poisoned"):
        if status in turn[who].statuses:
            turn.hurt(who, 1, status)
    if "stunned" in turn[who].statuses:
        turn.emit(ev.Relieved(who, "stunned"))
    return turn[who].is_up and not was_stunned


def _ready(turn: Turn, who: str) -> list[Task]:
    can_act = _suffer(turn, who)
    if can_act and "fleeing" in turn[who].statuses:
        can_act = turn.passes(who, "PRE", "Morale")
        if can_act:
            turn.emit(ev.Relieved(who, "fleeing"))
        else:
            hostiles.flee(turn, who)
    if not can_act:
        turn.emit(ev.Finished(who))
    return []


def _after_crew(turn: Turn, _: str) -> list[Task]:
    stirring = (h for h in turn.state.hostiles if h.is_alert or (h.is_up and h.effects["patrols"]))
    waiting = [hostile.id for hostile in stirring if hostile.id not in turn.state.finished]
    order = []
    while waiting:
        order.append(turn.pick("hostiles", Purpose.ORDER, waiting))
        waiting.remove(order[-1])
    return [*(Task("hostile", who) for who in order), Task("effects")]


def _hostile(turn: Turn, who: str) -> list[Task]:
    # It decides first, so that it does what the player was shown even if it then pulls free of glue.
    plan = hostiles.intent(turn.state, turn[who])
    if turn[who].is_up and _suffer(turn, who):
        hostiles.carry_out(turn, who, plan)
    turn.emit(ev.Finished(who))
    return []


def _effects(turn: Turn, _: str) -> list[Task]:
    for figure in turn.state.figures.values():
        if figure.is_aboard and figure.fate != "dead" and figure.breached and figure.oxygen:
            turn.emit(ev.Breathed(figure.id, figure.oxygen - 1, "leak"))
        may_rise = figure.is_aboard and figure.fate == "downed" and figure.effects["rises"]
        if may_rise and turn.roll(figure.id, "rise", 6) == RISES_ON:
            turn.revive(figure.id, turn.roll(figure.id, Purpose.HEALING, 4))
    if turn.state.round == LAST_ROUND:
        return [Task("shuttle")]
    alarm.end_round(turn)
    return [Task("round")]


def _stands_free_in_an_airlock(state: State, member: Figure) -> bool:
    is_there = member.is_up and state.wreck.tiles[member.at] == EXIT
    return is_there and "stuck" not in member.statuses and not sight.engaged_with(state, member)


def _shuttle(turn: Turn, _: str) -> list[Task]:
    """Send the shuttle off, with any who stand free in an airlock.

    Whoever else is still aboard counts as Downed, and loses what they found.
    """
    for member in turn.state.crew:
        if _stands_free_in_an_airlock(turn.state, member):
            turn.emit(ev.Left(member.id, "extracted"))
        elif member.is_aboard:
            if member.is_up:
                turn.emit(ev.Downed(member.id))
            turn.emit(ev.Left(member.id, "stranded"))
        if turn[member.id].exit in ("stranded", "spaced"):
            turn.emit(ev.FindsLost(member.id))
            while item := next((item for item in turn[member.id].sheet.gear if item.found), None):
                turn.lose(member.id, item, "left behind")
    living = (member for member in turn.state.crew if member.fate != "dead")
    at_risk = [member.id for member in living if member.fate == "downed" or member.effects["phage"]]
    return [*(Task("save", who) for who in at_risk), Task("debrief")]


def _death_save(turn: Turn, who: str) -> CheckResult:
    member, injuries = turn[who], turn.state.catalogue.injuries
    if member.exit == "sick day":
        return "pass"
    # An injury of this same job dooms only the next.
    carried = [injuries[key] for whose, key in turn.state.expiring if whose == who]
    if member.fate == "downed" and any("doomed" in injury.effects for injury in carried):
        return "fail"
    return turn.test(who, checks.death_save(turn.state, member))


def _save(turn: Turn, who: str) -> list[Task]:
    member, outcome = turn[who], _death_save(turn, who)
    if not passed(outcome):
        turn.fall(who, dead=True)
    elif member.fate == "downed":
        turn.revive(who, turn.roll(who, Purpose.HEALING, 4))
        if outcome != "critical":
            turn.injure(who)
        elif skills := skills_to_learn(turn.state.catalogue, member.sheet):
            turn.emit(ev.Learned(who, turn.pick(who, Purpose.SKILL, skills)))
    return []


def holding_out(state: State) -> list[Figure]:
    """The hostiles that are neither down nor routed, leaving out those that the alarm brought."""
    return [h for h in state.hostiles if h.is_up and "fleeing" not in h.statuses and not h.is_latecomer]


def goal_met(state: State) -> bool:
    """Whether the job's work is done. A crate or a core must also be carried out."""
    objective = state.contract.objective
    if objective == "purge":
        return not holding_out(state)
    if objective in GOAL_ITEMS:
        return any(m.exit == "extracted" and m.sheet.item(GOAL_ITEMS[objective]) for m in state.crew)
    return all(fixture.done for fixture in state.fixtures.values() if fixture.is_goal)


def prize_carrier(state: State) -> Figure | None:
    """The member who stands, and has the crate or the core."""
    prize = GOAL_ITEMS.get(state.contract.objective)
    return next((m for m in state.crew if prize and m.is_up and m.sheet.item(prize)), None)


def is_work_done(state: State) -> bool:
    """Whether nothing is left of the job but to get out, with the crate or the core if there is one."""
    return goal_met(state) or bool(prize_carrier(state))


def _debrief(turn: Turn, _: str) -> list[Task]:
    success = goal_met(turn.state) and any(member.exit == "extracted" for member in turn.state.crew)
    for who, injury in turn.state.expiring:
        if injury in turn[who].sheet.injuries:
            turn.emit(ev.Recovered(who, injury))
    for member in turn.state.crew:
        for item in member.sheet.gear:
            if item.key in GOAL_ITEMS.values() or item.is_lent:
                turn.lose(member.id, item, "returned")
    turn.emit(ev.Ended(success))
    return []


_TASKS: dict[TaskKind, Callable[[Turn, str], list[Task]]] = {
    "round": _begin_round,
    "muster": _muster,
    "ready": _ready,
    "crew": _after_crew,
    "hostile": _hostile,
    "effects": _effects,
    "shuttle": _shuttle,
    "save": _save,
    "debrief": _debrief,
}
