"""Prints a saved game of any kind, as prose or as JSON lines."""

from tui_salvage.saves.games import Game


def print_game(name: str, game: Game, as_json: bool = False) -> None:
    if game.kind == "match":
        from tui_salvage.cli.reports.match_log import print_match

        print_match(name, game, as_json)
    elif game.kind == "job":
        from tui_salvage.cli.reports.boarding_log import print_boarding

        print_boarding(name, game, as_json)
    else:
        from tui_salvage.cli.reports.campaign_log import print_campaign

        print_campaign(name, game, as_json)
