"""What the commands print: logs of games, and figures from many games."""
