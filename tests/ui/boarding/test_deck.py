"""The map, its key and the sidebar."""

import pytest
from msgspec.structs import replace
from textual.geometry import Size

from tests.boarding.decks import CATALOGUE, cell, deck
from tests.ui.boarding.test_screen import ARMED, TAUGHT, next_question
from tests.ui.driver import job_at, playing, saved_job
from tests.ui.test_scenes import luminance
from tui_salvage.boarding.catalogue import Item
from tui_salvage.boarding.state import Activation
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.ui.boarding import sprites
from tui_salvage.ui.boarding.plan import DeckPlan, plan_within
from tui_salvage.ui.boarding.scenery import Scenery
from tui_salvage.ui.palette import ink_style
from tui_salvage.words.boarding.describe import readiness, weapon_in_hand
from tui_salvage.words.boarding.knowledge import Thing, on_boarding

SIZES = [(80, 24), (100, 30), (120, 30), (140, 45), (200, 55)]


def painted(known, size=sprites.GLYPH):
    canvas = Scenery(known, DeckPlan(known.state.wreck.tiles, size), True, "", (), ()).canvas
    return ["".join(row[3:]).rstrip() for row in canvas.chars[1:]]


def row_with(person, text):
    return person.rows[person.place_of(text)[1]]


def test_sight_memory_and_the_plan_differ_without_colour():
    known = on_boarding(deck("# #1..+.. #...#.."))
    known = replace(known, in_sight=known.in_sight - {cell("b3"), cell("c3")})
    assert painted(known)[:4] == [
        " ╭─────────╌╌╌╮",
        " │@1· · ╏     ╎",
        " │, , · ╭╮    ╎",
        " ╰──────╯╰╌╌╌╌╯",
    ]


def test_a_member_shows_the_exit_underfoot_and_the_flames():
    known = on_boarding(deck("E12", m1={"at": "a1"}, m2={"statuses": ["burning"]}))
    assert painted(known)[0].startswith("@1· ▲2")
    assert painted(known, Size(3, 1))[0].startswith("@1◄ · @2▲")


def test_sprites_are_the_size_of_their_cells():
    for look in sprites.looks().values():
        for rows, size in ((look.small, sprites.SMALL), (look.large, sprites.LARGE)):
            assert [len(row) for row in rows] in ([], [size.width] * size.height)


def test_a_hostile_without_a_sprite_has_its_glyph():
    hostile = deck("1S").figures["a"]
    catalogue = replace(CATALOGUE, hostiles={"mite": replace(CATALOGUE.hostiles["crawler"], glyph="M")})
    mite = replace(hostile, sheet=replace(hostile.sheet, role="mite"))
    assert sprites.look_of(catalogue, Thing("standing", mite)).rows(sprites.LARGE) == ["Ma"]


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize(
    "ground", ["lit", "torchlit", "torch-edge", "unlit", "remembered", "airlock", "danger"]
)
def test_letters_on_the_map_can_be_read_on_every_floor(theme, ground):
    for ink in ("west", "east", "muted", "accent", "bad", "mob"):
        style = ink_style(theme, f"{ink} on {ground}")
        dark, light = sorted(map(luminance, (style.color, style.bgcolor)))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, ink


@pytest.mark.parametrize(
    ("room", "size"), [((55, 17), (2, 1)), ((95, 23), (3, 1)), ((112, 38), (4, 2)), ((160, 48), (6, 3))]
)
def test_the_cells_grow_with_the_room(room, size):
    plan = plan_within(deck("# #1").wreck.tiles, Size(*room))
    assert plan.cell == size
    assert plan.size in Size(*room).region.grow((0, 1, 1, 0))


def test_ready_means_that_an_action_is_left():
    state = deck("123", finished=("3",), activation=Activation("1", 3, spent="second move"))
    assert [readiness(state, member) for member in state.crew] == ["acted", "ready", "done"]


@pytest.mark.parametrize(
    ("picture", "gun", "weapon"),
    [("1.S", "pistol", "D5223 Pistol 5/5"), ("1S", "pistol", "Spear"), ("1.S", Item("pistol", 0), "Spear")],
)
def test_the_weapon_in_hand_is_the_one_that_would_be_used(picture, gun, weapon):
    state = deck(picture, m1={"gear": [gun, "spear"]})
    assert weapon in weapon_in_hand(state, state.figures["1"])


def test_a_gun_in_melee_is_named_as_it_is_used():
    state = deck("1S", m1={"gear": ["pistol"]})
    assert weapon_in_hand(state, state.figures["1"]) == "gun butt"


async def test_lines_of_fire_run_from_a_hostile_and_to_the_cursor():
    async with playing(job_at(deck("E1....S", m1=ARMED, round=2)), **TAUGHT) as person:
        await person.sees("shoots Member 1")
        assert row_with(person, "@1").count("←") >= 3
        assert "→" not in row_with(person, "@1")
        await person.press(*["right"] * 5)
        await person.sees("g1: Scavenger a at g1")
        assert row_with(person, "@1").count("→") >= 3


async def test_the_cursor_moves_without_painting_the_wreck_again(monkeypatch):
    async with playing(job_at(deck("E1....S", round=2)), **TAUGHT) as person:
        await next_question(person)
        await person.sees("•")
        monkeypatch.delattr("tui_salvage.ui.boarding.deck.Scenery")
        await person.press("right", "right")
        await person.sees("Enter: Move to d1")


async def test_the_key_names_what_is_there_at_every_size():
    async with playing(job_at(deck("E1.L", objective="cargo", round=2)), **TAUGHT) as person:
        for size in SIZES:
            await person.resize(size)
            await person.sees("way out", "locker", "ready")
            assert "hulk" not in person.text


async def test_the_debrief_cuts_nothing_short_at_any_size():
    async with playing(BoardingSession.resume(saved_job(3)), **TAUGHT) as person:
        await person.sees("Another job")
        for size in SIZES:
            await person.resize(size)
            assert person.text.count("Paid ") == 4
            assert "…" not in person.text


async def test_the_key_names_a_downed_hostile_and_a_doorway_that_someone_stands_in():
    state = deck("E1/.S", objective="cargo", round=2, m1={"at": "c1"}, a={"fate": "downed"})
    async with playing(job_at(state), **TAUGHT) as person:
        await person.resize((120, 30))
        await person.sees("_a Downed", "open door", "╸╺ doorway")
