"""Tunes the network by self-play: `python -m tui_salvage.ai.training --help`."""
