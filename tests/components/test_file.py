import re

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.boxes import DEEP_SEA, written
from tests.tables import box
from tui_salvage.assets import builtin_components, read_text
from tui_salvage.components import LARGEST_FILE, MisprintError, check_components, load_components
from tui_salvage.engine import Components, Install, parse_action
from tui_salvage.engine.components import MOST_CARDS, Chassis, Mob, Mod, Toll
from tui_salvage.errors import SalvageError
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.games import verify_save
from tui_salvage.saves.match import read_match
from tui_salvage.session.match import Session

KEYS = sorted({key for kind in (Components, Chassis, Mod, Mob, Toll) for key in kind.__struct_fields__})


def refusal(path):
    with pytest.raises(SalvageError) as caught:
        load_components(path)
    message = str(caught.value)
    assert message.startswith(f"{path}: ") and message.isprintable()
    return message


def test_no_file_means_the_built_in_cards():
    assert load_components(None) == builtin_components()


def test_a_clean_file_reads_as_it_is_written():
    assert load_components(DEEP_SEA) == msgspec.toml.decode(DEEP_SEA.read_bytes(), type=Components)


def test_what_is_left_out_is_built_in_and_an_empty_section_has_no_cards(tmp_path):
    assert load_components(written(tmp_path, "[start]\nhp = 9")) == box(start=Chassis(hp=9))
    assert load_components(written(tmp_path, "rounds = 16\n[mods]")) == box(rounds=16, mods={})


def test_a_bom_crlf_and_capitals_change_nothing(tmp_path):
    text = DEEP_SEA.read_text(encoding="utf-8").replace('"weak"', '"Weak"').replace("[mods]", "[Mods]")
    text = re.sub(r"[\w-]+ +=", lambda key: key[0].upper(), text).replace("\n", "\r\n")
    assert load_components(written(tmp_path, text, "utf-8-sig")) == load_components(DEEP_SEA)


def test_a_key_of_several_words_is_the_cards_name(tmp_path):
    text = '[mods]\n"EMP  Coil" = {}\n"E\u0301pe\u0301e" = {}\n"Big Gun" = { name = "Bertha" }'
    mods = load_components(written(tmp_path, text)).mods
    assert mods == {"emp-coil": Mod(name="EMP Coil"), "épée": Mod(), "big-gun": Mod(name="Bertha")}
    assert all(parse_action(f"install {key.upper()}") == Install(key) for key in mods)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("mods.gun = { powr = 1 }", "mods.gun.powr: unknown key; did you mean 'power'?"),
        ("mods.gun = { zzz = 1 }", "mods.gun.zzz: unknown key; the keys here are points, power,"),
        ("[mod]", "mod: unknown key; did you mean 'mods'?"),
        ("mods.gun = { fuel = 21 }", "mods.gun.fuel: 21 is not allowed; use a whole number from -20 to 20"),
        ('mods.gun = { hp = "2" }', "mods.gun.hp: the text '2' is not allowed; use a whole number"),
        ("mods.gun = { hp = true }", "mods.gun.hp: true is not allowed"),
        ("mods.gun = { hp = 1.5 }", "mods.gun.hp: 1.5 is not allowed"),
        ("mods.gun = { cradle = 1 }", "mods.gun.cradle: 1 is not allowed; use true or false"),
        ("mods.gun = { hp = 1, HP = 2 }", "mods.gun.HP: repeats 'hp'"),
        ("mods.gun = 3", "mods.gun: 3 is not allowed; use a table"),
        ('mods."" = {}', "1 to 40 printable characters"),
        ('mods."\\u001b[2J" = {}', "1 to 40 printable characters"),
        (f"mods.{'x' * 41} = {{}}", "1 to 40 printable characters"),
        (f'mods.gun.name = "{"x" * 41}"', "mods.gun.name: 41 characters long; shorten it to 40"),
        (f'mods.gun.flavour = "{"x" * 201}"', "shorten it to 200"),
        ('[mods]\nbig-gun = {}\n"Big Gun" = {}', "mods.Big Gun: repeats 'big-gun'"),
        ("[mods]\ngun = {}\ngun = {}", "line 3, "),
        ("[[mods]]\npoints = 1", "mods: a list is not allowed; use one [heading]"),
        ("[mobs]\nrounds = 3", "mobs.rounds: not a card; move it to the top"),
        ("[start]\nrounds = 3", "start.rounds: unknown key; move it to the top"),
        ("rounds = 0", "rounds: 0 is not allowed; use a whole number from 1 to 99"),
        ('mobs.rat = { rank = "week", threat = 1 }', "rat.rank: 'week' is not allowed; did you mean 'weak'?"),
        ('mobs.rat = { rank = "boss", threat = 1 }', 'use "medium" or "strong" or "weak"'),
        ('mobs.rat = { rank = "weak" }', "mobs.rat.threat: missing; set it to a whole number from 1 to 99"),
        ('mobs.rat = { rank = "weak", threat = 1, on_miss.hp = 1 }', "mobs.rat: on_miss cannot heal"),
        ('mobs.rat = { rank = "weak", threat = 1, on_win.fule = 1 }', "rat.on_win.fule: unknown key; did"),
        ("[mobs]\nrat = { rank = weak }\n", "line 2, column 16) in 'rat = { rank = weak }'; write text in"),
        ("rounds =\u200b3", "remove the invisible zero width space"),
        ("```toml\nrounds = 3\n```", "remove the ``` lines"),
        ("# nothing", "sets nothing"),
        ("rounds = " + "[" * 900, "nested too deeply"),
        ("a." * 600, "line 1 is longer than the limit"),
        ("\n".join(f"mods.m{n} = {{}}" for n in range(MOST_CARDS + 1)), "mods: 201 cards; the limit is 200"),
        ("\n" * (LARGEST_FILE + 1), "larger than the limit of 128 KiB"),
    ],
    ids=lambda text: ascii(text[:40]),
)
def test_a_refusal_says_where_and_what_to_do(tmp_path, text, said):
    assert said in refusal(written(tmp_path, text))


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        ('when = "throw"', "mods.a.effects[1]: it changes nothing"),
        ('when = "thrw", add = 1', "did you mean 'throw'?"),
        ('when = "close", add = 1', 'add cannot act when = "close"; it works at: fight, attack, defend'),
        ('when = "miss", keep = "hp"', "a fight might never end"),
        ('when = "count", if_loaded = "d6", points = 1', 'no dice are loaded when = "count"'),
        ('when = "throw", if_loaded = "d7", add = 1', "d7"),
        (
            'when = "throw", if_at_least = { hp = 3 }, if_at_most = { hp = 2 }, add = 1',
            "no number of hp meets",
        ),
        (
            'when = "fight", for_each = "hp", add = 1',
            "the odds of a take too long to work out for a mecha with 30 HP",
        ),
    ],
)
def test_a_card_that_cannot_work_or_is_too_heavy_is_refused_with_its_cause(tmp_path, effect, said):
    text = f"start.hp = 20\nmods.a = {{ hp = 10, effects = [{{ {effect} }}] }}"
    assert said in refusal(written(tmp_path, text))


