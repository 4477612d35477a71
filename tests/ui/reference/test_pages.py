import re

import pytest
from msgspec.structs import replace
from textual import events

from tests.tables import box, table
from tests.ui.driver import LARGE, SMALL, playing, session_at
from tui_salvage.assets import FOLDER, builtin_components, read_text
from tui_salvage.engine.components import Chassis, Mob, Mod, Toll
from tui_salvage.ui.palette import PALETTES
from tui_salvage.ui.reference.typeset import typeset
from tui_salvage.ui.screen import SalvageScreen
from tui_salvage.words.match.cards import house_rules
from tui_salvage.words.match.catalogue import LONGEST_RULE, catalogue, mod_entry, search, starting_odds
from tui_salvage.words.match.manual import with_components

NUMBERS = ("points", "power", "fuel", "hp", "vs_mob", "attack", "defend")
DRAIN = Toll(fuel=-20, hp=-20)
HOMEMADE = replace(
    builtin_components(),
    mods={
        "epee": Mod(name="Épée [/x]", attack=7, flavour="\x1b[31m"),
        "sword": Mod(name="光の剣", defend=9),
        "everything": Mod(
            **dict.fromkeys(NUMBERS, -20),
            reroll_up_to=20,
            extra_die=20,
            rethrow=True,
            keep_die=True,
            cradle=True,
        ),
    },
    mobs={"horror": Mob(rank="strong", threat=99, on_engage=DRAIN, on_miss=DRAIN, on_win=DRAIN)},
)


def found(query, components=None):
    return [entry.name for entry in search(catalogue(components or builtin_components()), query)]


async def show(person, action):
    await person.app.run_action(action)
    await person.pilot.pause()


async def browse(person, components):
    game = SalvageScreen()
    game.components = components
    await person.app.push_screen(game)
    await show(person, "show('components')")


def card_text(person):
    return " ".join("".join("".join(row[1:-1]) for row in person.app.screen.card.canvas.chars).split())


@pytest.mark.parametrize("page", sorted(path.name for path in (FOLDER / "help").glob("*.md")))
def test_no_page_loses_a_word_at_80_columns(page):
    source = with_components(read_text(f"help/{page}"), builtin_components())
    shown = " ".join(line.text for line in typeset(source, 77, "dark"))
    assert [word for word in source.split() if word.isalpha() and word not in shown] == []


@pytest.mark.parametrize("page", ["rules", "quick-reference", "ending"])
def test_a_page_is_written_for_classic(page):
    source = read_text(f"help/{page}.md")
    assert with_components(source, builtin_components()) == re.sub("</?span.*?>", "", source)


def test_every_page_follows_the_components():
    start = Chassis(fuel=17, hp=18, power=19, strength=13)
    own = box(rounds=77, base_track=9, power_points=14, start=start, coin_any_time=True, chips_return=True)
    pages = {
        path.stem: with_components(path.read_text("utf-8"), own) for path in (FOLDER / "help").glob("*.md")
    }
    rules = " ".join(pages["rules"].split())
    facts = ("77 rounds", "9 raids", "Each POWER | 14", "FUEL | 17", "HP | 18", "POWER | 19", "Strength | 13")
    assert [fact for fact in (*facts, *house_rules(own).values()) if fact not in rules] == []
    assert "14 a POWER" in pages["quick-reference"] and "14 each" in pages["ending"]
    classic = r"24 rounds|round 24|(2|two) raids|base twice|never come back|must load"
    assert [name for name, page in pages.items() if re.search(classic, " ".join(page.split()))] == []


async def test_the_quick_reference_of_a_sprint():
    async with playing(session_at(table(components=builtin_components("sprint")))) as person:
        await show(person, "read('quick-reference')")
        await person.sees("1 raid on the rival's base", "after 12")


@pytest.mark.parametrize("theme", PALETTES)
def test_a_page_keeps_to_its_palette_and_has_no_live_links(theme):
    lines = typeset(read_text("help/rules.md") + "\n[a link](elsewhere.md)", 77, theme)
    styles = {segment.style for line in lines for segment in line if segment.style}
    assert {style.color.name for style in styles if style.color} <= set(PALETTES[theme].values())
    assert not any(style.link or style.bgcolor for style in styles)


