"""What a player can do between contracts. Each class says when it is allowed, its price and its effect."""
