"""Another program as a player, over the bot protocol: see docs/bots.md."""

import os
import selectors
import shlex
import signal
import sys
from contextlib import ExitStack, suppress
from io import FileIO
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from threading import Event, Lock
from time import monotonic
from typing import Self, cast

import msgspec

from tui_salvage.ai import users_environment
from tui_salvage.engine import Action, Chance, NotationError, State, legal_actions, parse_action
from tui_salvage.engine.position import to_position
from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable

TIME_LIMIT = 30.0  # Seconds for each decision.
LONGEST_ANSWER = 4096  # Bytes.
GRACE = 0.5  # Seconds in which a bot may exit by itself.
_POLL = 0.05
_CHUNK = 1 << 16

# Leads the bot's process group and kills it when its own input ends, which it does however the game dies.
_WARDEN = "import os, signal; os.read(0, 1); os.killpg(0, signal.SIGKILL)"


class BotError(SalvageError):
    """An outside bot gave no legal action."""


class _Fault(Exception):
    """The cause of a BotError."""


class OutsideBot:
    """Another program as a Player, within a `with` block. After a BotError, it is started afresh."""

    def __init__(self, command: str) -> None:
        self.command = command
        self._process: _Process | None = None
        self._closed = Event()
        # The screens wait for an answer in one thread, and leave the game in another.
        self._in_use = Lock()

    def __enter__(self) -> Self:
        self._process = self._start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._closed.set()
        with self._in_use:
            self._end(GRACE)

    def __call__(self, state: State, chance: Chance, stop: Event | None = None) -> Action:
        legal = legal_actions(state)
        request = msgspec.json.encode(
            {"position": to_position(state), "legal": list(map(str, legal)), "components": state.components}
        )
        with self._in_use:
            if self._closed.is_set():
                raise self._error("was stopped")
            process = self._process = self._process or self._start()
            try:
                answer = process.ask(request, (self._closed, stop) if stop else (self._closed,))
                with suppress(NotationError):
                    if (action := parse_action(answer)) in legal:
                        return action
                choices = _clipped(", ".join(map(str, legal)), 80)
                raise _Fault(f"answered {_clipped(answer, 60)!r}, which is not one of: {choices}")
            except BaseException as error:
                # Its late answer must not pass for that of the next decision.
                self._end(0)
                if isinstance(error, _Fault):
                    raise self._error(str(error), process.last_words) from None
                raise

    def _start(self) -> "_Process":
        if sys.platform == "win32":
            raise self._error("cannot start: outside bots need a POSIX system, such as Linux or macOS")
        try:
            return _Process(split_command(self.command))
        except OSError as error:
            script = split_command(self.command)[0]
            advice = f"; to run that file, try exec:python3 {script} or exec:./{script}"
            advice *= isinstance(error, FileNotFoundError) and Path(script).is_file()
            raise self._error(f"cannot start: {error.strerror}{advice}") from error
        except ValueError as error:
            raise self._error(f"cannot start: {error}") from error

    def _end(self, grace: float) -> None:
        process, self._process = self._process, None
        if process:
            process.end(grace)

    def _error(self, cause: str, last_words: str = "") -> BotError:
        said = f"; its standard error ends: {_clipped(last_words, 200)}" if last_words else ""
        return BotError(printable(f"exec:{_clipped(self.command, 200)}: {cause}{said}"))


def split_command(command: str) -> list[str]:
    """The program and its arguments. Raises ValueError."""
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise ValueError(f"the command has {str(error).lower()}") from None
    if not words:
        raise ValueError("the command is empty")
    return words


class _Process:
    """One run of a bot's program. No read or write blocks, whatever the program does."""

    def __init__(self, words: list[str]) -> None:
        self._errors = b""
        self._has_answered = False
        with ExitStack() as stack:
            watch = [sys.executable, "-I", "-S", "-c", _WARDEN]
            warden = stack.enter_context(
                Popen(watch, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0)
            )
            self._bot = stack.enter_context(
                Popen(
                    words,
                    bufsize=0,
                    stdin=PIPE,
                    stdout=PIPE,
                    stderr=PIPE,
                    env=users_environment(),
                    process_group=warden.pid,
                )
            )
            stack.callback(self._bot.kill)  # It may have left the group.
            stack.callback(_kill_group, warden.pid)
            pipes = cast(list[FileIO], [self._bot.stdin, self._bot.stdout, self._bot.stderr])
            self._stdin, self._stdout, self._stderr = pipes
            if sys.platform != "win32":
                for pipe in pipes:
                    os.set_blocking(pipe.fileno(), False)
            self._selector = stack.enter_context(selectors.DefaultSelector())
            self._selector.register(self._stdout, selectors.EVENT_READ)
            self._selector.register(self._stderr, selectors.EVENT_READ)
            self._clean_up = stack.pop_all()

    @property
    def last_words(self) -> str:
        return self._errors.decode(errors="replace").strip().rpartition("\n")[2].strip()

    def ask(self, request: bytes, stops: tuple[Event, ...]) -> str:
        """Send a line and return the next line of output. Raises _Fault."""
        if self._has_answered and (extra := self._stdout.read(LONGEST_ANSWER)):
            raise _Fault(f"wrote more than one line for a decision: {_clipped(_text(extra), 60)!r}")
        unsent, answer = request + b"\n", b""
        deadline = monotonic() + TIME_LIMIT
        while not any(stop.is_set() for stop in stops):
            unsent = self._send(unsent)
            # Its children may hold the pipes open after it has gone.
            has_exited = self._bot.poll() is not None
            self._selector.select(0 if has_exited else _POLL)
            self._hear_errors()
            # A byte at a time, to leave any further line in the pipe.
            while byte := self._stdout.read(1):
                if byte == b"\n":
                    if unsent:
                        raise _Fault("answered without reading its input")
                    self._has_answered = True
                    return _text(answer)
                answer += byte
                if len(answer) > LONGEST_ANSWER:
                    raise _Fault(f"wrote a line of over {LONGEST_ANSWER:,} bytes")
            if byte == b"" or has_exited:
                raise _Fault(f"{self._fate()} before it answered")
            if monotonic() > deadline:
                advice = "does it read its input, and flush a whole line?"
                raise _Fault(f"gave no answer in {TIME_LIMIT:g} seconds ({advice})")
        raise _Fault("was stopped")

    def _send(self, data: bytes) -> bytes:
        """Write what the pipe takes, and return the rest."""
        try:
            return data[self._stdin.write(data) or 0 :]
        except BrokenPipeError:
            return b""  # What it does next names the cause better.

    def _hear_errors(self) -> None:
        if self._stderr.closed:
            return
        if heard := self._stderr.read(_CHUNK):
            self._errors = (self._errors + heard)[-_CHUNK:]
        elif heard is not None:
            self._selector.unregister(self._stderr)
            self._stderr.close()

    def _fate(self) -> str:
        try:
            status = self._bot.wait(GRACE)
        except TimeoutExpired:
            return "closed its output"
        finally:
            self._hear_errors()
        return f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"

    def end(self, grace: float) -> None:
        with self._clean_up, suppress(TimeoutExpired):
            self._stdin.close()
            self._bot.wait(grace)


def _kill_group(leader: int) -> None:
    if sys.platform != "win32":
        # macOS refuses to signal a group in which all have exited.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _text(output: bytes) -> str:
    return output.decode(errors="replace").strip()


def _clipped(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."
