"""The computer players and the coach."""

import os

# The network's matrices are too small to gain from threads, which would only fight the screen for a core.
_THREAD_LIMITS = {"OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "MKL_NUM_THREADS"} - set(os.environ)
os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))


def users_environment() -> dict[str, str]:
    """The environment for a child process: the user's own, without the limits on threads set here."""
    return {name: value for name, value in os.environ.items() if name not in _THREAD_LIMITS}
