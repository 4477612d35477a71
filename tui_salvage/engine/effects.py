"""The language of cards. An effect says when it acts, on what condition, what it changes and how often."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from operator import eq, ge, le
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from tui_salvage.engine.pieces import Dice, Die, Rank

ThrowKind = Literal["fight", "attack", "defend"]
Moment = Literal[
    ThrowKind, "engage", "hit", "miss", "win", "break_off", "clash_won", "clash_lost",
    "cell", "press", "raid", "close", "collapse", "count",
]  # fmt: skip
When = Literal[Moment, "throw", "clash", "setback"]
Count = Literal[
    "loaded_die",
    "banked_die",
    "rival_die",
    "cell",
    "rival_cell",
    "hp",
    "fuel",
    "wound",
    "mod",
    "chip",
    "raid",
]
Half = Literal["own", "enemy"]

THROWS: tuple[Moment, ...] = get_args(ThrowKind)
_GROUPS: Mapping[When, tuple[Moment, ...]] = {
    "throw": THROWS,
    "clash": ("attack", "defend"),
    "setback": ("miss", "clash_lost"),
}
IN_A_FIGHT: tuple[Moment, ...] = ("engage", "hit", "miss", "win")
AT_A_MOB: tuple[Moment, ...] = ("fight", *IN_A_FIGHT, "break_off", "collapse")
_WITH_A_LOAD = (*THROWS, "hit", "miss", "win", "clash_won", "clash_lost")
_ON_THE_WAY = ("clash_won", "cell", "press")
_BETWEEN_THROWS = ("engage", "win", *_ON_THE_WAY, "clash_lost", "raid", "close", "collapse")

# Where each change can happen. Between a fight's throws only those are allowed that its odds can follow.
CHANGES: Mapping[str, tuple[str, ...]] = {
    "add": THROWS,
    "threat": ("fight",),
    "extra_die": THROWS,
    "reroll_up_to": THROWS,
    "reroll_lowest": THROWS,
    "die_at_least": THROWS,
    "die_at_most": THROWS,
    "rival_die_at_most": ("attack", "defend"),
    "rethrow": ("fight",),
    "win_ties": ("attack", "defend"),
    "fuel": (*IN_A_FIGHT, *_ON_THE_WAY, "break_off"),
    "hp": (*IN_A_FIGHT, *_ON_THE_WAY),
    "wounds": ("hit",),
    "mend": _BETWEEN_THROWS,
    "draw": ("close",),
    "points": ("count",),
    "gain": _BETWEEN_THROWS,
    "lose": _BETWEEN_THROWS,
    "keep": (),
}
_PIECES: Mapping[tuple[str, str], tuple[str, ...]] = {
    ("keep", "die"): ("miss", "clash_lost"),
    ("keep", "cell"): ("clash_lost", "collapse"),
    ("keep", "hp"): ("miss",),
    ("lose", "load"): ("miss",),
    ("lose", "chip"): (*_BETWEEN_THROWS, "hit", "miss"),
}
_AMOUNTS = ("add", "threat", "fuel", "hp", "wounds", "mend", "draw", "points")
_DICE_COUNTS = ("loaded_die", "banked_die", "rival_die")
_ON_FACES = ("reroll_up_to", "die_at_least", "die_at_most", "rival_die_at_most")

Bonus = Annotated[int, Meta(ge=-20, le=20)]
UpTo20 = Annotated[int, Meta(ge=0, le=20)]
_Few = Annotated[int, Meta(ge=0, le=2)]
_Number = Annotated[int, Meta(ge=0, le=99)] | None
_SomeDice = Annotated[tuple[Die, ...], Meta(max_length=6)]


class Printed(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """The base of whatever a components file holds."""


class Amounts(Printed, frozen=True):
    """A number to compare with, for each `Count` that a condition names."""

    loaded_die: _Number = None
    banked_die: _Number = None
    rival_die: _Number = None
    cell: _Number = None
    rival_cell: _Number = None
    hp: _Number = None
    fuel: _Number = None
    wound: _Number = None
    mod: _Number = None
    chip: _Number = None
    raid: _Number = None


class Effect(Printed, frozen=True, cache_hash=True, dict=True):
    """One sentence of a card. "You" is the mod's owner, or the mecha at the mob. See docs/components.md."""

    when: When

    if_loaded: _SomeDice = ()
    if_rival_holds: _SomeDice = ()
    if_rank: Rank | None = None
    if_half: Half | None = None
    if_first_throw: bool = False
    if_at_least: Amounts | None = None
    if_at_most: Amounts | None = None
    if_exactly: Amounts | None = None

    add: Bonus = 0
    threat: Bonus = 0
    extra_die: UpTo20 = 0
    reroll_up_to: UpTo20 = 0
    reroll_lowest: bool = False
    die_at_least: UpTo20 = 0
    die_at_most: UpTo20 | None = None
    rival_die_at_most: UpTo20 | None = None
    rethrow: bool = False
    win_ties: bool = False
    fuel: Bonus = 0
    hp: Bonus = 0
    wounds: _Few = 0
    mend: _Few = 0
    draw: _Few = 0
    points: Bonus = 0
    gain: Literal["smallest_die", "biggest_die", "chip", "rival_chip", "rival_die"] | None = None
    lose: Literal["chip", "die", "banked_chip", "banked_die", "load"] | None = None
    keep: Literal["die", "cell", "hp"] | None = None

    for_each: Count | None = None
    dice: _SomeDice = ()
    """The dice that it counts or changes; all, if it names none."""

    def __post_init__(self) -> None:
        if fault := next(_faults(self), None):
            raise ValueError(fault)

    @cached_property
    def moments(self) -> tuple[Moment, ...]:
        return _GROUPS.get(self.when) or (self.when,)  # type: ignore[return-value]

    @property
    def changes(self) -> list[str]:
        """The keys of `CHANGES` that it sets."""
        return [key for key in CHANGES if getattr(self, key) != _UNSET[key]]

    @cached_property
    def limits(self) -> list[tuple[Count, str, int]]:
        """Its conditions on counts: each count, the key that compares it, and the number."""
        given = ((key, amounts) for key in _COMPARISONS if (amounts := getattr(self, key)))
        every = ((count, key, getattr(amounts, count)) for key, amounts in given for count in get_args(Count))
        return [limit for limit in every if limit[2] is not None]

    @cached_property
    def reads(self) -> frozenset[str]:
        """The fields of a `Situation` that it depends on, and "loaded_die" if it depends on the load."""
        named: dict[str, object] = {
            "loaded_die": self.if_loaded,
            "rival_die": self.if_rival_holds,
            "rank": self.if_rank,
            "half": self.if_half,
            "first_throw": self.if_first_throw,
            self.for_each or "": self.for_each,
        }
        return frozenset([*(name for name, value in named.items() if value), *(c for c, _, _ in self.limits)])

    def concerns(self, sides: int) -> bool:
        return not self.dice or sides in self.dice

    def times(self, situation: "Situation", load: Dice) -> int:
        """How many times it acts now: 0 if a condition fails."""

        def counted(count: Count) -> int:
            value = load if count == "loaded_die" else getattr(situation, count)
            return value if isinstance(value, int) else sum(map(self.concerns, value))

        is_met = (
            (not self.if_loaded or any(die in load for die in self.if_loaded))
            and (not self.if_rival_holds or any(die in situation.rival_die for die in self.if_rival_holds))
            and self.if_rank in (None, situation.rank)
            and self.if_half in (None, situation.half)
            and (situation.first_throw or not self.if_first_throw)
            and all(_COMPARISONS[key](counted(count), number) for count, key, number in self.limits)
        )
        return (counted(self.for_each) if self.for_each else 1) if is_met else 0


