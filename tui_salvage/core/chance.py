"""Where luck comes from. The rules are handed one of these and hold no generator themselves."""

from collections import deque
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")

_MIXER = blake2b(digest_size=8)
_number = int.from_bytes


class Chance:
    """A source of luck. Unless a subclass says otherwise, dice and the coin are more things to pick from."""

    __slots__ = ()

    def pick(self, options: Sequence[T]) -> T:
        """One of the options: a card, a mob, the next node to seed, a face of a function die."""
        raise NotImplementedError

    def throw(self, seat: int, sides: int) -> int:
        """The face of one die that `seat` throws in a fight or a clash."""
        return self.pick(range(1, sides + 1))

    def flip(self, seat: int) -> bool:
        """Whether the coin shows a circle, which is what `seat` wants."""
        return self.pick((False, True))


class Seeded(Chance, Struct, gc=False):
    """Fair luck that follows from its key alone, in any process and any Python version."""

    key: str
    draws: int = 0

    def pick(self, options: Sequence[T]) -> T:
        self.draws += 1
        if len(options) == 1:
            return options[0]
        mixer = _MIXER.copy()  # Quicker than making a new one.
        mixer.update(f"{self.key}/{self.draws}".encode())
        return options[_number(mixer.digest()) % len(options)]


def drawn(chance: Chance, options: Sequence[T], count: int) -> list[T]:
    """Draw `count` of the options without replacement, or all of them if there are fewer."""
    left = list(options)
    return [left.pop(chance.pick(range(len(left)))) for _ in range(min(count, len(left)))]


def game_dice(seed: int, step: int) -> Seeded:
    """The luck of one step of a game, the set-up being step 0. A resumed game rolls the same."""
    return Seeded(f"{seed}/dice/{step}")


def players_luck(seed: int, step: int) -> Seeded:
    """A stream apart from the dice, for whoever decides that step, so that thinking never changes a roll."""
    return Seeded(f"{seed}/player/{step}")


class ScriptError(ValueError):
    """A script ran out, or gave an outcome that could not happen."""


class Scripted(Chance):
    """Luck written out in advance: faces, coins (True is a circle), cards, mobs and nodes, in order."""

    def __init__(self, outcomes: Iterable[object] = ()) -> None:
        self.left = deque(outcomes)

    def pick(self, options: Sequence[T]) -> T:
        if not self.left:
            raise ScriptError(f"no outcome is given for one of {list(options)}")
        outcome = self.left.popleft()
        if outcome not in options:
            raise ScriptError(f"{outcome!r} is not one of {list(options)}")
        return options[options.index(outcome)]


class BestLuck(Chance):
    """Every die shows its highest face, so that a forecast gives nothing away."""

    def pick(self, options: Sequence[T]) -> T:
        return options[-1]


class Favouring(Chance):
    """Luck in which one seat throws its best and the other its worst. All else comes from `rest`."""

    def __init__(self, seat: int, rest: Chance) -> None:
        self._seat = seat
        self._rest = rest

    def throw(self, seat: int, sides: int) -> int:
        return sides if seat == self._seat else 1

    def flip(self, seat: int) -> bool:
        return seat == self._seat

    def pick(self, options: Sequence[T]) -> T:
        return self._rest.pick(options)
