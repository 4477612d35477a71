"""The save of a match."""

from tui_salvage.saves.match.game import Match, read_match, verify_match, write_match

__all__ = ["Match", "read_match", "verify_match", "write_match"]
