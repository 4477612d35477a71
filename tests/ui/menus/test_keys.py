import re
from importlib import import_module
from pkgutil import walk_packages
from types import SimpleNamespace

from textual.binding import Binding

from tests.ui.driver import playing
from tests.ui.scenes import midgame
from tui_salvage import ui
from tui_salvage.assets import FOLDER, read_text
from tui_salvage.keymap import USES, Keymap
from tui_salvage.settings import load_settings
from tui_salvage.ui.terminal.keys import with_keys


def test_every_letter_that_a_screen_binds_can_be_rebound():
    modules = [import_module(module.name) for module in walk_packages(ui.__path__, f"{ui.__name__}.")]
    ours = [
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and kind.__module__ == module.__name__
    ]
    bound = {one.key for kind in ours for one in Binding.make_bindings(vars(kind).get("BINDINGS", ()))}
    letters = {key for key in bound if len(key) == 1 and key.isalpha()}
    assert letters == {use.key for use in USES.values() if len(use.key) == 1}, "keymap.USES lists each letter"


def test_help_names_the_players_keys_and_leaves_other_letters_alone():
    page = "Press `h` for a hint.\n\n| key | does |\n|---|---|\n| u, l | Take a log. |\n\n"
    page += "| sign | is |\n| h | What `l` shows |\n"
    moved = with_keys(page, Keymap(rebound={"hint": "q", "log": "f4", "ahead": ";"}))
    assert moved == page.replace("Press `h`", "Press `q`").replace("u, l", "u, F4").replace("`l`", "`F4`")


def test_no_text_names_a_key_that_does_not_follow_the_keymap():
    """A lone small letter is a key, but for the word "a", a sum's "x" and the account of the vi preset."""
    every_key_moved = SimpleNamespace(key_for=lambda letter: "moved", keys=Keymap().keys)
    texts = [with_keys(page.read_text("utf-8"), every_key_moved) for page in (FOLDER / "help").glob("*.md")]
    texts.append(with_keys(read_text("tutorial.toml"), every_key_moved))
    texts += [read_text(name) for name in ("boarding/tips.toml", "campaign/glossary.toml")]
    lines = [line for text in texts for line in text.splitlines() if not line.startswith("The vi keys")]
    assert [
        line for line in lines if re.search(r"(^|[ `(])[b-z]([ `,.;)]|$)", line.replace(" x grade", ""))
    ] == []


async def test_the_tutorial_names_the_key_in_force():
    async with playing("tutorial", rebound={"hint": "f5"}) as person:
        screen = person.app.screen
        screen.run_worker(screen._say(screen.view.frame.state, screen.view.lesson.farewell))
        await person.until(lambda: "F5 gives a hint" in " ".join(person.text.split()))


async def test_vi_keys_steer_and_the_footer_menu_palette_and_help_follow():
    hint, log = (Keymap("vi").keys[name] for name in ("hint", "log"))
    async with playing(midgame()(), keys="vi") as person:
        await person.next_decision()
        for letter, arrow, back in (("k", "up", "down"), ("h", "left", "right"), ("l", "right", "left")):
            await person.press(back, arrow)
            by_arrow = person.text
            await person.press(back, letter)
            assert person.text == by_arrow
        assert f"{hint} hint" in person.rows[-1]
        await person.press("escape")
        await person.sees("Full log")
        assert next(row for row in person.rows if "Full log" in row).split("Full log")[1].split()[0] == log
        await person.press("j")
        assert "► Back" not in person.text
        await person.press("escape", "f1")
        await person.until(lambda: person.screens[-1] == "PageScreen")
        assert f"| {hint} | A hint" in person.app.screen.page.source
        await person.press("escape", "f2", *"full l")
        await person.sees(f"Full log  ({log})")
        await person.press("escape", log)
        assert person.screens[-1] == "LogScreen"
        await person.press("escape")
        await person.click(f"{hint} hint")
        await person.sees("assisted")


async def test_fields_and_the_search_still_take_vi_keys_as_letters():
    async with playing(keys="vi") as person:
        await person.choose("Components")
        await person.press(*"hull")
        assert person.app.screen.filters.text == "hull"
        await person.press("escape", "home")
        await person.choose("New game")
        person.app.screen.query("Input").last().focus()
        await person.press(*"hjkl")
        await person.sees("hjkl")


async def test_a_key_is_rebound_on_the_settings_screen_and_kept():
    async with playing() as person:
        await person.choose("Settings")
        await person.press(*["down"] * 5, "enter", *["down"] * list(USES).index("hint"), "enter", "u")
        await person.sees('"u" cannot be the key for both hint and undo')
        await person.press("enter", "enter")
        await person.sees('"enter" cannot be the key for hint')
        await person.press("enter", "escape")
        await person.sees("Nothing has changed")
        await person.press("enter", ";")
        assert load_settings()[0].rebound == {"hint": ";"}
        # Its old key is heard, though that now does nothing.
        await person.press("enter", "h", "enter", "j")
        assert load_settings()[0].rebound == {"hint": "j"}
        await person.press("escape", "right")
        await person.sees("[standard]", '"j" cannot be the key for both down and hint')
        await person.press("enter", "delete", "escape", "right")
        assert (load_settings()[0].keys, load_settings()[0].rebound) == ("vi", {})


async def test_a_moved_key_works_only_in_its_new_place():
    async with playing(midgame()(), rebound={"log": "/"}) as person:
        await person.next_decision()
        await person.press("l")
        assert person.screens[-1] == "MatchScreen"
        await person.press("/")
        assert person.screens[-1] == "LogScreen"


def test_help_names_the_letters_that_steer():
    assert with_keys("Arrows choose.", Keymap("vi")) == "Arrows, h j k l choose."
    assert with_keys("Arrows choose.", Keymap()) == "Arrows choose."
