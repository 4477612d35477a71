import re
from itertools import product
from typing import get_args

import pytest

from tui_salvage.ai.levels import RIVALS
from tui_salvage.assets import FOLDER, builtin_components
from tui_salvage.engine.pieces import DICE
from tui_salvage.ui.live.outcome import Tableau
from tui_salvage.ui.palette import PALETTES
from tui_salvage.ui.widgets.art import (
    DIE_HEIGHT,
    DIE_WIDTH,
    ENDING_FRAMES,
    INKS,
    PORTRAIT_HEIGHT,
    PORTRAIT_WIDTH,
    Art,
    art,
    die_art,
    draw_shape,
    mob_sizes,
)
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.words.match.characters import character

RANKS = ("weak", "medium", "strong")
OWN_MOBS = (
    *builtin_components().mobs,
    *("junk-magpie", "ammo-mule", "tar-slug", "repair-spider"),
    *("flare-moth", "plate-beetle", "glass-giant", "cell-hunter"),
)
MOBS = (*OWN_MOBS, *RANKS)
SIZES = {
    **{f"mecha/{seat}": (12, 5) for seat in ("west", "east")},
    **{f"mecha/{seat}-small": (9, 3) for seat in ("west", "east")},
    **{f"mobs/{mob}": (22, 8) for mob in MOBS},
    **{f"mobs/{mob}-small": (9, 3) for mob in MOBS},
    **{f"mobs/{mob}-medium": (12, 5) for mob in MOBS},
    **{f"mecha/{seat}-large": (16, 8) for seat in ("west", "east")},
    "cell": (9, 3),
    "cell-medium": (10, 5),
    "cell-large": (12, 6),
    "wreck": (9, 3),
    "wreck-medium": (12, 4),
    "wreck-large": (18, 5),
    "scrap": (7, 3),
    "scrap-medium": (10, 4),
    "scrap-large": (14, 4),
    "camp": (5, 3),
    "camp-medium": (10, 5),
    "camp-large": (12, 6),
    **{
        f"endings/{win}-{frame + 1}": (44, 9)
        for win, frame in product(get_args(Tableau), range(ENDING_FRAMES))
    },
    **{f"rivals/{character(rival).name.lower()}": (PORTRAIT_WIDTH, PORTRAIT_HEIGHT) for rival in RIVALS},
    **dict.fromkeys(("scenes/base", "scenes/base-struck"), (18, 6)),
    "scenes/fallen": (16, 6),
    "scenes/shot": (8, 1),
    "scenes/spark": (9, 4),
    "title/wreck": (76, 5),
}


def rows(canvas):
    return tuple("".join(row) for row in canvas.chars)


def silhouette(picture):
    canvas = Canvas(picture.width, picture.height)
    picture.draw(canvas, 0, 0, "mob")
    return rows(canvas)


def piece(sides, face):
    """A die, or the coin if it has no sides, with a margin of one cell."""
    canvas = Canvas(DIE_WIDTH + 2, DIE_HEIGHT + 2)
    draw_shape(canvas, 1, 1, f"d{sides}" if sides else "coin", face, "west", "bold")
    return canvas


@pytest.mark.parametrize("name", SIZES)
def test_each_picture_loads_at_its_size(name):
    assert (art(name).width, art(name).height) == SIZES[name]


def test_every_picture_file_is_checked():
    folder = FOLDER / "art"
    names = {path.relative_to(folder).with_suffix("").as_posix() for path in folder.rglob("*.txt")}
    assert {name for name in names if not name.startswith("dice/")} == {*SIZES, "logo", "mecha/diagram"}


def test_pictures_differ_without_colour():
    assert len({silhouette(art(name)) for name in SIZES}) == len(SIZES)


@pytest.mark.parametrize("theme", PALETTES)
def test_every_theme_has_the_inks(theme):
    assert set(INKS.values()) <= set(PALETTES[theme])


def test_pixels_become_half_blocks_and_transparent_cells_stay():
    canvas = Canvas(5, 1)
    canvas.put(0, 0, "xxxxx", "line")
    Art(["#..a", ".#.a"]).draw(canvas, 1, 0, "east")
    assert rows(canvas) == ("x▀▄x█",)
    assert canvas.inks == [["line", "east", "east", "line", "accent"]]


def test_stacked_pixels_must_share_an_ink():
    with pytest.raises(ValueError, match="one ink"):
        Art(["#", "a"])


@pytest.mark.parametrize("key", OWN_MOBS)
def test_our_mobs_have_their_own_pictures(key):
    assert mob_sizes(key, "weak")[0] is art(f"mobs/{key}")
    assert mob_sizes(key, "weak")[-1] is art(f"mobs/{key}-small")


@pytest.mark.parametrize("rank", RANKS)
@pytest.mark.parametrize("key", ["space-cow", "../cell", "wire-rat-small", "weak", ""])
def test_other_mobs_get_the_picture_of_their_rank(key, rank):
    assert mob_sizes(key, rank)[0] is art(f"mobs/{rank}")
    assert mob_sizes(key, rank)[-1] is art(f"mobs/{rank}-small")


@pytest.mark.parametrize("sides", [None, 4, 6, 7, 8, 10, 12, 20])
@pytest.mark.parametrize("face", ["3", "12"])
def test_a_piece_shows_its_face_and_stays_in_its_box(sides, face):
    canvas = piece(sides, face)
    drawn = {
        (x, y): (canvas.chars[y][x], ink)
        for y, inks in enumerate(canvas.inks)
        for x, ink in enumerate(inks)
        if ink
    }
    assert "".join(char for char, ink in drawn.values() if ink == "bold") == face
    assert all(1 <= x <= DIE_WIDTH and 1 <= y <= DIE_HEIGHT for x, y in drawn)
    assert "?" not in "".join(rows(canvas))


@pytest.mark.parametrize("small", [True, False])
def test_each_loose_die_has_its_own_shape_whatever_its_number(small):
    shapes = {re.sub(r"\d", " ", "\n".join(silhouette(die_art(die, small)))) for die in DICE}
    assert len(shapes) == len(DICE)


def test_each_die_has_its_own_shape():
    kinds = (None, 4, 6, 7, 8, 10, 12, 20)
    assert len({rows(piece(sides, "1")) for sides in kinds}) == len(kinds)
