"""What the player is offered, which the screens and plain mode both present."""
