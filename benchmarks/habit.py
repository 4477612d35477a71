"""How often Enter alone beats pilot, and how many commits a whole game asks of a person, on fair deals."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from statistics import mean

from tui_salvage.ai.coach.judgements import fair_seed
from tui_salvage.ai.levels import player_for
from tui_salvage.assets import builtin_components
from tui_salvage.choices.match.busywork import unasked
from tui_salvage.choices.match.habit import habit
from tui_salvage.engine import Action, Chance, Seat, State, decide, game_dice, players_luck, set_up
from tui_salvage.engine.board import SEATS

PILOT = player_for("pilot")


def play(seed: int, seat: Seat, person: Callable[[State, Chance], Action]) -> tuple[State, Counter[str]]:
    """A game against pilot as the screens would run it: its end, and the person's commits by phase."""
    step = set_up(builtin_components(), game_dice(seed, 0))
    commits: Counter[str] = Counter()
    number = 0
    while not (state := step.state).result:
        number += 1
        if state.actor != seat:
            action = PILOT(state, players_luck(seed, number))
        elif foregone := unasked(step):
            action = foregone
        else:
            action = person(state, players_luck(seed, number))
            commits[state.phase] += 1
        step = decide(state, action, game_dice(seed, number))
    return state, commits


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200, help="each is played from both seats")
    seeds = [fair_seed(builtin_components(), f"habit/{index}") for index in range(parser.parse_args().deals)]
    games = [(seed, seat) for seed in seeds for seat in SEATS]

    ends = [(seat, play(seed, seat, lambda state, _: habit(state))[0].result) for seed, seat in games]
    won = mean(result is not None and result.winner == seat for seat, result in ends)
    print(f"Enter alone won {won:.1%} of {len(games)} games against pilot.")

    played = [play(seed, seat, PILOT) for seed, seat in games]
    whole = [commits for end, commits in played if end.round == end.components.rounds]
    if whole:
        totals = [commits.total() for commits in whole]
        print(
            f"Commits in {len(whole)} games to the last round: mean {mean(totals):.1f}, most {max(totals)}."
        )
        for phase, count in sum(whole, Counter[str]()).most_common():
            print(f"{phase:>10}{count / len(whole):6.1f}")


if __name__ == "__main__":
    main()