_COMPARISONS = {"if_at_least": ge, "if_at_most": le, "if_exactly": eq}
_UNSET = dict(zip(reversed(Effect.__struct_fields__), reversed(Effect.__struct_defaults__), strict=False))


class Situation(Struct, frozen=True, gc=False, cache_hash=True):
    """What effects can ask about a mecha. Only the fields that its effects read are filled in."""

    banked_die: Dice = ()
    rival_die: Dice = ()
    cell: int = 0
    rival_cell: int = 0
    hp: int = 0
    fuel: int = 0
    wound: int = 0
    mod: int = 0
    chip: int = 0
    raid: int = 0
    rank: Rank | None = None
    half: Half | None = None
    first_throw: bool = False


ANY_SITUATION = Situation()
"""For effects that read nothing."""


Acts = tuple[tuple[Effect, int], ...]
"""Effects that act, each with its number of times."""


@lru_cache(maxsize=1 << 11)
def acting(effects: tuple[Effect, ...], moment: Moment, situation: Situation, load: Dice) -> Acts:
    found = ((effect, effect.times(situation, load)) for effect in effects if moment in effect.moments)
    return tuple([(effect, times) for effect, times in found if times])


def _faults(effect: Effect) -> Iterator[str]:
    """Each reason why an effect cannot work."""
    moments, changes, reads = set(effect.moments), effect.changes, effect.reads
    if not changes:
        yield f"it changes nothing; add one of {', '.join(CHANGES)}"
    for key in changes:
        value = getattr(effect, key)
        allowed = _PIECES.get((key, value), CHANGES[key])
        if not moments <= set(allowed):
            named = f'{key} = "{value}"' if isinstance(value, str) else key
            yield f'{named} cannot act when = "{effect.when}"; it works at: {", ".join(allowed)}'
    if effect.for_each and not set(changes) <= set(_AMOUNTS):
        yield f"for_each multiplies only {', '.join(_AMOUNTS)}; put the rest in an effect of its own"
    if "loaded_die" in reads and moments.isdisjoint(_WITH_A_LOAD):
        yield f'no dice are loaded when = "{effect.when}"'
    if reads & {"rank", "wound"} and moments.isdisjoint(AT_A_MOB):
        yield f'there is no mob when = "{effect.when}"'
    if effect.if_first_throw and moments.isdisjoint(("fight", "hit", "miss", "win")):
        yield "if_first_throw is for a fight's throws: fight, hit, miss or win"
    counts = {effect.for_each, *(count for count, _, _ in effect.limits)}
    if effect.dice and counts.isdisjoint(_DICE_COUNTS) and set(changes).isdisjoint(_ON_FACES):
        yield "dice has nothing to pick from; to act when one of them is loaded, use if_loaded"
    if min(effect.fuel, effect.hp) < 0 and not moments <= set(IN_A_FIGHT) | {"break_off"}:
        yield "FUEL and HP can be taken only in a fight"
    # A fight must end, and each miss brings that nearer.
    if "miss" in moments and effect.hp > 0:
        yield 'a miss cannot heal; to spare its HP, use keep = "hp" with if_first_throw'
    if effect.keep == "hp" and not effect.if_first_throw:
        yield 'keep = "hp" needs if_first_throw, or a fight might never end'
    for count in {count for count, _, _ in effect.limits}:
        limits = [(key, number) for named, key, number in effect.limits if named == count]
        if not any(all(_COMPARISONS[key](value, number) for key, number in limits) for _, value in limits):
            yield f"no number of {count} meets all its conditions"
