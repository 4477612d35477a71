"""`salvage completion`"""

from argparse import Namespace

from argcomplete import shellcode


def run(args: Namespace) -> int:
    print(shellcode(["salvage"], shell=args.shell))
    return 0
