"""A program on a real pty, and the screen that a person would see. The benchmarks use it too."""

import os
import re
import select
import sys
import termios
from pathlib import Path
from time import monotonic

import pexpect
import pyte

SALVAGE = (str(Path(sys.executable).with_name("salvage")),)
SMALL, LARGE = (80, 24), (140, 45)
ENTER, BACKSPACE, CTRL_C = b"\r", b"\x7f", b"\x03"
UP, DOWN, F2 = b"\x1b[A", b"\x1b[B", b"\x1bOQ"
PATIENCE = 15

# pyte does not know the kitty keyboard protocol, and would print its requests.
_KITTY = re.compile(rb"\x1b\[[<>]\d*u")


def salvage_after(preamble):
    """The command for a `salvage` that runs some Python first."""
    return sys.executable, "-c", f"{preamble}\nfrom tui_salvage.cli import main\nraise SystemExit(main())"


class Terminal:
    def __init__(self, *command, size=SMALL, **variables):
        self.output = b""
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._drawn = 0
        inherited = {
            name: os.environ[name] for name in ("PATH", "PYTHONPATH", "SALVAGE_HOME") if name in os.environ
        }
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        self.process = pexpect.spawn(
            command[0], list(command[1:]), env=inherited | usual | variables, dimensions=size[::-1]
        )
        self.process.ptyproc.delayafterclose = 0.01

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.close(force=True)

    def press(self, keys):
        os.write(self.process.child_fd, keys)

    def resize(self, size):
        self.look()
        self.screen.resize(*size[::-1])
        self.screen.erase_in_display(2)
        self.process.setwinsize(*size[::-1])

    def read(self, timeout):
        """Whether any output came in that time."""
        if not select.select([self.process.child_fd], [], [], max(0, timeout))[0]:
            return False
        try:
            self.output += self.process.read_nonblocking(1 << 16, 0)
        except pexpect.EOF:
            return False
        return True

    def idle(self, seconds):
        end = monotonic() + seconds
        while monotonic() < end:
            self.read(end - monotonic())

    def look(self):
        while self.read(0):
            pass
        self._stream.feed(_KITTY.sub(b"", self.output[self._drawn :]))
        self._drawn = len(self.output)
        return "\n".join(self.screen.display)

    def until(self, condition):
        end = monotonic() + PATIENCE
        while not condition():
            assert monotonic() < end, f"still waiting, at this screen:\n{self.look()}"
            self.read(0.02)

    def sees(self, text):
        self.until(lambda: text in self.look())

    def exit_status(self):
        self.until(lambda: self.process.flag_eof)
        return self.process.wait()

    def hang_up(self):
        """Close the terminal's end, as a closed window or a dropped connection does."""
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), self.process.child_fd)

    @property
    def line_settings(self):
        return termios.tcgetattr(self.process.child_fd)

    @property
    def modes(self):
        """The DEC private modes that the program has touched, and whether each is on now."""
        changes = re.findall(rb"\x1b\[\?(\d+)([hl])", self.output)
        return {int(mode): change == b"h" for mode, change in changes}
