import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.saves.samples import (
    DATA,
    ENDS,
    HEADER,
    PAYLOADS,
    STEPS,
    contents,
    flipped,
    framed,
    saved,
    whole_steps,
)
from tests.tables import box, random_game
from tui_salvage.engine import events as ev
from tui_salvage.engine.components import Chassis
from tui_salvage.saves.errors import DamagedSaveError, NameTakenError, SaveError
from tui_salvage.saves.games import rescue, verify_save
from tui_salvage.saves.log import SIGNATURE, encode
from tui_salvage.saves.match import Match, read_match, record_of, write_match

offsets = st.integers(len(SIGNATURE), len(DATA) - 1)
plain_data = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 30) | st.sampled_from(["", "W", "G2", "Ended", "twin-feed"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["event", "seat"]), inner),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("scratch")


def rewritten(number, **changes):
    """The game up to this step, whose record is changed and given a good checksum."""
    return framed([*PAYLOADS[: 1 + number], encode(replace(record_of(STEPS[number]), **changes))])


def damage_in(path):
    with pytest.raises(DamagedSaveError) as refusal:
        read_match(path)
    return refusal.value


@settings(max_examples=60)
@given(st.integers(0, 2**63 - 1), st.integers(1, 40), st.integers(1, 9), *[st.integers(1, 12)] * 3)
def test_any_game_reads_back_with_its_own_components(scratch, seed, rounds, base_track, fuel, hp, power):
    components = box(rounds=rounds, base_track=base_track, start=Chassis(fuel=fuel, hp=hp, power=power))
    header, steps = replace(HEADER, seed=seed, components=components), random_game(seed, components)
    path = scratch / "whole.salvage"
    path.unlink(missing_ok=True)
    write_match(path, header, steps)
    assert verify_save(path) == Match(header, steps)


def test_writing_never_overwrites(tmp_path):
    with pytest.raises(NameTakenError):
        write_match(saved(tmp_path, b"mine"), HEADER, STEPS)
    assert contents(tmp_path) == {"game.salvage": b"mine"}


@given(st.integers(ENDS[0], len(DATA)) | st.sampled_from(ENDS))
def test_a_cut_file_opens_up_to_its_last_whole_record(scratch, size):
    match = read_match(saved(scratch, DATA[:size]))
    assert match == Match(HEADER, STEPS[: whole_steps(size)])


@given(st.integers(1, ENDS[0] - 1))
def test_a_file_cut_before_the_set_up_ends_has_nothing_to_rescue(scratch, size):
    path = saved(scratch, DATA[:size])
    assert damage_in(path).intact is None
    with pytest.raises(DamagedSaveError, match="cut short"):
        rescue(path)


@given(offsets, st.integers(0, 7))
def test_a_flipped_bit_is_named_with_the_decisions_before_it(scratch, byte, bit):
    error = damage_in(saved(scratch, flipped(DATA, byte, bit)))
    whole = whole_steps(byte)
    assert error.intact == (whole - 1 if whole else None)
    assert (f"decision {whole}:" in error.cause) == bool(whole)


@given(st.integers(0, len(DATA)), st.integers(0, 300), st.binary(max_size=40))
def test_junk_gives_a_whole_prefix_or_a_named_error(scratch, start, length, junk):
    path = saved(scratch, DATA[:start] + junk + DATA[start + length :])
    try:
        steps = read_match(path).steps
    except SaveError as error:
        assert error.path == path and error.cause
    else:
        assert steps == STEPS[: len(steps)]
        assert len(steps) >= whole_steps(start)


@given(st.integers(0, len(PAYLOADS)), st.binary(max_size=40))
def test_junk_with_a_good_checksum_is_damage(scratch, whole, junk):
    error = damage_in(saved(scratch, framed([*PAYLOADS[:whole], junk])))
    assert error.intact == (whole - 2 if whole >= 2 else None)


