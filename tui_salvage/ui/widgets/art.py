"""The pictures in assets/art, ready to draw on a canvas.

A picture is a grid with one character for each pixel, and two rows of pixels for each row of the terminal.
"." is transparent, "#" takes the caller's ink, and a letter takes its ink from `INKS`. A terminal cell has
one ink, so the two pixels that share it must agree.

Dice are line art instead. They are drawn as they stand, with "??" marking where the face goes.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple, get_args

from tui_salvage.assets import FOLDER, read_text
from tui_salvage.engine.pieces import Die, Rank
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.words.match.characters import Character

INKS: Mapping[str, str] = {
    "a": "accent",
    "g": "good",
    "l": "line",
    "m": "muted",
    "o": "loot",
    "r": "bad",
    "t": "text",
    "B": "blue",
    "G": "green",
    "Y": "yellow",
}

DIE_WIDTH, DIE_HEIGHT = 10, 5
PORTRAIT_WIDTH, PORTRAIT_HEIGHT = 14, 6
ENDING_FRAMES = 4

_CLEAR, _MAIN = ".", "#"
_SHAPES = ("d4", "d6", "d8", "d10", "d12", "d20", "coin")
_FACE_SLOT = "??"
_PICTURED_MOBS = {path.name.removesuffix("-small.txt") for path in FOLDER.glob("art/mobs/*-small.txt")}


class _Run(NamedTuple):
    """Neighbouring cells of one ink. Without an ink of its own, a run takes the caller's."""

    x: int
    y: int
    blocks: str
    ink: str | None


def _cell(upper: str, lower: str) -> tuple[str, str]:
    """The block that shows two stacked pixels, and the pixel that gives it its ink."""
    if upper == _CLEAR:
        return "▄", lower
    if lower == _CLEAR:
        return "▀", upper
    if upper != lower:
        raise ValueError(f"the pixels {upper!r} and {lower!r} share a cell, which has only one ink")
    return "█", upper


def _runs(pixels: Sequence[str]) -> Iterator[_Run]:
    for y, (uppers, lowers) in enumerate(zip(pixels[::2], pixels[1::2], strict=True)):
        cells = [_cell(upper, lower) for upper, lower in zip(uppers, lowers, strict=True)]
        x = 0
        for pixel, run in groupby(cells, key=lambda cell: cell[1]):
            blocks = "".join(block for block, _ in run)
            if pixel != _CLEAR:
                yield _Run(x, y, blocks, None if pixel == _MAIN else INKS[pixel])
            x += len(blocks)


class Art:
    """A picture. Its width and height are in terminal cells."""

    def __init__(self, pixels: Sequence[str]) -> None:
        self.width = len(pixels[0])
        self.height = len(pixels) // 2
        self._runs = tuple(_runs(pixels))

    def draw(self, canvas: Canvas, x: int, y: int, ink: str) -> None:
        """Draw the art at this place. Its transparent cells keep what is on the canvas."""
        for run in self._runs:
            canvas.put(x + run.x, y + run.y, run.blocks, run.ink or ink)


class _Outline(Art):
    """A picture in line art, whose lines are drawn as they stand."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.width, self.height = max(map(len, lines)), len(lines)
        self._runs = tuple(
            _Run(len(line) - len(line.lstrip()), y, line.lstrip(), None) for y, line in enumerate(lines)
        )


@cache
def art(name: str) -> Art:
    """The picture with a name such as "mecha/west"."""
    return Art(read_text(f"art/{name}.txt").splitlines())


def mob_sizes(key: str, rank: Rank) -> tuple[Art, Art, Art]:
    """A mob's pictures, facing left, from large to small. A mob with none of its own gets its rank's."""
    # A key may come from a user's file, so it is looked up before it becomes a path.
    name = key if key in _PICTURED_MOBS and key not in get_args(Rank) else rank
    return art(f"mobs/{name}"), art(f"mobs/{name}-medium"), art(f"mobs/{name}-small")


def portrait(character: Character) -> Art:
    return art(f"rivals/{character.name.lower()}")


@cache
def _outline(name: str) -> Sequence[str]:
    return read_text(f"art/dice/{name}.txt").splitlines()


@cache
def die_art(die: Die, small: bool) -> Art:
    """A die at rest in its own shape, with its highest face up."""
    lines = _outline(f"d{die}-small" if small else f"d{die}")
    return _Outline([line.replace(_FACE_SLOT, f"{die:>2}") for line in lines])


def draw_shape(canvas: Canvas, x: int, y: int, shape: str, face: str, ink: str, face_ink: str) -> None:
    """Draw the "coin", or a die such as "d6". A die with no shape of its own gets a plain one."""
    for row, line in enumerate(_outline(shape if shape in _SHAPES else "other"), y):
        canvas.put(x + len(line) - len(line.lstrip()), row, line.lstrip().replace(_FACE_SLOT, "  "), ink)
        if _FACE_SLOT in line:
            canvas.centre(x + line.index(_FACE_SLOT), row, len(_FACE_SLOT), (face, face_ink))
