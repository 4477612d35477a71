"""CPU time of a decision: for each level in whole games, and on the heaviest components that are allowed."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from statistics import mean
from time import process_time

from msgspec.structs import replace

from tui_salvage.ai.arena.games import game_seed, play_game
from tui_salvage.ai.coach.analysis import Analysis
from tui_salvage.ai.coach.ranking import rank
from tui_salvage.ai.levels import LEVELS, player_for
from tui_salvage.ai.workers import WorkerPool
from tui_salvage.assets import CLASSIC, FORMATS, builtin_components
from tui_salvage.engine import Move, Seeded, State, decide, legal_actions, set_up
from tui_salvage.engine.board import FIELD
from tui_salvage.engine.components import MOST_CARDS, MOST_SLOTS, STOCK, Chassis, Mob, Mod, Refit
from tui_salvage.engine.effects import Effect
from tui_salvage.engine.pieces import DICE
from tui_salvage.engine.state import Contents
from tui_salvage.words.match.coaching import EXPLAINED, hint_reason
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.previews import preview

TASKS = ("previews", *LEVELS, "hint")


def hint(state: State) -> list[list[str]]:
    analysis, cast = Analysis(state, rank(state)), Cast(("West", "East"))
    return [hint_reason(analysis, verdict.action, cast) for verdict in analysis.ranking[:EXPLAINED]]


def task(name: str) -> Callable[[State], object]:
    if name == "previews":
        return lambda state: [preview(state, action) for action in legal_actions(state)]
    if name == "hint":
        return hint
    player = player_for(name)
    return lambda state: player(state, Seeded("benchmark"))


def heavy_tables() -> Iterator[State]:
    """A move, a fight and an install, with every die, 100 HP, eight mods of many tricks, and huge mobs."""
    tricks = (Effect(when="throw", reroll_lowest=True), Effect(when="throw", for_each="loaded_die", add=1))
    mod = Mod(power=20, hp=10, extra_die=4, reroll_up_to=3, keep_die=True, effects=tricks)
    box = replace(
        builtin_components(),
        start=Chassis(hp=20),
        mod_slots=MOST_SLOTS,
        mods={f"mod-{number}": replace(mod, points=number % 20) for number in range(MOST_CARDS)},
        mobs={f"mob-{number}": Mob(rank="strong", threat=99 - number % 12) for number in range(MOST_CARDS)},
    )
    state = set_up(box, Seeded("benchmark"), (Refit(mods=tuple(box.mods)[:MOST_SLOTS]), STOCK)).state
    west, east = state.mechs
    state = replace(
        state,
        mechs=(replace(west, dice=DICE), replace(east, dice=())),
        nodes={node: Contents(f"mob-{number}") for number, node in enumerate(FIELD)},
        piles=tuple(box.mobs)[len(FIELD) :],
        supply=(),
    )
    yield state
    yield decide(state, Move("Y1"), Seeded("benchmark")).state
    yield replace(state, phase="install", offer=state.unseen[:2], unseen=state.unseen[2:])


def seconds(name: str, states: list[State]) -> list[float]:
    run, taken = task(name), []
    for state in states:
        start = process_time()
        run(state)
        taken.append(process_time() - start)
    return taken


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--format", choices=FORMATS, default=CLASSIC)
    args = parser.parse_args()
    box = builtin_components(args.format)
    games = [play_game(box, ("pilot", "veteran"), game_seed(1, index)) for index in range(args.games)]
    usual = [step.state for steps in games for step in steps[:-1]]
    print(f"{len(usual)} positions. Each row: mean and slowest in ms, then the slowest on the heavy box.")
    for name in TASKS:
        # A process each, so that none finds the odds already worked out.
        with closing(WorkerPool(partial(seconds, name), 1)) as pool:
            heavy = pool.submit(list(heavy_tables())).result()
            times = pool.submit(usual).result()
        print(f"{name:10}{1000 * mean(times):8.1f}{1000 * max(times):8.0f}{1000 * max(heavy):8.0f}")


if __name__ == "__main__":
    main()
