"""One whole game, and ways to save it well or badly."""

from datetime import UTC, datetime

from tests.tables import box, random_game
from tui_salvage.saves.log import BLANK, extend
from tui_salvage.saves.match import HUMAN, Header, Match, encode_match
from tui_salvage.settings import load_settings, save_changes

HEADER = Header(1, (HUMAN, "random"), box(), datetime(2026, 12, 31, 23, 5, tzinfo=UTC))
STEPS = random_game(HEADER.seed)
PAYLOADS = encode_match(Match(HEADER, STEPS))


def framed(payloads):
    return extend(None, BLANK, payloads).data


DATA = framed(PAYLOADS)
# Where each step's record ends in DATA.
ENDS = [len(framed(PAYLOADS[: 2 + number])) for number in range(len(STEPS))]


def whole_steps(size):
    """How many steps lie wholly within the first `size` bytes."""
    return sum(end <= size for end in ENDS)


def flipped(data, byte, bit=0):
    return data[:byte] + bytes([data[byte] ^ 1 << bit]) + data[byte + 1 :]


def saved(folder, data=DATA, name="game"):
    path = folder / f"{name}.salvage"
    path.write_bytes(data)
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def save_settings(settings):
    """Make these the saved settings, whatever was saved before."""
    save_changes(load_settings()[0], settings)
