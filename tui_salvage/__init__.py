"""SALVAGE, the two-mecha board game, in your terminal."""

__version__ = "0.10.0"
