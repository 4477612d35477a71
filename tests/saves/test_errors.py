import pickle
from pathlib import Path

from tui_salvage.saves.errors import DamagedSaveError, SaveError


def test_the_message_is_one_printable_line():
    assert str(SaveError(Path("é\nb"), "no \x1b[2J")) == r"é\nb: no \x1b[2J"


def test_an_error_can_cross_from_a_worker_process():
    error = pickle.loads(pickle.dumps(DamagedSaveError(Path("a"), "bent", 3)))
    assert (type(error), str(error), error.intact) == (DamagedSaveError, "a: bent", 3)
