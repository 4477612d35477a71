import sys

from tui_salvage.cli import main

if __name__ == "__main__":
    sys.exit(main())
