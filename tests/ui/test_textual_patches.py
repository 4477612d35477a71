"""The mends to Textual. tests/ui/terminal covers its output, its decoder and the report of a crash."""

import random
import subprocess
import sys

import pytest
from textual.widgets import Input

from tests.platforms import not_on_windows
from tests.ui.driver import Person
from tui_salvage.ui.shell import Shell
from tui_salvage.ui.terminal.keys import plain_key
from tui_salvage.ui.textual_patches import input_parser

CSI = "\x1b["


def parsed(text):
    return list(input_parser()().feed(text))


@pytest.mark.parametrize(
    ("report", "key", "character"),
    [
        ("104;65;72u", "h", "H"),
        ("104;65u", "h", "H"),
        ("104:72;2u", "h", "H"),
        ("47:63;2u", "question_mark", "?"),
        ("1088;;1088u", "h", "р"),
        ("1088::104u", "h", "р"),
        ("1088:1056:104;2;1056u", "h", "Р"),
        ("4336::104;;4336u", "h", "ჰ"),
        ("100::104;;100u", "d", "d"),
        ("1089::99;69u", "ctrl+c", None),
        ("57413;129;43u", "plus", "+"),
        ("57413u", "plus", "+"),
        ("57412;193u", "minus", "-"),
        ("57400;129;49u", "1", "1"),
        ("57408;129u", "9", "9"),
        ("57414;129u", "enter", "\r"),
        ("57419;65u", "up", None),
        ("1;129B", "down", None),
        ("13;1:2u", "enter", "\r"),
        ("9;130u", "shift+tab", None),
        ("27u", "escape", None),
        ("5;129~", "pageup", None),
        ("[A", "f1", None),
    ],
)
def test_a_key_report(report, key, character):
    (event,) = parsed(CSI + report)
    assert (plain_key(event.key), event.character) == (key, character)


@pytest.mark.parametrize(
    "report",
    [
        "1114112u",
        "97;;99999999u",
        "1:2:3:4u",
        "13;1:3u",
        "57441;2u",
        "57358;65u",
        "?1;2c",
        "<128;5;5M",
        "48;99999;99999;1;1t",
    ],
)
def test_what_is_no_key_or_click_is_dropped_whole(report):
    assert [event.key for event in parsed(f"{CSI}{report}x")] == ["x"]


def test_a_whole_word_from_an_input_method():
    word = "안녕하세요반갑습니다"
    events = parsed(f"{CSI}0;;{':'.join(str(ord(letter)) for letter in word)}u")
    assert "".join(event.character for event in events) == word


@pytest.mark.parametrize(
    "change",
    [
        "sys.modules['textual._styles_cache'] = None",
        "del linux_driver.KITTY_REPORT_ALTERNATE_KEYS",
        "del _xterm_parser.XTermParser",
        "_xterm_parser.XTermParser._parse_extended_key = lambda self, sequence, more: None",
    ],
)
@not_on_windows("it changes the driver that Textual uses on POSIX")
def test_a_mend_whose_target_has_changed_is_left_out_and_the_rest_apply(change):
    check = f"""
import sys
from textual import _xterm_parser
from textual.app import App
from textual.drivers import linux_driver
app = App()
{change}
from tui_salvage.ui.textual_patches import patch_textual
patch_textual(app)
assert app.driver_class is not linux_driver.LinuxDriver
assert (linux_driver.XTermParser.__name__ == "InputParser") == {"XTermParser" not in change}
"""
    subprocess.run([sys.executable, "-c", check], check=True)


def test_a_click_in_a_terminal_that_does_not_know_its_pixels():
    _, click = parsed(f"{CSI}48;24;80;0;0t{CSI}<0;5;7M")
    assert click.screen_offset == (4, 6)


def odd_report(luck):
    numbers = [
        "",
        "0",
        "1",
        "2",
        "13",
        "48",
        "64",
        "129",
        "1088",
        "55296",
        "57413",
        "1114112",
        "9" * 12,
        "-1",
        "٣",
    ]
    start = luck.choice(["", "", "", "<", "<", "?", "48;"])
    fields = "".join(luck.choice(numbers) + luck.choice(";;;:") for _ in range(luck.randrange(5)))
    return CSI + start + fields + luck.choice(numbers) + luck.choice([*"uuuu~~ARMMmmt", "$y", ""])


def test_no_report_stops_the_parser():
    luck, parser = random.Random(1), input_parser()()
    for _ in range(10_000):
        report = odd_report(luck)
        *_, last = parser.feed(f"{report}{CSI}27u")
        assert last.key == "escape", report


async def test_no_report_stops_the_app():
    luck = random.Random(2)
    async with Shell().run_test() as pilot:
        await pilot.app.mount(field := Input())
        field.focus()
        await pilot.pause()
        for event in parsed("".join(odd_report(luck) for _ in range(60))):
            pilot.app.post_message(event)
        person = Person(pilot)
        await person.send()
        field.focus()
        await person.press(*"zebra")
        await person.until(lambda: "zebra" in field.value)


def test_a_closed_widget_leaves_no_lines_in_memory():
    # In a process of its own, because the patches last.
    check = """
import weakref
from textual._styles_cache import StylesCache
from textual.app import App
from textual.color import Color
from tui_salvage.ui.textual_patches import patch_textual
patch_textual(App())
lines = StylesCache()
lines.get_inner_outer(Color(0, 0, 0), Color(1, 1, 1))
lines = weakref.ref(lines)
assert lines() is None
"""
    subprocess.run([sys.executable, "-c", check], check=True)
