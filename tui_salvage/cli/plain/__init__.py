"""The three games in lines of text."""
