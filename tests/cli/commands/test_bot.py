import io
import json

import pytest

from tests.tables import random_game, table
from tui_salvage.ai.levels import BOTS
from tui_salvage.cli import main
from tui_salvage.cli.commands.bot import LONGEST_LINE
from tui_salvage.engine import legal_actions
from tui_salvage.engine.position import to_position


def legal(state):
    return [str(action) for action in legal_actions(state)]


def request(state, **changes):
    return json.dumps({"position": to_position(state), "legal": legal(state)} | changes).encode()


@pytest.fixture
def serve(monkeypatch, capsys):
    def serve(level, lines):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\n".join(lines))))
        status = main(["bot", level])
        out, err = capsys.readouterr()
        return status, out.splitlines(), err.splitlines()

    return serve


@pytest.mark.parametrize("level", BOTS)
def test_answers_are_legal_and_do_not_depend_on_earlier_lines(serve, level):
    states = [step.state for step in random_game(1)[:-1]]
    if level != "pilot":  # A position of each phase, since a search is slow.
        states = list({state.phase: state for state in reversed(states)}.values())
    lines = [request(state) for state in states]
    status, answers, _ = serve(level, lines)
    assert status == 0
    assert all(answer in legal(state) for answer, state in zip(answers, states, strict=True))
    assert serve(level, lines[::-1])[1] == answers[::-1]


def test_blank_lines_get_no_answer(serve):
    assert serve("pilot", [b"", b" ", b""]) == (0, [], [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"hello", "malformed"),
        (b'{"legal": []}', "position"),
        (b'{"position": "\xff", "legal": []}', "UTF-8"),
        (request(table(), position={}), "not a position"),
        (request(table(), legal=["dance"]), "not an action"),
        (request(table(), legal=["close"]), "should be: move G1, move Y1, move B1"),
        (request(table(phase="over", result={"winner": 0, "by": "count"})), "no decision"),
        (b"x" * (LONGEST_LINE + 1), "longer than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named_after_the_good_ones_are_answered(serve, line, cause):
    status, answers, (complaint,) = serve("pilot", [request(table()), line])
    assert (status, len(answers)) == (1, 1)
    assert "line 2" in complaint
    assert cause in complaint
