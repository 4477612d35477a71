"""Making a crew of four: classes, stats, skills, flaws, and gear bought on debt."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.boarding.catalogue import MAKESHIFT, Catalogue, Role, Sheet, new_items, profile
from tui_salvage.core.chance import Chance, Seeded

Stats = tuple[int, int, int, int]

CREW_SIZE = 4
LEASE = 90
FLAW_REROLL = 50
STAT_SPREADS: tuple[Stats, ...] = ((3, 1, 0, -3), (2, 2, -1, -2))
# What the dice can give for each stat, face by face: 3-d4, or an android's 3, 3-d6, 0 and 4-d4.
_STAT_DICE = ((2, 1, 0, -1),) * 4
_ANDROID_DICE = ((3,), (2, 1, 0, -1, -2, -3), (0,), (3, 2, 1, 0))


class CrewError(ValueError):
    """The rules do not allow this member or crew. The message says why."""


class Plan(Struct, frozen=True, kw_only=True):
    """A member as the player has chosen them. `stats` are a spread in any order, unless `rolled`."""

    name: str
    role: str
    stats: Stats
    skill: str
    free_gear: str
    flaw: str
    rolled: bool = False
    rerolls: int = 0
    purchases: tuple[str, ...] = ()


def is_android(catalogue: Catalogue, role: str) -> bool:
    return "android" in catalogue.classes[role].effects


def _stat_dice(catalogue: Catalogue, role: str) -> Sequence[Sequence[int]]:
    return _ANDROID_DICE if is_android(catalogue, role) else _STAT_DICE


def roll_stats(catalogue: Catalogue, role: str, chance: Chance) -> Stats:
    strength, presence, toughness, agility = (
        die[chance.pick(range(1, len(die) + 1)) - 1] if len(die) > 1 else die[0]
        for die in _stat_dice(catalogue, role)
    )
    return strength, presence, toughness, agility


def spread_of(stats: Stats) -> Stats | None:
    """The spread that these stats are in some order."""
    return next((spread for spread in STAT_SPREADS if sorted(spread) == sorted(stats)), None)


def roll_flaw(catalogue: Catalogue, chance: Chance) -> str:
    return chance.pick(list(catalogue.flaws))


def stats_on(catalogue: Catalogue, role: str, luck: str) -> Stats:
    """What a recruit's dice give. They follow from `luck`, so looking again never rolls them again."""
    return roll_stats(catalogue, role, Seeded(f"{luck}/stats"))


def flaw_on(catalogue: Catalogue, rerolls: int, luck: str) -> str:
    return roll_flaw(catalogue, Seeded(f"{luck}/flaws/{rerolls}"))


def roll_name(catalogue: Catalogue, taken: Sequence[str], chance: Chance) -> str:
    return chance.pick([name for name in catalogue.names if name not in taken])


def half_price(catalogue: Catalogue, plan: Plan) -> str | None:
    """The one purchase that costs half, rounded up: the dearest."""
    return max(plan.purchases, key=lambda key: catalogue.goods(key).cost or 0, default=None)


