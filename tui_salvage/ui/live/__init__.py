"""What all games share on screen: playback, the log, the menu and the replay controls."""
