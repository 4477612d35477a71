"""The coach on the screens: hints, the review, its lines and the puzzles."""
