"""Fits a help page to one game's components, and reads the rules out."""

import re
from itertools import groupby

from msgspec.structs import asdict

from tui_salvage.assets import read_text
from tui_salvage.engine import Components
from tui_salvage.words.match.cards import house_rules
from tui_salvage.words.match.catalogue import placed
from tui_salvage.words.match.names import dice_names
from tui_salvage.words.names import counted, sentence

_VARIABLE = re.compile(r'<span class="(\w+)">(.*?)</span>', re.DOTALL)
_MARKUP = re.compile(r"\*\*|`|^#+ |^\|[-|]+$|^\| | \|$", re.MULTILINE)


def with_components(page: str, box: Components) -> str:
    """Fill in what a components file can change. The page has classic's words there, in a named span."""
    words = variable_words(box)
    return _VARIABLE.sub(lambda span: str(words.get(span[1], span[2])), page)


def read_out(manual: str, topic: str, summary: str = "") -> str:
    """A manual's section on a topic as plain text. For no topic, the summary and the topics."""
    sections = re.split("\n###? ", manual)[1:]
    headed = {section.partition("\n")[0].lower(): section for section in sections}
    topics = f"For the rules on a topic, type rules and a word of it: {'; '.join(headed)}."
    word = topic.removesuffix("s")
    best = max(headed, key=lambda heading: (word in heading, headed[heading].lower().count(word)))
    page = headed[best] if word in headed[best].lower() else f"No topic has that word. {topics}"
    text = _MARKUP.sub("", page if topic else f"{summary}\n{topics}").replace(" | ", ": ")
    return "\n".join(filter(None, text.splitlines()))


def read_out_rules(topic: str, box: Components) -> str:
    """The match's rules on a topic, with these components. For no topic, the quick reference."""
    pages = (with_components(read_text(f"help/{name}.md"), box) for name in ("rules", "quick-reference"))
    return read_out(next(pages), topic, summary=next(pages))


def variable_words(box: Components) -> dict[str, object]:
    """The words for each thing that a components file can change."""
    return {
        "rounds": counted(box.rounds, "round"),
        "base_track": counted(box.base_track, "raid"),
        "power_points": box.power_points,
        "cell_points": box.cell_points,
        "mod_slots": box.mod_slots,
        "scrap_points": _valued(asdict(box.scrap_points)),
        "die_points": _valued(asdict(box.die_points)),
        "starting_dice": "{} for the first player and {} for the second".format(
            *(dice_names(dice) or "no die" for dice in asdict(box.starting_dice).values())
        ),
        **{f"face_{face}": sentence(placed(find)) for face, find in enumerate(box.node_die, start=1)},
        **asdict(box.start),
        **{key: f"By a house rule, {rule}." for key, rule in house_rules(box).items()},
    }


def _valued(points: dict[str, int]) -> str:
    """Such as 'd4/d6 1, d8 2'."""
    groups = groupby(points, key=points.__getitem__)
    return ", ".join(f"{'/'.join(names)} {value}" for value, names in groups)
