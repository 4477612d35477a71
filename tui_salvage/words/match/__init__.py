"""A match in words: its log, previews, cards and coaching."""
