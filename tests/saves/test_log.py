import os
import struct
from zlib import crc32

import pytest

from tests.saves.samples import flipped, framed, saved
from tui_salvage.saves.errors import SaveError, WriteError
from tui_salvage.saves.log import BLANK, MAGIC, MAX_FILE, MAX_RECORD, SIGNATURE, extend, read_log, unpack

RECORDS = [b"first", b"", b"third record"]
DATA = framed(RECORDS)
ENDS = [len(framed(RECORDS[:count])) for count in range(len(RECORDS) + 1)]


def test_the_bytes_are_as_documented():
    expected = b"\x89SALVAGE\r\n\x00\x08"
    for payload, so_far in ((b"ab", b"ab"), (b"c", b"abc")):
        length = struct.pack(">I", len(payload))
        expected += length + struct.pack(">II", crc32(length), crc32(so_far)) + payload
    assert framed([b"ab", b"c"]) == expected


def test_every_cut_gives_the_whole_records_before_it(tmp_path):
    for size in range(1, len(DATA) + 1):
        log = read_log(saved(tmp_path, DATA[:size]))
        assert log.payloads == RECORDS[: sum(end <= size for end in ENDS[1:])]
        assert (log.torn, log.damage) == (size not in ENDS, None)


def test_every_flipped_bit_is_damage_and_never_a_torn_tail(tmp_path):
    for byte in range(len(SIGNATURE), len(DATA)):
        whole = sum(end <= byte for end in ENDS[1:])
        for bit in range(8):
            log = read_log(saved(tmp_path, flipped(DATA, byte, bit)))
            assert (log.payloads, log.torn) == (RECORDS[:whole], False)
            assert log.damage.endswith(f"fails its checksum at byte {ENDS[whole]}")


def test_a_missing_record_is_damage(tmp_path):
    log = read_log(saved(tmp_path, SIGNATURE + DATA[ENDS[2] :]))
    assert log.payloads == []
    assert "checksum" in log.damage


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b"Dear diary,\nI lost again.\n", "not a SALVAGE save"),
        (MAGIC + b"\x00\x09", "saved by a newer SALVAGE, in format 9; this one reads up to 8"),
        (MAGIC + b"\x00\x00", "there is no save format 0"),
    ],
)
def test_a_file_that_is_no_save_is_refused(tmp_path, data, cause):
    path = saved(tmp_path, data)
    with pytest.raises(SaveError) as refusal:
        read_log(path)
    assert str(refusal.value) == f"{path}: {cause}"


def test_a_file_past_the_limit_is_refused(tmp_path):
    path = saved(tmp_path)
    os.truncate(path, MAX_FILE + 1)
    with pytest.raises(SaveError, match="limit of 8 MiB"):
        read_log(path)


def test_a_record_past_the_limit_is_damage(tmp_path):
    length = (MAX_RECORD + 1).to_bytes(4)
    log = read_log(saved(tmp_path, DATA + length + crc32(length).to_bytes(4) + bytes(4)))
    assert log.payloads == RECORDS
    assert "limit of 256 KiB" in log.damage


@pytest.mark.parametrize("sizes", [[MAX_RECORD + 1], [MAX_RECORD] * (MAX_FILE // MAX_RECORD)])
def test_what_could_not_be_read_back_is_not_written(tmp_path, sizes):
    with pytest.raises(WriteError, match="over the limit"):
        extend(tmp_path, BLANK, map(bytes, sizes))


def test_nested_array_headers_are_refused_before_they_are_allocated():
    with pytest.raises(ValueError, match="max_array_len"):
        unpack(b"\xdc\xff\xff" * 30_000)
