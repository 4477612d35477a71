"""The command line: it parses the arguments, runs a command and turns an error into one line."""

import os
import sys
from collections.abc import Sequence

from tui_salvage.cli.commands import run_command
from tui_salvage.cli.errors import INTERRUPTED, complain, reporting_crashes
from tui_salvage.cli.parser import build_parser
from tui_salvage.cli.streams import ReaderLeftError, StreamError, guarded_streams
from tui_salvage.errors import SalvageError


def main(argv: Sequence[str] | None = None) -> int:
    status = 0
    with guarded_streams():
        try:
            try:
                status = _run(argv)
            finally:
                sys.stdout.flush()  # Also for `--help`, which leaves by SystemExit.
        except ReaderLeftError:
            pass
        except StreamError as error:
            complain(error)
            return 1
        except KeyboardInterrupt:
            return INTERRUPTED
    return status


def _run(argv: Sequence[str] | None) -> int:
    parser = build_parser()
    if "_ARGCOMPLETE" in os.environ:  # A shell sets it on Tab. No other start pays for the import.
        from tui_salvage.cli.completion import complete

        complete(parser)
    args = parser.parse_args(argv)
    try:
        with reporting_crashes():
            return run_command(args.command, args)
    except SalvageError as error:
        complain(error)
        return 1
