"""Keys from any layout, the click that focuses, and names that are awkward to line up."""

from importlib import import_module
from pkgutil import walk_packages

import pytest
from msgspec.structs import replace
from rich.cells import cell_len
from textual.binding import Binding
from textual.dom import DOMNode

from tests.tables import box, table
from tests.ui.driver import SMALL, playing, saved_game, session_at
from tui_salvage import ui
from tui_salvage.saves.match import read_match
from tui_salvage.ui.terminal.keys import plain_key
from tui_salvage.ui.textual_patches import input_parser
from tui_salvage.ui.widgets.canvas import Canvas

FOCUS, BLUR, LATER = "\x1b[I", "\x1b[O", "later"


def send(person, text, delay=0):
    """Pass on what a terminal sends, as if it came so many seconds from now."""
    for event in input_parser()().feed(text):
        event.time += delay
        person.app.post_message(event)


@pytest.mark.parametrize("key", ["H", "shift+h", "р", "Р", "η", "י", "ا", "ㅗ"])
def test_the_h_key_of_any_layout(key):
    assert plain_key(key) == "h"


async def test_a_letter_of_another_layout_gives_its_command():
    async with playing(read_match(saved_game(decisions=3))) as person:
        send(person, "Д")
        await person.sees("PgUp")


def test_no_binding_needs_a_capital_or_another_alphabet():
    modules = [import_module(module.name) for module in walk_packages(ui.__path__, f"{ui.__name__}.")]
    nodes = [o for m in modules for o in vars(m).values() if isinstance(o, type) and issubclass(o, DOMNode)]
    ours = [node for node in nodes if node.__module__.startswith(ui.__name__)]
    keys = {binding.key for node in ours for binding in Binding.make_bindings(node.BINDINGS)}
    assert "h" in keys
    assert keys == set(map(plain_key, keys))


@pytest.mark.parametrize(("screen", "keys"), [("New game", ["down"] * 5), ("Components", []), (None, ["f2"])])
async def test_a_text_field_gets_the_very_characters(screen, keys):
    async with playing() as person:
        if screen:
            await person.choose(screen)
        await person.pilot.pause()
        await person.press(*keys)
        send(person, "HРη\x1b[1088::104;;1088u\x1b[57413;129;43u")
        await person.sees("HРηр+")


@pytest.mark.parametrize(
    ("before", "counts"),
    [
        ([], True),
        ([FOCUS], True),
        ([BLUR], False),
        ([BLUR, FOCUS], False),
        ([BLUR, FOCUS, LATER], True),
        ([BLUR, "x"], True),
    ],
    ids=["no reports", "first report", "click first", "report first", "alt+tab", "typed since"],
)
async def test_the_click_that_gives_focus_only_focuses(before, counts):
    async with playing() as person:
        await person.sees("Settings")
        title = person.app.screen
        x, y = person.place_of("Settings")
        click = f"\x1b[<0;{x + 1};{y + 1}M{FOCUS}\x1b[<0;{x + 1};{y + 1}m"
        send(person, "".join(report for report in before if report != LATER))
        send(person, click, delay=LATER in before)
        if not counts:
            await person.pilot.pause(0.1)
            assert person.app.screen is title
            send(person, click)
        await person.sees("Theme")


CLUSTERS = ["❤️", "1️⃣", "👍🏽", "👨\u200d👩\u200d👧", "🇺🇦", "e\u0301", "雨", "Ａ", "कि"]


async def rows_with_mob(name, symbols):
    cards = box()
    mobs = cards.mobs | {"rust-mite": replace(cards.mobs["rust-mite"], name=name)}
    state = table(nodes={"G1": {"mob": "rust-mite"}}, components=box(mobs=mobs))
    async with playing(session_at(state), symbols=symbols) as person:
        await person.next_decision()
        return person.rows


@pytest.mark.parametrize("symbols", ["ascii", "unicode"])
@pytest.mark.parametrize("cluster", CLUSTERS)
async def test_a_name_with_any_cluster_lines_up(cluster, symbols):
    rows = await rows_with_mob(f"{cluster} {cluster}", symbols)
    # A terminal may measure whole clusters, or each code point alone.
    assert {cell_len(row) for row in rows} == {sum(map(cell_len, row)) for row in rows} == {SMALL[0]}
    assert "".join(rows).isascii() == (symbols == "ascii")


@pytest.mark.parametrize(
    ("x", "text", "row"), [(1, "x", " x雨"), (2, "x", "雨x "), (-1, "光", "  雨"), (3, "光", "雨  ")]
)
def test_half_a_wide_character_becomes_a_space(x, text, row):
    canvas = Canvas(4, 1)
    canvas.put(0, 0, "雨雨")
    canvas.put(x, 0, text)
    assert "".join(canvas.chars[0]) == row
