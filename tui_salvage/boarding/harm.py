"""Wounds, nerves and lasting injuries."""

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.belongings import lose
from tui_salvage.boarding.catalogue import STATS, Stat, Status
from tui_salvage.boarding.checks import stat_check
from tui_salvage.boarding.dice import passed
from tui_salvage.boarding.grid import Cell, distance
from tui_salvage.boarding.purposes import Purpose
from tui_salvage.boarding.sheet import belongs_to_job
from tui_salvage.boarding.turn import Turn

GRIEF_RANGE = 6
FAILED_MORALE_STRESS = 2


def wake(turn: Turn, who: str, sighting: Cell) -> None:
    """A sleeping hostile wakes, and its pack with it."""
    for hostile in () if turn[who].is_latecomer else turn.state.hostiles:
        if hostile.side == turn[who].side and hostile.is_up and hostile.last_sighting is None:
            turn.emit(ev.Woke(hostile.id, sighting))


def hurt(turn: Turn, who: str, hp: int, cause: str, absorbed: int = 0) -> None:
    """Deal damage that is past any armour. At 0 HP a figure is Downed, and any more kills it."""
    was_downed = turn[who].fate == "downed"
    if turn[who].fate == "dead":
        return
    turn.emit(ev.Harmed(who, hp, cause, absorbed))
    if hp and was_downed:
        fall(turn, who, dead=True)
    elif hp and not turn[who].sheet.hp:
        fall(turn, who)


def fall(turn: Turn, who: str, dead: bool = False, suffocated: bool = False) -> None:
    figure = turn[who]
    turn.emit(ev.Died(who) if dead else ev.Downed(who, suffocated))
    if not figure.is_up:
        return
    for friend in turn.state.crew if figure.is_crew else ():
        if friend.is_up and distance(friend.at, figure.at) <= GRIEF_RANGE:
            turn.stress(friend.id, 1, "friend down")
    # What a hostile held can be picked up.
    for item in figure.sheet.gear if not figure.is_crew else ():
        weapon = turn.state.catalogue.weapons.get(item.key)
        if not (weapon and "natural" in weapon.keywords):
            lose(turn, who, item, "dropped", figure.at)


def revive(turn: Turn, who: str, hp: int) -> None:
    turn.emit(ev.Revived(who, max(1, min(hp, turn[who].profile.max_hp)), ashore=not turn[who].is_aboard))
    for member in turn.state.crew:
        if member.dragging == who:
            turn.emit(ev.Gripped(member.id, None))


def afflict(turn: Turn, who: str, status: Status) -> None:
    if turn[who].is_up and status not in turn[who].statuses:
        turn.emit(ev.Afflicted(who, status))


def resist(turn: Turn, who: str, stat: Stat, purpose: str, status: Status) -> None:
    """Pass a test or take the status."""
    figure = turn[who]
    is_at_risk = figure.is_up and status not in figure.statuses
    if is_at_risk and not passed(turn.test(who, stat_check(turn.state, figure, stat, purpose))):
        afflict(turn, who, status)


def scorch(turn: Turn, who: str) -> None:
    """Test a figure against catching fire, from the Burn keyword or a burning cell."""
    if not turn[who].effects["fireproof"]:
        resist(turn, who, "TGH", "resist fire", "burning")


def check_morale(turn: Turn, who: str) -> None:
    figure = turn[who]
    if not figure.is_up:
        return
    if not figure.is_crew:
        if turn.roll(who, "Morale", 6, dice=2) > turn.state.catalogue.hostiles[figure.sheet.role].morale:
            afflict(turn, who, "fleeing")
        return
    outcome = turn.test(who, stat_check(turn.state, figure, "PRE", "Morale"))
    if not passed(outcome):
        turn.stress(who, FAILED_MORALE_STRESS, "morale")
    if outcome == "fumble":
        afflict(turn, who, "fleeing")


def breach_suit(turn: Turn, who: str) -> None:
    figure = turn[who]
    if figure.sheet.suit is None or figure.breached or figure.fate == "dead":
        return
    turn.emit(ev.SuitBreached(who))
    turn.stress(who, 1, "breach")
    if figure.seals_used < figure.effects["self_seals"]:
        turn.emit(ev.SuitSealed(who, by_itself=True))


def injure(turn: Turn, who: str) -> None:
    injuries = turn.state.catalogue.injuries
    key = turn.pick(who, Purpose.INJURY, list(injuries))
    turn.emit(ev.Injured(who, key))
    if "swaps_stats" in injuries[key].effects:
        _swap_stats(turn, who)
    if "loses_gear" in injuries[key].effects:
        _forget_gear(turn, who)
    if (excess := turn[who].sheet.hp - turn[who].profile.max_hp) > 0:
        turn.emit(ev.Harmed(who, excess, "injury"))


def _swap_stats(turn: Turn, who: str) -> None:
    one = turn.pick(who, Purpose.STAT, range(len(STATS)))
    other = turn.pick(who, Purpose.STAT, [number for number in range(len(STATS)) if number != one])
    stats = list(turn[who].sheet.stats)
    stats[one], stats[other] = stats[other], stats[one]
    turn.emit(ev.StatsSwapped(who, (stats[0], stats[1], stats[2], stats[3])))


def _forget_gear(turn: Turn, who: str) -> None:
    """Lose one piece of the member's own gear."""
    own = [item for item in turn[who].sheet.gear if not belongs_to_job(turn.state.catalogue, item)]
    if own:
        lose(turn, who, turn.pick(who, Purpose.GEAR, own), "forgotten")
