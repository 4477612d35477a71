"""What the player can decide. Each order says when it is allowed, what it rolls and what it does."""