def test_a_file_that_cannot_be_read_is_refused(tmp_path):
    assert "cannot read" in refusal(tmp_path / "absent.toml")
    assert "cannot read" in refusal(tmp_path)
    assert "save it as UTF-8, not UTF-16" in refusal(written(tmp_path, "rounds = 3", "utf-16"))
    assert "line 2 is not UTF-8" in refusal(written(tmp_path, "rounds = 3\n# é", "cp1252"))


_values = st.integers(-25, 25) | st.booleans() | st.text(max_size=5) | st.sampled_from(["Weak", [], 0.5])
_cards = st.dictionaries(st.sampled_from(KEYS), _values, max_size=2)


@given(st.sampled_from(["mods", "mobs"]), st.dictionaries(st.text(max_size=5), _cards, max_size=2))
def test_whatever_is_accepted_can_be_read_back_from_a_save(deck, cards):
    try:
        components = check_components({deck: cards}, builtin_components())
    except MisprintError as error:
        assert str(error).startswith(deck)
    else:
        assert msgspec.convert(msgspec.to_builtins(components), Components) == components


def test_the_fullest_file_fits_in_a_save(tmp_path):
    # Each key is stored twice, as a key and as a name, and these letters take four bytes.
    text = "".join(
        f'{deck}."{"𠮷" * 36} {n:03}"={{{needs}flavour="{"x" * 147}"}}\n'
        for deck, needs in (("mods", ""), ("mobs", 'rank="weak",threat=1,'))
        for n in range(MOST_CARDS)
    )
    assert 0.97 * LARGEST_FILE < len(text.encode()) <= LARGEST_FILE
    components = load_components(written(tmp_path, text))
    with Session.new(("human", "pilot"), 1, components) as session:
        assert verify_save(session.path).header.components == components


@pytest.mark.parametrize(
    "mods",
    [{"gun": Mod(hp=11)}, {"gun": Mod(name="x" * 41)}, {f"m{n}": Mod() for n in range(MOST_CARDS + 1)}],
)
def test_a_save_is_held_to_the_same_limits(mods):
    with (
        Session.new(("human", "pilot"), 1, box(mods=mods)) as session,
        pytest.raises(SaveError, match="mods"),
    ):
        read_match(session.path)


def test_the_built_in_file_explains_every_key():
    lines = read_text("components.toml").splitlines()
    for key in set(KEYS) - {"start", "mods", "mobs"}:
        assert any(re.match(rf"#   {key}  |(# )?{key} = ", line) for line in lines), key


@pytest.mark.parametrize(("clean", "odd"), [("\n", "\r"), ("\n", "\r\n"), (" ", "\xa0"), (" ", "\u202f")])
def test_other_line_ends_and_spaces_give_the_clean_result(tmp_path, clean, odd):
    path = tmp_path / "cards.toml"
    path.write_bytes(DEEP_SEA.read_text(encoding="utf-8").replace(clean, odd).encode())
    assert load_components(path) == load_components(DEEP_SEA)
