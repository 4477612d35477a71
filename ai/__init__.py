"""The computer players and the coach."""

import os

# The network's matrices are too small to gain from threads, which would only fight the screen for a core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
