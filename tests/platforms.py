"""Marks for the tests that cannot apply on Windows."""

import sys

import pytest

WINDOWS = sys.platform == "win32"


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=reason)


needs_outside_bots = not_on_windows("Windows runs no outside bots")
