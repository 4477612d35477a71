"""The tutorial's script, as assets/tutorial.toml holds it. The screens and plain mode both teach from it."""

import re

import msgspec.toml
from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.assets import builtin_components, read_text
from tui_salvage.engine import Action, Node, Scripted, Seat, State, Step, parse_action, set_up
from tui_salvage.words.match.names import puzzle_cast

CAST = puzzle_cast(0)
FIRST_RIVAL = "rookie"
LATER_KEYS = ("a", "t", "u")
"""The keys that the tutorial and the first game do without."""

Luck = tuple[bool | int | str, ...]


class Remark(Struct, frozen=True, forbid_unknown_fields=True):
    """A few sentences. They point at `nodes` and `mecha`, and bring `labels` and `parts` onto the table."""

    heading: str
    text: str
    on_screen: str = ""
    in_plain: str = ""
    nodes: tuple[Node, ...] = ()
    mecha: tuple[Seat, ...] = ()
    labels: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()


class Beat(Struct, frozen=True, forbid_unknown_fields=True):
    """One decision of the tutorial: the learner's if it has a task. `do` lists the accepted actions."""

    do: tuple[str, ...]
    say: tuple[Remark, ...] = ()
    task: str = ""
    luck: Luck = ()

    @property
    def wanted(self) -> list[Action]:
        return [parse_action(notation) for notation in self.do]

    @property
    def refusal(self) -> Remark:
        return Remark("Not this time", f"A real game allows that, but the lesson does not. {self.task}")


class Lesson(Struct, forbid_unknown_fields=True):
    set_up: Luck
    beats: tuple[Beat, ...]
    farewell: Remark
    said: list[Remark] = []

    def opening(self) -> Step:
        return set_up(builtin_components(), Scripted(self.set_up))

    @property
    def unsaid(self) -> list[Remark]:
        remarks = [*(remark for beat in self.beats for remark in beat.say), self.farewell]
        return [remark for remark in remarks if remark not in self.said]

    @property
    def untaught(self) -> set[str]:
        return {part for remark in self.unsaid for part in remark.parts}

    def as_taught(self, state: State) -> State:
        """The position without what lies on the nodes that are still to be taught."""
        hidden = self.untaught
        return replace(state, nodes={at: there for at, there in state.nodes.items() if at not in hidden})

    @property
    def veil(self) -> re.Pattern[str]:
        """Matches each label that is still to be taught, up to the next capitalised word or drawn line."""
        labels = "|".join(re.escape(label) for remark in self.unsaid for label in remark.labels)
        return re.compile(rf" ?(?:{labels or '(?!)'})(?:(?![A-Z][A-Za-z])[^─-╿\n])*")


def load_lesson() -> Lesson:
    return msgspec.toml.decode(read_text("tutorial.toml"), type=Lesson)
