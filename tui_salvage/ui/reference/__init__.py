"""Things to look up: pages of help, and the components."""
