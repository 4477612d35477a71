"""Which attack to make, and from where."""

from collections.abc import Iterator, Mapping

from tui_salvage.ai.boarding.paths import Distances, steps_left, stops
from tui_salvage.boarding import checks, combat, hostiles, sight
from tui_salvage.boarding.catalogue import Weapon
from tui_salvage.boarding.orders.attacking import Attack, Fire, Lob, Strike, usable_guns
from tui_salvage.boarding.orders.base import Order
from tui_salvage.boarding.orders.hijacking import Hijack
from tui_salvage.boarding.orders.moving import moves_left
from tui_salvage.boarding.orders.options import PossibleOrder, Reach
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import FAR, Cell, distance

STANDS_TRIED = 4
"""For each target, only the likeliest cells are worth asking the rules about."""
DOWNING = 4.0
"""What Downing a figure is worth, in HP, over all the HP that it started with."""
EXPOSURE = 0.35
"""What it costs, in HP, to stand where one more hostile has a clear attack."""
PROGRESS = 0.15
"""What it is worth, in HP, to attack from one step nearer the goal."""
HOWLING = 1.5
"""How much more a hit is worth on one that raises the alarm."""
SHELTERED = 0.6
"""The share of that danger which is left behind a crate or a wall, since a gunman can move."""


def best_attack(
    state: State, member: Figure, enemies: list[Figure], stands: Mapping[Cell, int], left: Distances
) -> PossibleOrder | None:
    """The attack that is worth most, if any.

    `stands` are the cells that it can get to and still act, with their costs. `left` leads to its goal.
    """
    others = filter(None, map(Reach(state, member).option, _other_attacks(state, member, enemies)))
    attacks = [
        *shots(state, member, enemies, sorted(stands, key=lambda cell: _risk(state, cell, enemies, left))),
        *(option for option in others if option.approach is None or option.approach.to in stands),
    ]
    worthwhile = [(worth, option) for option in attacks if (worth := _worth(option)) > 0]

    def value(attack: tuple[float, PossibleOrder]) -> float:
        worth, option = attack
        return worth - _risk(state, option.state.figures[member.id].at, enemies, left)

    return max(worthwhile, key=value)[1] if worthwhile else None


def _other_attacks(state: State, member: Figure, enemies: list[Figure]) -> Iterator[Order]:
    """Blows with the best weapon, bombs and hacks."""
    weapon = combat.melee_weapons(state, member)[0]
    yield from (Strike(member.id, enemy.id, weapon) for enemy in enemies)
    yield from (order for kind in (Lob, Hijack) for order in kind.candidates(state, member))


def _risk(state: State, cell: Cell, enemies: list[Figure], left: Distances) -> float:
    """What it costs, in HP, to end a turn on a cell: in attacks invited, and in the way still to go."""
    exposure = 0.0
    for enemy in enemies:
        if not hostiles.gun_of(state, enemy):
            exposure += distance(cell, enemy.at) <= enemy.profile.move + 1
        else:
            is_sheltered = sight.has_cover(state, enemy.at, cell) or not sight.in_line(state, enemy.at, cell)
            exposure += SHELTERED if is_sheltered else 1
    return EXPOSURE * exposure + PROGRESS * steps_left(state, left, cell)


def covered_from(state: State, cell: Cell) -> list[str]:
    """The gunmen in sight against whom a crate shelters a cell."""
    gunmen = (hostile for hostile in sight.threats(state) if hostiles.gun_of(state, hostile))
    return [h.id for h in gunmen if sight.has_cover(state, h.at, cell) and sight.in_line(state, h.at, cell)]


def best_cover(state: State, member: Figure) -> Cell | None:
    """The nearest cell within one move that is in cover from the most gunmen, if it beats staying put."""
    if not sight.threats(state) or sight.engaged_with(state, member) or state.activation_of(member.id).spent:
        return None
    near = (cell for cell, cost in stops(state, member).items() if cost <= moves_left(state, member)[0])
    best = max(near, key=lambda cell: len(covered_from(state, cell)))
    return None if best == member.at else best


def shots(state: State, member: Figure, enemies: list[Figure], stands: list[Cell]) -> Iterator[PossibleOrder]:
    """Each gun's shot at each enemy, from the first of the `stands` that is past shield and cover."""
    guns = usable_guns(state, member)
    if not guns:
        return
    reach = Reach(state, member)
    clear = [cell for cell in stands if not any(sight.touches(state, cell, enemy.at) for enemy in enemies)]
    for target in enemies:
        for cell in _firing_stands(state, target, clear)[:STANDS_TRIED]:
            found = (reach.option_from(cell, Fire(member.id, target.id, gun)) for gun in guns)
            if legal := list(filter(None, found)):
                yield from legal
                break


def _firing_stands(state: State, target: Figure, cells: list[Cell]) -> list[Cell]:
    """The cells to shoot from: in the given order, but first those past the target's shield and cover."""
    reach = sight.HIDDEN_BEYOND if target.effects["hidden"] else FAR
    lined = [c for c in cells if distance(c, target.at) <= reach and sight.in_line(state, c, target.at)]
    return sorted(lined, key=lambda c: (sight.is_shielded(c, target), sight.has_cover(state, c, target.at)))


def _harm(weapon: Weapon, victim: Figure, is_highest: bool = False) -> float:
    """What a hit is worth on average, in HP."""
    sides, bonus = weapon.damage
    faces = range(1, sides + 1) if sides and not is_highest else (sides,)
    wounds = [combat.past_armour(weapon, victim, face + bonus) for face in faces]
    downed = victim.profile.max_hp + DOWNING
    return sum(downed if wound >= victim.sheet.hp else wound for wound in wounds) / len(wounds)


def _worth(option: PossibleOrder) -> float:
    """The harm that an attack should do, less the harm that it invites."""
    state, order = option.state, option.order
    member, odds = state.figures[order.who], option.check.odds if option.check else 1
    if isinstance(order, Lob):
        return odds * _blast(state, order) - DOWNING / 2
    if isinstance(order, Hijack):
        # It loses its turn, and may well hit.
        return odds * DOWNING * (0.6 if order.victim == order.android else 0.55)
    assert isinstance(order, Attack)
    target = state.figures[order.target]
    if not target.is_up or "fleeing" in target.statuses:
        return 0
    worth = odds * _harm(order.as_used(state), target, order.deals_most(state))
    worth *= HOWLING if target.effects["howls"] else 1
    if isinstance(order, Strike) and combat.will_counter(state, member, target):
        weapon = combat.in_melee(state, combat.melee_weapons(state, target)[0])
        worth -= checks.counter_check(state, target, weapon, member).odds * _harm(weapon, member) / 2
    return worth


def _blast(state: State, order: Lob) -> float:
    weapon = state.catalogue.weapons[order.weapon]
    caught = order.caught(state)
    if any(figure.is_crew for figure in caught):
        return 0
    return sum(_harm(weapon, hostile) for hostile in sight.threats(state) if hostile in caught)
