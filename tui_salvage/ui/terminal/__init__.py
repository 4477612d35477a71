"""Fits the app to a real terminal: its keyboards, its habits and its fonts."""
