"""What a match and a boarding job share on screen: playback, the log, the menu and the replay controls."""
