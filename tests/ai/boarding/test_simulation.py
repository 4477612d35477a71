import pytest
from msgspec.structs import replace

from tests.ai.boarding.jobs import played
from tui_salvage.ai.boarding import simulation
from tui_salvage.boarding import events as ev
from tui_salvage.errors import SalvageError


def test_a_log_that_lacks_an_event_does_not_replay():
    *steps, last = played(1)
    lacking = replace(last, events=tuple(event for event in last.events if not isinstance(event, ev.Ended)))
    with pytest.raises(SalvageError, match="seed 1 does not replay"):
        simulation.check_replay([*steps, lacking], 1)