def price(catalogue: Catalogue, plan: Plan) -> int:
    """What the purchases cost together."""
    costs = {key: catalogue.goods(key).cost or 0 for key in plan.purchases}
    bargain = half_price(catalogue, plan)
    return sum(costs[key] for key in plan.purchases) - (costs[bargain] // 2 if bargain else 0)


def draw_up(catalogue: Catalogue, plan: Plan, lease: int = LEASE) -> Sheet:
    """The sheet that a plan would make, whether or not the rules allow it."""
    free = (*catalogue.classes[plan.role].gear, plan.free_gear)
    bought = [key for key in plan.purchases if key not in catalogue.suits]
    debt = price(catalogue, plan) + FLAW_REROLL * plan.rerolls
    if not is_android(catalogue, plan.role):
        debt += max(0, lease + catalogue.classes[plan.role].effects.get("debt", 0))
        debt += catalogue.flaws[plan.flaw].effects.get("debt", 0)
    sheet = Sheet(
        name=plan.name,
        role=plan.role,
        hp=0,
        stats=plan.stats,
        skills=(plan.skill,),
        flaw=plan.flaw,
        suit=next((key for key in plan.purchases if key in catalogue.suits), None),
        gear=(
            *(item for key in free for item in new_items(catalogue, key, issued=True)),
            *(item for key in bought for item in new_items(catalogue, key)),
        ),
        debt=debt,
    )
    return replace(sheet, hp=profile(catalogue, sheet).max_hp)


def enlist(catalogue: Catalogue, plan: Plan, lease: int = LEASE) -> Sheet:
    """The sheet for a plan. Raises CrewError if the rules do not allow it."""
    _check_choices(catalogue, plan)
    _check_stats(catalogue, plan)
    sheet = draw_up(catalogue, plan, lease)
    _check_limits(catalogue, catalogue.classes[plan.role], sheet)
    return sheet


def _check_choices(catalogue: Catalogue, plan: Plan) -> None:
    for kind, key, table in (
        ("class", plan.role, catalogue.classes),
        ("skill", plan.skill, catalogue.skills),
        ("flaw", plan.flaw, catalogue.flaws),
    ):
        if key not in table:
            raise CrewError(f"there is no {kind} {key!r}")
    role = catalogue.classes[plan.role]
    if plan.free_gear not in role.choice:
        choice = " or ".join(catalogue.goods(key).name for key in role.choice)
        raise CrewError(f"the {role.name}'s free gear is the {choice}")
    if unsold := set(plan.purchases) - set(catalogue.for_sale()):
        raise CrewError(f"{min(unsold)!r} is not for sale")
    if sum(key in catalogue.suits for key in plan.purchases) > 1:
        raise CrewError("only one suit can be worn")
    if plan.rerolls < 0:
        raise CrewError("rerolls cannot be fewer than none")


def _check_stats(catalogue: Catalogue, plan: Plan) -> None:
    if plan.rolled:
        dice = _stat_dice(catalogue, plan.role)
        if not all(stat in die for stat, die in zip(plan.stats, dice, strict=True)):
            raise CrewError("the dice cannot give those stats")
    elif is_android(catalogue, plan.role):
        raise CrewError(f"the {catalogue.classes[plan.role].name}'s stats are rolled")
    elif spread_of(plan.stats) is None:
        spreads = " or ".join("/".join(f"{stat:+}" for stat in spread) for spread in STAT_SPREADS)
        raise CrewError(f"stats are {spreads} in any order, or else rolled")


def _check_limits(catalogue: Catalogue, role: Role, sheet: Sheet) -> None:
    if sheet.debt and not role.debt_cap:
        raise CrewError(f"the {role.name} has no credit, so it cannot buy or reroll")
    if sheet.debt > role.debt_cap:
        raise CrewError(f"that makes {sheet.debt}cr of debt, and the {role.name}'s cap is {role.debt_cap}cr")
    numbers = profile(catalogue, sheet)
    if numbers.free_slots < 0:
        needed = numbers.slots - numbers.free_slots
        raise CrewError(f"that takes {needed} slots, and there is room for {numbers.slots}")


def check_crew(catalogue: Catalogue, crew: Sequence[Sheet]) -> None:
    if len(crew) != CREW_SIZE:
        raise CrewError(f"a crew has {CREW_SIZE} members")
    counts = Counter(sheet.role for sheet in crew)
    for key, role in catalogue.classes.items():
        if counts[key] < role.least:
            raise CrewError(f"a crew needs a {role.name}")
        if counts[key] > role.most:
            raise CrewError(f"a crew has at most {role.most} of the class {role.name}")


QUICK_CREW = ("engineer", "corpsec", "med-tech", "clo")
# Stats, skill and suit. The free gear is the class's first choice.
_USUAL: dict[str, tuple[Stats, str, str]] = {
    "engineer": ((-3, 3, 0, 1), "hacking", "standard"),
    "corpsec": ((-2, 2, 2, -1), "marksman", "armax"),
    "med-tech": ((-3, 3, 1, 0), "medic", "standard"),
    "clo": ((-2, 2, -1, 2), "scrounger", "armax"),
    "expert": ((-2, 2, -1, 2), "scrounger", "standard"),
    "service-iv": ((3, 0, 0, 1), "hacking", ""),
}
_ANY_OTHER = (-2, 2, 2, -1), "marksman", "standard"


def crew_luck(seed: int) -> Chance:
    """What rolls the quick crew of the job that a seed stands for."""
    return Seeded(f"{seed}/crew")


def usual_plan(catalogue: Catalogue, role: str, name: str, flaw: str) -> Plan:
    """A sound member with a suit and a gun. An android has no credit, and needs its stats rolled."""
    stats, skill, suit = _USUAL.get(role, _ANY_OTHER)
    has_gun = any(k in catalogue.weapons and catalogue.weapons[k].range for k in catalogue.classes[role].gear)
    return Plan(
        name=name,
        role=role,
        stats=stats,
        skill=skill,
        free_gear=catalogue.classes[role].choice[0],
        flaw=flaw,
        purchases=(MAKESHIFT,) if is_android(catalogue, role) else (suit,) if has_gun else (suit, "pistol"),
    )


def quick_plans(catalogue: Catalogue, chance: Chance) -> list[Plan]:
    """The plans of the quick crew. Only names and flaws are rolled."""
    plans: list[Plan] = []
    for role in QUICK_CREW:
        name = roll_name(catalogue, [plan.name for plan in plans], chance)
        plans.append(usual_plan(catalogue, role, name, roll_flaw(catalogue, chance)))
    return plans


def quick_crew(catalogue: Catalogue, chance: Chance) -> tuple[Sheet, ...]:
    return tuple(enlist(catalogue, plan) for plan in quick_plans(catalogue, chance))
