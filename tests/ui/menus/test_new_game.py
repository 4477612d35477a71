from pathlib import Path

import pytest
from rich.cells import cell_len
from textual.events import AppBlur, Paste

from tests.boxes import ODD_BOXES, written
from tests.platforms import WINDOWS, not_on_windows
from tests.ui.driver import SMALL, playing
from tui_salvage.ai.levels import STYLES
from tui_salvage.assets import builtin_components
from tui_salvage.components import load_components
from tui_salvage.errors import SalvageError
from tui_salvage.saves.folder import list_saves
from tui_salvage.session.match import Session
from tui_salvage.session.new_game import MAX_SEED
from tui_salvage.ui.menus.new_game import typed_path, typed_seed


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        ("my cards.toml", "my cards.toml"),
        ("'/box/my cards.toml' ", "/box/my cards.toml"),
        ('"/box/my cards.toml"', "/box/my cards.toml"),
        (r"/box/my\ cards.toml ", "/box/my cards.toml"),
        (r"'/box/jo'\''s.toml'", "/box/jo's.toml"),
        ("jo's and al's.toml", "jo's and al's.toml"),
        ("'unclosed.toml", "'unclosed.toml"),
        ("~/cards.toml", "/home/jo/cards.toml"),
    ],
)
@not_on_windows("Windows quotes a path in its own way")
def test_a_path_may_be_typed_or_dragged_in(monkeypatch, typed, path):
    monkeypatch.setenv("HOME", "/home/jo")
    assert typed_path(typed) == Path(path)


@pytest.mark.skipif(not WINDOWS, reason="only on Windows does a backslash separate folders")
@pytest.mark.parametrize("typed", [r"C:\jo\my cards.toml", r'"C:\jo\my cards.toml" ', r"~\my cards.toml"])
def test_a_windows_path_may_be_typed_or_dragged_in(monkeypatch, typed):
    monkeypatch.setenv("USERPROFILE", r"C:\jo")
    assert typed_path(typed) == Path("C:/jo/my cards.toml")


def test_no_path_means_the_built_in_cards():
    assert typed_path("  ") is None


def test_the_form_takes_every_seed_that_the_command_line_does():
    assert [typed_seed(text) for text in ("0", f" {MAX_SEED} ")] == [0, MAX_SEED]


@pytest.mark.parametrize("typed", ["-1", "1.5", "12 34", "²", str(MAX_SEED + 1), "9" * 5000], ids=range(6))
def test_what_is_no_seed_is_refused(typed):
    with pytest.raises(SalvageError, match="is not a seed"):
        typed_seed(typed)


async def paste_as_seed(person, *events):
    await person.choose("New game")
    await person.sees("Cards")
    await person.press(*["down"] * 4)
    for event in events:
        person.app.post_message(event)
    await person.sees("12345")
    await person.press("enter")


@pytest.mark.parametrize("pasted", ["12345 ", " 12345", "12345\r\n", "\n\t12345"])
async def test_a_pasted_seed_is_taken(pasted):
    async with playing() as person:
        await paste_as_seed(person, Paste(pasted))
        await person.next_decision()
        assert person.app.screen.session.header.seed == 12345


async def test_text_dragged_in_from_another_window_reaches_the_field():
    async with playing() as person:
        await paste_as_seed(person, AppBlur(), Paste("12345"))
        await person.next_decision()
        assert person.app.screen.session.header.seed == 12345


async def test_a_paste_that_is_no_seed_is_named_and_kept_for_mending():
    async with playing() as person:
        await paste_as_seed(person, Paste("12345\n[b]"))
        await person.sees("'12345 [b]' is not a seed")
        assert not list_saves()
        await person.press("enter")
        await person.sees("Cards", "12345 [b]")


async def test_a_refusal_keeps_the_form_so_that_the_mended_file_is_one_key_away(tmp_path):
    path = written(tmp_path, 'mods."[b]gun".powr = 1')
    async with playing() as person:
        await person.choose("New game")
        await person.sees("Cards")
        await person.press(*["down"] * 4, "5", "down")
        person.app.post_message(Paste(f"'{path}' "))
        await person.sees("cards.toml", "It replaces the format")
        await person.press("enter")
        await person.sees("mods.[b]gun.powr:", "'power'?")
        assert not list_saves()

        written(tmp_path, "mods.gun.power = 1")
        await person.press("enter")
        await person.sees("Cards", "cards.toml")
        await person.press("enter")
        await person.next_decision()
        header = person.app.screen.session.header
        assert (header.seed, header.components) == (5, load_components(path))


@pytest.mark.parametrize("name", ODD_BOXES)
async def test_an_odd_box_plays_to_the_end(tmp_path, name):
    components = load_components(written(tmp_path, ODD_BOXES[name]))
    with Session.new(("human", "pilot"), 1, components) as session:
        async with playing(session) as person:
            while await person.next_decision():
                assert max(map(cell_len, person.rows)) == SMALL[0]
                await person.press("enter")
            assert session.state.result
            await person.sees("Total")


async def started(person):
    await person.press("enter")
    await person.until(lambda: person.app.last_game)
    return person.app.last_game.header


async def test_the_defaults_are_classic_a_fresh_deal_and_any_style():
    async with playing() as person:
        await person.choose("New game")
        await person.sees("Kestrel", "Crowbar", "Magpie")
        header = await started(person)
    assert (header.components, header.known_deal) == (builtin_components(), False)
    assert header.players in [("human", f"pilot:{style}") for style in STYLES]


async def test_one_key_takes_the_suggested_rival_in_the_chosen_format():
    async with playing() as person:
        await person.choose("New game")
        await person.sees("Next to try: Pip")
        await person.press("n")
        await person.click("sprint")
        await person.sees("[rookie]", "[all-rounder]", "A cadet")
        header = await started(person)
    assert (header.players, header.components) == (("human", "rookie"), builtin_components("sprint"))


async def test_each_watched_rival_has_its_own_style():
    async with playing() as person:
        await person.choose("New game")
        await person.click("AI v AI")
        await person.press("down", "down", "right", "right", "down", "right", "down", "left")
        await person.sees("Kestrel", "Badger", "Start")
        assert (await started(person)).players == ("pilot:hunter", "veteran:hoarder")
