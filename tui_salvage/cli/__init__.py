"""The command line. Each command's module loads only when it is run, so that the game starts quickly."""

import sys
from collections.abc import Sequence
from importlib import import_module

from tui_salvage.cli.parser import build_parser
from tui_salvage.cli.streams import ReaderLeftError, StreamError, guarded_streams
from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable
from tui_salvage.saves.errors import SaveError

INTERRUPTED = 130


def complain(error: SalvageError | StreamError) -> None:
    rescuable = isinstance(error, SaveError) and error.is_rescuable
    advice = "; `salvage rescue` copies the intact part" if rescuable else ""
    print(f"salvage: {printable(error)}{advice}", file=sys.stderr)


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
    args = build_parser().parse_args(argv)
    try:
        status: int = import_module(f"tui_salvage.cli.{args.module}").run(args)
    except SalvageError as error:
        complain(error)
        return 1
    return status
