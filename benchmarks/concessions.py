"""Plays on after a rival's first offer to concede: how often it wins after all, and what accepting saves."""

from argparse import ArgumentParser
from itertools import count
from statistics import mean
from time import process_time
from typing import NamedTuple

from tui_salvage.ai.coach.judgements import HOPELESS, is_hopeless
from tui_salvage.ai.levels import BOTS, RIVALS, STYLES, player_for, styled
from tui_salvage.assets import CLASSIC, builtin_components
from tui_salvage.engine import Seat, decide, game_dice, players_luck, set_up
from tui_salvage.engine.board import SEATS


class Offer(NamedTuple):
    round: int
    decisions_left: int
    """The opponent's own."""
    rival_won: bool
    seconds: float


def play(seed: int, seat: Seat, opponent: str, rival: str, under: float, format: str) -> Offer | None:
    """One game to its end, with the opponent in this seat. None if the rival never offered."""
    state = set_up(builtin_components(format), game_dice(seed, 0)).state
    players = player_for(rival), player_for(opponent)
    offered, left, seconds, number = 0, 0, 0.0, 0
    while not state.result:
        number += 1
        if state.actor == seat and not offered:
            started = process_time()
            offered = state.round if is_hopeless(state, under) else 0
            seconds = process_time() - started
        left += bool(offered) and state.actor == seat
        action = players[state.actor == seat](state, players_luck(seed, number))
        state = decide(state, action, game_dice(seed, number)).state
    return Offer(offered, left, state.result.winner != seat, seconds) if offered else None


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--offers", type=int, default=300)
    parser.add_argument("--opponent", choices=BOTS, default="pilot", help="who stands in for the person")
    parser.add_argument("--rival", choices=RIVALS, help="by default, pilot in each style in turn")
    parser.add_argument("--under", type=float, default=HOPELESS, help="the chance under which it offers")
    parser.add_argument("--format", default=CLASSIC)
    arguments = parser.parse_args()
    rivals = [arguments.rival] if arguments.rival else [styled("pilot", style) for style in ("", *STYLES)]

    offers: list[Offer] = []
    for seed in count():
        rival = rivals[seed // 2 % len(rivals)]
        if offer := play(seed, SEATS[seed % 2], arguments.opponent, rival, arguments.under, arguments.format):
            offers.append(offer)
        if len(offers) == arguments.offers:
            break
    won = sum(offer.rival_won for offer in offers)
    print(f"The rival offered in {len(offers)} of {seed + 1} games against {arguments.opponent}.")
    print(f"It went on to win {won} of them, {won / len(offers):.1%}.")
    print(f"On average it offered in round {mean(offer.round for offer in offers):.1f},", end=" ")
    print(f"with {mean(offer.decisions_left for offer in offers):.1f} of its opponent's decisions left.")
    print(f"Deciding to offer took {1000 * mean(offer.seconds for offer in offers):.0f} ms on average.")


if __name__ == "__main__":
    main()