@settings(max_examples=200)
@given(st.integers(0, len(STEPS) - 1), plain_data, st.data())
def test_any_value_in_an_event_is_verified_or_refused(scratch, number, value, data):
    record = msgpack.unpackb(PAYLOADS[1 + number])
    event = data.draw(st.sampled_from(record["events"]))
    event[data.draw(st.sampled_from(list(event)))] = value
    path = saved(scratch, framed([*PAYLOADS[: 1 + number], msgpack.packb(record)]))
    try:
        steps = verify_save(path).steps
    except SaveError as error:
        assert (f"decision {number}" if number else "the set-up") in error.cause
    else:
        assert steps[:number] == STEPS[:number] and len(steps) == number + 1


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"action": "dance"}, "'dance' is not an action"),
        ({"events": (ev.LostCell(0, "blue"),)}, "not in list"),
        ({"events": (ev.Hit(0, "W", "scrap-hound", 1),)}, "there is no 'W'"),
        ({"events": (ev.Moved(0, "W", "G1", -(10**12)),)}, "off its track"),
    ],
)
def test_a_record_that_cannot_be_folded_is_damage(tmp_path, changes, cause):
    error = damage_in(saved(tmp_path, rewritten(1, **changes)))
    assert cause in error.cause
    assert error.intact == 0


@pytest.mark.parametrize(
    "changes",
    [
        {"events": (ev.Engaged(0, "G1", "dragon"),)},
        {"events": (ev.Drew(0, ("wings",), ()),)},
        {"action": "install wings"},
        {"events": (ev.PickedUp(0, "W", (6,), ()),)},
        {"events": (ev.Struck(0, 10**12),)},
        {"events": (ev.TurnCame(0, 500, 0),)},
        {"events": (ev.Engaged(0, "W", "scrap-hound"),)},
        {"events": (ev.Clashed(0, "W"),)},
        {"events": (ev.Drew(0, (), ()),)},
    ],
)
def test_a_senseless_record_fails_verify_and_gives_no_command_a_traceback(salvage, salvage_home, changes):
    saved(salvage_home, rewritten(1, **changes))
    assert "decision 1" in salvage("verify", "game").err
    for command in (["replay", "--text"], ["replay", "--json"], ["resume", "--plain"], ["review"]):
        run = salvage(*command, "game", typed="status\nlook\n1\n1\n")
        assert run.err.count("\n") == run.status <= 1
        assert "decision 1" in run.err or not run.status


@pytest.mark.parametrize(
    "payloads",
    [[PAYLOADS[0], PAYLOADS[2]], [*PAYLOADS[:3], PAYLOADS[1]], [*PAYLOADS, PAYLOADS[2]]],
    ids=["no set-up", "a second set-up", "a decision after the end"],
)
def test_a_record_out_of_place_is_damage(tmp_path, payloads):
    assert "out of place" in damage_in(saved(tmp_path, framed(payloads))).cause


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (DATA[: ENDS[3] + 1], "decision 4: the file is cut short"),
        (rewritten(1, action="move E"), r"rules do not allow decision 1 \(move E\)"),
        (rewritten(1, standing=replace(record_of(STEPS[1]).standing, scores=(99, 0))), "standing"),
    ],
    ids=["cut", "illegal", "standing"],
)
def test_verifying_refuses_what_reading_accepts_and_neither_writes(tmp_path, data, cause):
    path = saved(tmp_path, data)
    assert read_match(path).header == HEADER
    with pytest.raises(SaveError, match=cause):
        verify_save(path)
    assert contents(tmp_path) == {"game.salvage": data}


@pytest.mark.parametrize(
    "data",
    [flipped(DATA, ENDS[9] + 20), DATA[: ENDS[9] + 20], rewritten(10, action="dance")],
    ids=["flipped", "cut", "senseless"],
)
def test_a_rescue_copies_the_intact_part_and_keeps_the_original(tmp_path, data):
    path = saved(tmp_path, data)
    assert rescue(path).stem == "game-rescued"
    with pytest.raises(SaveError, match="rescued already, as game-rescued"):
        rescue(path)
    assert contents(tmp_path) == {
        "game.salvage": data,
        "game-rescued.salvage": DATA[: ENDS[9]],
    }
