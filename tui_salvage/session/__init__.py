"""A game in play: its rules, its players and its save. The screens and plain mode both drive these."""

from tui_salvage.session.match import Session

__all__ = ["Session"]
