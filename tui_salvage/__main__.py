"""`python -m tui_salvage`"""

import os
import sys

if __name__ == "__main__":
    # With -m, Python looks in the current folder first, where a stray math.py would replace the real one.
    if sys.path[0] == os.getcwd() != os.path.dirname(os.path.dirname(__file__)):  # noqa: PTH109, PTH120
        del sys.path[0]
    from tui_salvage.cli import main

    sys.exit(main())
