"""How a player puts a decision together at the table."""