async def test_a_page_scrolls_by_keys_wheel_and_footer():
    async with playing() as person:
        await show(person, "read('rules')")
        top = [row[:-1] for row in person.rows]
        await person.press("down", "down")
        assert person.rows[0][:-1] == top[2]
        await person.press("up", "up", "pagedown")
        assert person.rows[0][:-1] == top[22]
        await person.press("end")
        last_words = " ".join(read_text("help/rules.md").split()[-4:])
        await person.until(lambda: last_words in " ".join(" ".join(row[:-1] for row in person.rows).split()))
        await person.click("Home")
        await person.sees("How to play")
        await person.pilot._post_mouse_events([events.MouseScrollDown], offset=(9, 9))
        await person.until(lambda: "How to play" not in person.text)


@pytest.mark.parametrize("key", ["escape", "backspace", "enter"])
async def test_the_quick_reference_fits_one_screen_and_closes(key):
    async with playing() as person:
        await show(person, "read('quick-reference')")
        await person.sees("Quick reference", "d20 4.")
        await person.press("question_mark", key)
        await person.sees("New game")


@pytest.mark.parametrize("components", [builtin_components(), HOMEMADE])
def test_rules_are_short_and_ascii(components):
    for entry in catalogue(components):
        assert entry.rule.isascii() and 0 < len(entry.rule) <= LONGEST_RULE


@pytest.mark.parametrize("field", sorted(set(Mod.__struct_fields__) - {"name", "flavour", "effects"}))
def test_every_effect_of_a_mod_is_explained(field):
    components = replace(HOMEMADE, mods={"blank": Mod(), "one": Mod(**{field: 1})})
    assert mod_entry(components, "one").rule != mod_entry(components, "blank").rule


def test_search_puts_names_before_effects():
    assert found("FUEL")[:3] == ["Fuel Bladder", "Fuel Leech", "Drop Tank"]
    assert found("clash  cradle") == ["Cell Cradle"]
    assert found("epee", HOMEMADE) == found("ÉPÉE", HOMEMADE) == ["Épée [/x]"]


def test_the_odds_are_those_of_a_starting_mecha():
    components = builtin_components()
    entries = {entry.key: entry for entry in catalogue(components)}
    assert dict(starting_odds(components, entries["hull-crab"]))["d6"] == 0.5
    assert dict(starting_odds(components, entries["4"]))["Reactor Wyrm"] == 0


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("components", [builtin_components(), HOMEMADE])
async def test_every_card_shows_in_full(size, components):
    async with playing(size=size) as person:
        await browse(person, components)
        for entry in catalogue(components):
            assert person.app.screen.rows.current == entry
            for text in (entry.name, entry.rule, entry.flavour):
                assert " ".join(text.split()) in card_text(person)
            person.app.screen.rows.action_step(1)
            await person.pilot.pause(0)


async def test_browsing_by_keys():
    async with playing() as person:
        await show(person, "show('components')")
        await person.press("right", "right", *"fuel", "down")
        await person.sees("[Mobs 2]", "Full, slow and cross.")
        await person.press("left", "z")
        await person.sees("[Mods 0]", "Nothing here matches")
        assert card_text(person) == ""
        await person.press("backspace")
        await person.sees("[Mods 4]")
        await person.press("question_mark")
        await person.sees("Searching")
        await person.press("escape", "delete", "backspace")
        await person.sees("New game")


async def test_browsing_by_pointer():
    async with playing() as person:
        await show(person, "show('components')")
        await person.click("Dice")
        await person.click("railgun")
        await person.until(lambda: "add 1 to 10" in card_text(person))
        await person.click("Esc")
        await person.sees("New game")


async def test_a_users_names_show_as_text_and_match():
    async with playing() as person:
        await browse(person, HOMEMADE)
        await person.sees("Épée [/x]", r"\x1b[31m")
        person.app.post_message(events.Paste("剣\n"))
        await person.sees("[All 1]", "光の剣", "+9 defending")
