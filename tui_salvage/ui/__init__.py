"""The Textual screens. They hold no rule."""
