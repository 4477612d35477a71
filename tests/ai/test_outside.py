import doctest
import json
import pickle
import re
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import msgspec
import pytest

from tests.bots import CHILD, CRASH_ONCE, HANG, SERVE, bot, running, soon, started
from tests.platforms import WINDOWS, needs_outside_bots
from tests.tables import random_game
from tui_salvage.ai import outside
from tui_salvage.ai.levels import seated
from tui_salvage.ai.outside import BotError
from tui_salvage.engine import Components, Seeded, legal_actions
from tui_salvage.engine.position import to_position
from tui_salvage.saves.games import verify_save
from tui_salvage.session.match import Session

STATES = [step.state for step in random_game(3)[:-1]]
START, LUCK = STATES[0], Seeded("luck")
MANUAL = Path(__file__).parents[2] / "docs" / "bots.md"


def test_one_process_serves_a_game_and_is_told_only_the_positions_and_the_cards(tmp_path):
    script = "seen = []\nfor line in sys.stdin: seen.append(line); print(first(line), flush=True)\n"
    with seated(bot(tmp_path, script + "(here / 'seen').write_text(''.join(seen))")) as player:
        assert [player(state, LUCK) for state in STATES] == [legal_actions(state)[0] for state in STATES]
    assert len(started(tmp_path)) == 1
    requests = list(map(json.loads, (tmp_path / "seen").read_text().splitlines()))
    assert all(
        msgspec.convert(request.pop("components"), Components) == START.components for request in requests
    )
    assert requests == [
        {"position": to_position(state), "legal": list(map(str, legal_actions(state)))} for state in STATES
    ]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("", "exited with status 0 before it answered$"),
        ("1 / 0", "status 1 .*standard error ends: ZeroDivisionError: division by zero$"),
        (CHILD + "sys.exit(3)", "exited with status 3"),
        ("os.kill(os.getpid(), 9)", "killed by signal 9"),
        ("os.close(1)\n" + HANG, "closed its output"),
        ("print('banana', flush=True)\n" + HANG, "answered 'banana', which is not one of: move"),
        ("print('move E')", "answered 'move E', which is not one of: move"),
        ("print()", "answered ''"),
        (r"os.write(1, b'\xff\x1b[2J\n'); input()", r"answered '.\\x1b\[2J'"),
        (r"sys.exit('\x1b[2J' + 'x' * 9000)", r"ends: \\x1b\[2Jx+\.\.\.$"),
        ("while True: print('x' * 999, end='')", "a line of over 4,096 bytes"),
        ("for line in sys.stdin: os.write(1, f'{first(line)}\\nhm\\n'.encode())", "more than one line.*'hm'"),
    ],
)
def test_a_failure_is_one_line_with_the_command_and_the_cause(tmp_path, capfd, script, cause):
    name = bot(tmp_path, script)
    with seated(name) as player:
        with pytest.raises(BotError, match=cause) as failure:
            player(START, LUCK)
            player(START, LUCK)
        assert soon(lambda: not running(tmp_path))
    message = str(failure.value)
    assert message.startswith(f"{name}: ") and message.isprintable()
    assert str(pickle.loads(pickle.dumps(failure.value))) == message
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("script", [HANG, "while True: print('x', file=sys.stderr); time.sleep(0.001)"])
def test_a_bot_that_hangs_runs_out_of_time(tmp_path, monkeypatch, script):
    monkeypatch.setattr(outside, "TIME_LIMIT", 0.2)
    with seated(bot(tmp_path, script)) as player, pytest.raises(BotError, match=r"no answer in 0\.2 seconds"):
        player(START, LUCK)


def test_a_request_too_large_for_the_pipe_does_not_block(tmp_path, monkeypatch):
    monkeypatch.setattr(outside, "to_position", lambda state: "x" * 200_000)
    with seated(bot(tmp_path)) as player:
        assert player(START, LUCK) == legal_actions(START)[0]
    monkeypatch.setattr(outside, "TIME_LIMIT", 0.2)
    with seated(bot(tmp_path, HANG)) as player, pytest.raises(BotError, match="no answer"):
        player(START, LUCK)


def test_a_bot_may_chatter_on_standard_error_and_end_lines_with_crlf(tmp_path):
    script = "line = input(); sys.stderr.write('x' * 500_000); print(first(line), end='\\r\\n')"
    with seated(bot(tmp_path, script)) as player:
        assert player(START, LUCK) == legal_actions(START)[0]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("{}/absent", "No such file"),
        ("{}", "Permission denied"),
        (" ", "is empty"),
        ("'a", "no closing quot"),
    ],
)
@needs_outside_bots
def test_a_bot_that_cannot_start(tmp_path, command, cause):
    with (
        pytest.raises(BotError, match=f"cannot start: .*{cause}"),
        seated(f"exec:{command.format(tmp_path)}"),
    ):
        pass


@pytest.mark.skipif(not WINDOWS, reason="only Windows refuses outside bots")
def test_windows_says_why_it_starts_no_bot():
    with pytest.raises(BotError, match="need a POSIX system"), seated("exec:python"):
        pass


def test_no_shell_reads_the_command(tmp_path):
    with (
        seated(bot(tmp_path, "sys.exit(str(sys.argv[1:]))") + " $HOME ; 'a b'") as player,
        pytest.raises(BotError, match=re.escape("['$HOME', ';', 'a b']")),
    ):
        player(START, LUCK)


def test_the_decision_after_a_failure_restarts_the_bot(tmp_path):
    with seated(bot(tmp_path, CRASH_ONCE + SERVE)) as player:
        with pytest.raises(BotError, match="out of ideas"):
            player(START, LUCK)
        assert player(START, LUCK) == legal_actions(START)[0]


@pytest.mark.parametrize("by_stop", [True, False])
def test_stopping_or_leaving_ends_a_wait_and_the_processes(tmp_path, by_stop):
    stop = Event()
    with ThreadPoolExecutor() as pool:
        with seated(bot(tmp_path, "input()\n" + CHILD + HANG)) as player:
            waiting = pool.submit(player, START, LUCK, stop)
            assert soon(lambda: len(started(tmp_path)) == 2)
            assert len(running(tmp_path)) == 2
            if by_stop:
                stop.set()
                waiting.exception(10)
        with pytest.raises(BotError, match="was stopped"):
            waiting.result(10)
    assert soon(lambda: not running(tmp_path))


@needs_outside_bots
def test_the_manuals_bot_plays_a_game(tmp_path):
    (source,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    assert len(source.splitlines()) <= 15
    (tmp_path / "bot.py").write_text(source)
    name = f"exec:{shlex.join([sys.executable, str(tmp_path / 'bot.py')])}"
    with Session.new((name, "random"), 1) as session:
        while not session.state.result:
            session.play(session.think())
    assert verify_save(session.path).standing.result


def test_the_manuals_python_prints_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(re.findall(r"```pycon\n(.*?)```", MANUAL.read_text(), re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(source, {}, MANUAL.name, None, None)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert attempted and not failed
