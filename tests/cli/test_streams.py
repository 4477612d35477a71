"""Commands whose standard streams are closed, full or unreadable."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.commands.test_bot import request
from tests.platforms import not_on_windows
from tests.tables import table
from tests.ui.driver import saved_game
from tui_salvage.cli import main, streams
from tui_salvage.saves.folder import list_saves

FULL = "salvage: cannot write to standard output: No space left on device\n"
needs_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
needs_sh = not_on_windows("Windows has no sh to close a stream with")


def shell(command, typed=""):
    """The exit status, output and errors of `salvage COMMAND`, with its redirections."""
    words = ["sh", "-c", f'exec "$0" -m tui_salvage {command}', sys.executable]
    run = subprocess.run(words, input=typed, capture_output=True, text=True, timeout=60)
    return run.returncode, run.stdout, run.stderr


@needs_full_device
@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "saves",
        "replay --json {save} {save}",
        "play --plain",
        "bot random",
        "arena random random --games 2 --jobs 2",
    ],
)
def test_full_output_gets_one_line(command):
    typed = request(table()).decode()
    assert shell(f"{command.format(save=saved_game())} >/dev/full", typed) == (1, "", FULL)


@pytest.mark.parametrize("command", ["--version", "saves", "arena random random --games 2 --jobs 2"])
@needs_sh
def test_closed_output_gets_one_line(command):
    assert shell(f"{command} >&-") == (1, "", "salvage: cannot write to standard output: it is closed\n")


@pytest.mark.parametrize("command", ["play --plain", "bot random"])
@needs_sh
def test_closed_input_gets_one_line_and_starts_no_game(command):
    assert shell(f"{command} <&-") == (1, "", "salvage: cannot read standard input: it is closed\n")
    assert not list_saves()


@pytest.mark.parametrize("command", ["play --plain", "bot random"])
@needs_sh
def test_unreadable_input_gets_one_line(command):
    status, _, err = shell(f"{command} 0>/dev/null")
    assert (status, err) == (1, "salvage: cannot read standard input: Bad file descriptor\n")


@pytest.mark.parametrize("errors", ["2>&-", pytest.param("2>/dev/full", marks=needs_full_device)])
@pytest.mark.parametrize(("command", "status"), [("verify nothing", 1), ("fly", 2)])
@needs_sh
def test_lost_errors_keep_the_status_and_stay_out_of_the_output(errors, command, status):
    assert shell(f"{command} {errors}") == (status, "", "")


@needs_sh
def test_a_command_runs_without_the_streams_that_it_does_not_need():
    status, out, _ = shell("arena random random --games 2 --jobs 2 --json <&- 2>&-")
    assert (status, '"games":2' in out) == (0, True)


@pytest.mark.parametrize(("command", "status"), [("replay --json {save}", 0), ("verify {save} nothing", 1)])
def test_a_reader_that_leaves_is_no_failure_and_hides_none(command, status, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe()
    os.close(reader)
    words = [sys.executable, "-m", "tui_salvage", *command.format(save=saved_game().stem).split()]
    with os.fdopen(writer, "w") as pipe:
        run = subprocess.run(words, stdout=pipe, stderr=subprocess.PIPE, timeout=60)
    assert (run.returncode, len(run.stderr.splitlines())) == (status, status)


class ClosedWindowsPipe(io.StringIO):
    def write(self, text):
        raise OSError(errno.EINVAL, "Invalid argument")


@pytest.mark.parametrize(("windows", "status"), [(True, 0), (False, 1)])
def test_only_windows_reports_a_closed_pipe_as_an_invalid_argument(monkeypatch, windows, status):
    monkeypatch.setattr(streams, "WINDOWS", windows)
    monkeypatch.setattr(sys, "stdout", ClosedWindowsPipe())
    assert main(["saves"]) == status


def test_redirected_output_is_utf8_on_windows(monkeypatch, tmp_path):
    monkeypatch.setenv("SALVAGE_HOME", str(tmp_path / "残骸"))
    monkeypatch.setattr(streams, "WINDOWS", True)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    assert main(["saves"]) == 0
    assert "残骸" in sys.stdout.buffer.getvalue().decode()


@pytest.mark.parametrize(("windows", "redirected"), [(True, "stdout"), (False, "stderr")])
def test_the_screens_need_the_stream_that_textual_draws_on(monkeypatch, windows, redirected):
    monkeypatch.setattr(streams, "WINDOWS", windows)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("tui_salvage.cli.commands.games.show", lambda args, opening: 0)
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.StringIO())
        getattr(sys, name).isatty = lambda: True
    assert main([]) == 0
    monkeypatch.setattr(sys, redirected, io.StringIO())
    assert main([]) == 1
