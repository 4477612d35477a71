"""Plays many seeded games on every core, and measures them."""
