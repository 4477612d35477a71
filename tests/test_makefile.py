"""`make play` on a new machine, with a stand-in for pip so that nothing is downloaded."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.platforms import not_on_windows

pytestmark = not_on_windows("the Makefile is for POSIX systems")

PYTHON = f"""#!/bin/sh
[ "$2" = venv ] && set -- "$@" --without-pip
exec '{sys.executable}' "$@"
"""
WORKING_PIP = """
from pathlib import Path
game = Path(".venv/bin/salvage")
game.write_text("#!/bin/sh\\necho playing")
game.chmod(0o755)
"""
FAILING_PIP = "open('.venv/debris', 'w'); raise SystemExit(1)"
INTERRUPTED_PIP = "import os, signal; open('.venv/debris', 'w'); os.killpg(0, signal.SIGKILL)"


@pytest.fixture
def make_play(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "Makefile", tmp_path)
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / "python").write_text(PYTHON)
    (tmp_path / "python").chmod(0o755)

    def run(pip=WORKING_PIP, version=None):
        (tmp_path / "pip.py").write_text(pip)
        (tmp_path / "sitecustomize.py").write_text(
            f"import sys; sys.version_info = {version}" * bool(version)
        )
        return subprocess.run(
            ["make", "play", "PYTHON=./python"],
            cwd=tmp_path,
            env={"PATH": os.environ["PATH"], "PYTHONPATH": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"},
            capture_output=True,
            text=True,
            start_new_session=True,
            timeout=60,
        )

    return run


@pytest.mark.parametrize("minor", [9, 10])
def test_an_old_python_is_named_and_a_newer_one_then_works(make_play, minor):
    refused = make_play(version=(3, minor, 0))
    assert refused.returncode
    assert f"needs Python 3.11 or later, but ./python is 3.{minor}." in refused.stderr
    assert make_play().stdout.endswith("playing\n")


@pytest.mark.parametrize("pip", [FAILING_PIP, INTERRUPTED_PIP], ids=["failed", "interrupted"])
def test_an_unfinished_set_up_is_begun_afresh(make_play, tmp_path, pip):
    assert make_play(pip).returncode
    assert (tmp_path / ".venv/debris").exists()
    assert make_play().stdout.endswith("playing\n")
    assert not (tmp_path / ".venv/debris").exists()


def test_a_finished_set_up_is_not_repeated(make_play):
    make_play()
    assert make_play(FAILING_PIP).stdout == "playing\n"


def test_a_failed_update_keeps_what_was_installed(make_play, tmp_path):
    make_play()
    os.utime(tmp_path / ".venv/.play", (1, 1))
    assert make_play(FAILING_PIP).returncode
    assert (tmp_path / ".venv/bin/salvage").exists()


def test_an_environment_whose_python_was_removed_is_made_again(make_play, tmp_path):
    make_play()
    python = tmp_path / ".venv/bin/python"
    python.unlink()
    python.symlink_to(tmp_path / "uninstalled")
    assert make_play().stdout.endswith("playing\n")
    assert python.exists()
