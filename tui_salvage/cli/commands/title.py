"""`salvage`"""

from argparse import Namespace

from tui_salvage.cli.screens import require_terminal, show


def run(args: Namespace) -> int:
    require_terminal("salvage play --plain")
    return show(args, None)
