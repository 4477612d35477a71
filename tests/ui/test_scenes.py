"""What must hold on every screen. `pytest --snapshot-update tests/ui/test_scenes.py` renews the pictures."""

from pathlib import Path

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tests.ui.driver import LARGE, MEDIUM, SMALL, playing
from tests.ui.scenes import SCENES, act_out
from tui_salvage.record.rivals import RATINGS

# Where a scene's picture is kept, by how its name starts. The rest are the match's.
FOLDERS = {
    "boarding": ("crew", "job", "member"),
    "campaign": ("campaign",),
    "coach": ("hint", "lines", "puzzle", "review"),
    "menus": ("components", "keys", "new-game", "record", "rules", "saved-games", "settings", "title"),
}


@pytest.fixture(autouse=True)
def steady_ratings(monkeypatch):
    """The pictures of the record stay the same when the levels are rated again."""
    for rung, level in enumerate(RATINGS):
        monkeypatch.setitem(RATINGS, level, 1000 + 200 * rung)


class TextFile(SingleFileSnapshotExtension):
    file_extension = _file_extension = "txt"
    _write_mode = WriteMode.TEXT

    @classmethod
    def dirname(cls, *, test_location):
        usual = Path(super().dirname(test_location=test_location))
        scene = test_location.testname.partition("[")[2]
        folder = next((folder for folder, starts in FOLDERS.items() if scene.startswith(starts)), "match")
        return str(usual.parent / folder / usual.name)


def luminance(colour):
    linear = [
        v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in colour.get_truecolor().normalized
    ]
    return sum(weight * value for weight, value in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def faint_text(person):
    """Words with less contrast than 4.5 to 1. The dimmed table behind a dialog is not there to be read."""
    panels = person.app.screen.query(".panel, CommandPalette > Vertical")
    area = panels.first().region if panels else person.app.screen.region
    faint = []
    for strip in person.strips[area.y : area.bottom]:
        for text, style, _ in strip.crop(area.x, area.right):
            if any(char.isalnum() for char in text):
                dark, light = sorted(map(luminance, (style.color, style.bgcolor)))
                faint += [text] * ((light + 0.05) / (dark + 0.05) < 4.5)
    return faint


def picture(person):
    return "".join(f"{row.rstrip()}\n" for row in person.rows)


@pytest.mark.parametrize("name", SCENES)
async def test_screen(name, snapshot):
    """It looks right at three sizes, outlasts a 1x1 terminal, reads in both themes and can be ASCII."""
    opening, *moves = SCENES[name]
    async with playing(opening()) as person:
        await act_out(person, moves)
        small = picture(person)
        if person.app.screen.query("KeyBar"):
            keys = [one.binding for one in person.app.screen.active_bindings.values() if one.binding.show]
            assert keys
            assert all(f"{key.key_display} {key.description}" in person.rows[-1] for key in keys)
        await person.resize((1, 1))
        await person.resize((50, 10))
        await person.sees("Needs 80x24; this is 50x10")
        await person.resize(SMALL)
        assert picture(person) == small

        await person.resize(MEDIUM)
        medium = picture(person)
        await person.resize(LARGE)
        assert f"{small}\n{medium}\n{picture(person)}" == snapshot(extension_class=TextFile)
        assert not faint_text(person)

        questions = person.text.count("?")
        person.app.change_settings(theme="light", symbols="ascii")
        await person.pilot.pause()
        assert not faint_text(person)
        assert person.text.isascii()
        assert person.text.count("?") == questions, "a symbol has no ASCII form"
