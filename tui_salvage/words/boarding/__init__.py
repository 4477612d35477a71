"""A boarding job in plain words, for the screens and plain mode alike."""
