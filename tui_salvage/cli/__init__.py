"""The command line. Each command's module loads only when it is run, so that the game starts quickly."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from tui_salvage.cli.parser import build_parser
from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable
from tui_salvage.saves.errors import SaveError

INTERRUPTED = 130


def complain(error: SalvageError) -> None:
    rescuable = isinstance(error, SaveError) and error.is_rescuable
    advice = "; `salvage rescue` copies the intact part" if rescuable else ""
    print(f"salvage: {printable(error)}{advice}", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    args = build_parser().parse_args(argv)
    try:
        status: int = import_module(f"tui_salvage.cli.{args.module}").run(args)
        sys.stdout.flush()
    except SalvageError as error:
        complain(error)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Keep the exit from flushing into the pipe again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
