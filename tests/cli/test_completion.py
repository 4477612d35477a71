import os
import shlex
import subprocess
import sys

import pytest

from tests.platforms import not_on_windows
from tests.saves.samples import saved


@pytest.fixture
def tab(tmp_path, monkeypatch):
    """The words on offer at the end of a line, asked for as PowerShell's script does."""
    (tmp_path / "cards").mkdir()
    (tmp_path / "cards" / "mine.toml").touch()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))

    def press(line):
        request = {
            "_ARGCOMPLETE": "1",
            "_ARGCOMPLETE_SHELL": "powershell",
            "_ARGCOMPLETE_IFS": "\n",
            "_ARGCOMPLETE_STDOUT_FILENAME": str(tmp_path / "words"),
            "COMP_LINE": line,
            "COMP_POINT": str(len(line)),
        }
        subprocess.run(
            [sys.executable, "-m", "tui_salvage"], env=os.environ | request, check=True, timeout=60
        )
        return (tmp_path / "words").read_text("utf-8").splitlines()

    return press


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("salvage re", ["resume", "replay", "record", "review", "rescue"]),
        ("salvage play --tw", ["--two-players"]),
        ("salvage play --format s", ["sprint"]),
        ("salvage play --level ace:h", ["ace:hunter", "ace:hoarder"]),
        ("salvage arena ace ra", ["random"]),
        ("salvage play --seed ", []),
        ("salvage play --components ~/ca", [f"~/cards{os.sep}"]),
        ("salvage components ~/cards/", ["~/cards/mine.toml"]),
        ("salvage resume ", ["first", "second"]),
        ("salvage verify first s", ["second"]),
        ("salvage review ~/cards/m", ["~/cards/mine.toml"]),
    ],
)
def test_tab_offers_what_fits_there(tab, salvage_home, line, words):
    for name in ("second", "first"):
        saved(salvage_home, name=name)
    assert tab(line) == words


@not_on_windows("Windows has no bash")
def test_the_printed_script_makes_bash_complete(salvage, tmp_path, monkeypatch):
    command = tmp_path / "salvage"
    command.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m tui_salvage "$@"')
    command.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    press_tab = """
        [[ $(complete -p salvage) =~ -F\\ ([^ ]+) ]]
        COMP_LINE='salvage ver' COMP_POINT=11 ${BASH_REMATCH[1]} salvage
        echo $COMPREPLY
    """
    script = salvage("completion", "bash").out + press_tab
    assert subprocess.check_output(["bash", "-c", script], text=True, timeout=60).split() == ["verify"]


def test_an_ordinary_start_does_not_load_the_completer():
    start = "import sys, tui_salvage.cli as cli; cli.main(['saves']); sys.exit('argcomplete' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", start], timeout=60).returncode == 0
