"""The player's record of play. It is derived from the saves each time, and stored nowhere."""
