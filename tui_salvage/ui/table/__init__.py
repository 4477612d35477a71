"""The game table: board, dashboards, dice and log, as a game and a replay both show them."""
