"""Making a crew of four: classes, stats, skills, flaws, and gear bought on debt."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.boarding.catalogue import Catalogue
from tui_salvage.boarding.sheet import Sheet, new_items, profile
from tui_salvage.engine.chance import Chance

Stats = tuple[int, int, int, int]

CREW_SIZE = 4
LEASE = 90
FLAW_REROLL = 50
STAT_SPREADS: tuple[Stats, ...] = ((3, 1, 0, -3), (2, 2, -1, -2))


class CrewError(ValueError):
    """The rules do not allow this member or crew. The message says why."""


class Plan(Struct, frozen=True, kw_only=True):
    """A member as the player has chosen them. The first of `purchases` that is dearest costs half."""

    name: str
    role: str
    stats: Stats
    skill: str
    free_gear: str
    flaw: str
    rerolls: int = 0
    purchases: tuple[str, ...] = ()
    discount: Literal["dearest", "none"] = "dearest"


def is_android(catalogue: Catalogue, role: str) -> bool:
    return "android" in catalogue.classes[role].effects


def roll_stats(catalogue: Catalogue, role: str, chance: Chance) -> Stats:
    def die(sides: int) -> int:
        return chance.pick(range(1, sides + 1))

    if is_android(catalogue, role):
        return 3, 3 - die(6), 0, 4 - die(4)
    return 3 - die(4), 3 - die(4), 3 - die(4), 3 - die(4)


def roll_flaw(catalogue: Catalogue, chance: Chance) -> str:
    return chance.pick(list(catalogue.flaws))


def roll_name(catalogue: Catalogue, taken: Sequence[str], chance: Chance) -> str:
    return chance.pick([name for name in catalogue.names if name not in taken])


def price(catalogue: Catalogue, plan: Plan) -> int:
    """What the purchases cost together."""
    costs = []
    for key in plan.purchases:
        goods = catalogue.goods(key)
        if goods.cost is None:
            raise CrewError(f"the {goods.name} is not for sale")
        costs.append(goods.cost)
    return sum(costs) - (max(costs, default=0) // 2 if plan.discount == "dearest" else 0)


def enlist(catalogue: Catalogue, plan: Plan, lease: int = LEASE) -> Sheet:
    """The sheet for a plan. Raises CrewError if it goes past the class's debt cap or the member's slots."""
    role = catalogue.classes[plan.role]
    if plan.free_gear not in role.choice:
        raise CrewError(f"a {role.name}'s free gear is {' or '.join(role.choice)}")
    suits = [key for key in plan.purchases if key in catalogue.suits]
    if len(suits) > 1:
        raise CrewError("only one suit can be worn")
    gear = [item for key in (*role.gear, plan.free_gear) for item in new_items(catalogue, key, issued=True)]
    gear += [item for key in plan.purchases if key not in suits for item in new_items(catalogue, key)]

    debt = price(catalogue, plan) + FLAW_REROLL * plan.rerolls
    if is_android(catalogue, plan.role):
        if debt:
            raise CrewError(f"a {role.name} has no credit, so it cannot buy or reroll")
    else:
        debt += lease + catalogue.flaws[plan.flaw].effects.get("debt", 0)
    if debt > role.debt_cap:
        raise CrewError(f"that makes {debt}cr of debt, and a {role.name}'s cap is {role.debt_cap}cr")

    sheet = Sheet(
        name=plan.name,
        role=plan.role,
        hp=0,
        stats=plan.stats,
        skills=(plan.skill,),
        flaw=plan.flaw,
        suit=suits[0] if suits else None,
        gear=tuple(gear),
        debt=debt,
    )
    numbers = profile(catalogue, sheet)
    if numbers.free_slots < 0:
        raise CrewError(
            f"that takes {numbers.slots - numbers.free_slots} slots, and there are {numbers.slots}"
        )
    return replace(sheet, hp=numbers.max_hp)


def check_crew(catalogue: Catalogue, crew: Sequence[Sheet]) -> None:
    if len(crew) != CREW_SIZE:
        raise CrewError(f"a crew has {CREW_SIZE} members")
    counts = Counter(sheet.role for sheet in crew)
    for key, role in catalogue.classes.items():
        if counts[key] < role.least:
            raise CrewError(f"a crew needs a {role.name}")
        if counts[key] > role.most:
            raise CrewError(f"a crew has at most {role.most} of the class {role.name}")


_QUICK: tuple[tuple[str, Stats, str, str, str], ...] = (
    ("engineer", (-3, 3, 0, 1), "hacking", "toolkit", "standard"),
    ("corpsec", (-2, 2, 2, -1), "marksman", "grenade", "armax"),
    ("med-tech", (-3, 3, 1, 0), "medic", "medkit", "standard"),
    ("clo", (-2, 2, -1, 2), "scrounger", "torch", "armax"),
)


def quick_plans(catalogue: Catalogue, chance: Chance) -> list[Plan]:
    """A sound crew with pistols, at list prices. Only names and flaws are rolled."""
    plans: list[Plan] = []
    for role, stats, skill, free_gear, suit in _QUICK:
        name = roll_name(catalogue, [plan.name for plan in plans], chance)
        plan = Plan(
            name=name,
            role=role,
            stats=stats,
            skill=skill,
            free_gear=free_gear,
            flaw=roll_flaw(catalogue, chance),
        )
        plans.append(replace(plan, purchases=(suit, "pistol"), discount="none"))
    return plans


def quick_crew(catalogue: Catalogue, chance: Chance) -> tuple[Sheet, ...]:
    return tuple(enlist(catalogue, plan) for plan in quick_plans(catalogue, chance))
