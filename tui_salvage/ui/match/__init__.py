"""Playing and replaying a match."""
