"""Mines puzzles from self-play: python -m tools.mine_puzzles assets/puzzles.jsonl

A position is kept if the coach and rollouts both put one action well ahead of every other, and either the
cursor's habit or `pilot` often chooses another. Puzzles in the file stay there while the coach agrees.
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tools.rollouts import Rollouts
from tui_salvage.ai.arena.games import game_seed, play_game
from tui_salvage.ai.coach.analysis import analyse
from tui_salvage.ai.coach.contrast import theme_of
from tui_salvage.ai.coach.grades import THEMES
from tui_salvage.ai.coach.ranking import rank
from tui_salvage.ai.levels import STYLES, player_for, styled
from tui_salvage.ai.rival import habitual
from tui_salvage.ai.workers import parallel_map
from tui_salvage.assets import CLASSIC, FORMATS, builtin_components
from tui_salvage.choices.match.busywork import foregone
from tui_salvage.choices.match.habit import habit
from tui_salvage.engine import Action, Seeded, State, legal_actions, other, parse_action
from tui_salvage.engine.board import HALVES, SITES
from tui_salvage.engine.foresight import wins_in_reach
from tui_salvage.puzzles import DIFFICULTIES, Difficulty, Puzzle
from tui_salvage.words.match.names import puzzle_cast
from tui_salvage.words.match.previews import preview
from tui_salvage.words.match.reasons import NO_CAUSE, reason

LEAD = 0.10
"""How far ahead rollouts must put the best action, after taking off one standard error."""
COACHS_LEAD, SHALLOW_LEAD = 0.11, 0.07
MOST_ACTIONS = 6
PLAYERS = (
    ("pilot", "pilot"),
    ("pilot:raider", "pilot"),
    ("pilot", "pilot:hunter"),
    ("rookie", "pilot:hoarder"),
)
RAIDERS = ("pilot:raider", "pilot:raider")
_SOLVERS = ("rookie", "pilot", *(styled("pilot", style) for style in STYLES))
_QUICK_WORK, _CLOSER_WORK = 60, 400


def candidates(looks_likely: Callable[[State], bool], format: str, seed: int, index: int) -> list[Puzzle]:
    """From one game, by the coach's word alone."""
    players = RAIDERS if looks_likely is looks_like_a_raid else PLAYERS[index % len(PLAYERS)]
    steps = play_game(builtin_components(format), players, game_seed(seed, index))
    found = filter(
        None,
        (_as_puzzle(step.state) for step in steps[:-1] if _is_open(step.state) and looks_likely(step.state)),
    )
    # Positions from one game tend to ask the same question twice.
    return list({puzzle.theme: puzzle for puzzle in found}.values())


def _is_open(state: State) -> bool:
    if foregone(state) or len(legal_actions(state)) > MOST_ACTIONS:
        return False
    return not (state.phase == "move" and wins_in_reach(state, state.actor))


def looks_sharp(state: State) -> bool:
    best, second, *_ = quick = rank(state, budget=_QUICK_WORK)
    return best.odds - quick[-1].odds >= LEAD and (
        best.odds - second.odds >= SHALLOW_LEAD or best.action != rank(state, budget=0)[0].action
    )


def looks_deceptive(state: State) -> bool:
    """Whether a search finds a lead that one ply does not. Such puzzles are rare, and seldom easy."""
    best, second, *_ = rank(state, budget=_CLOSER_WORK)
    shallow = {verdict.action: verdict.odds for verdict in rank(state, budget=0)}
    shallow_lead = shallow.pop(best.action) - max(shallow.values())
    return best.odds - second.odds >= SHALLOW_LEAD > 2 * shallow_lead


def looks_like_a_raid(state: State) -> bool:
    """Whether a sharp position's best action makes for the rival's base, from a site or beyond."""
    towards = habitual("raid", state) if state.mover.at in (*SITES, *HALVES[other(state.turn)]) else []
    return bool(towards) and rank(state, budget=0)[0].action in towards and looks_sharp(state)


LOOKS = {"sharp": looks_sharp, "deceptive": looks_deceptive, "raids": looks_like_a_raid}


def _as_puzzle(state: State) -> Puzzle | None:
    analysis = analyse(state)
    best, second = (verdict.action for verdict in analysis.ranking[:2])
    if analysis.cost(second) < COACHS_LEAD or not (difficulty := _difficulty(state, best)):
        return None
    # The screen's own warnings would give the answer away.
    if state.phase == "move" and all(preview(state, worse.action).warning for worse in analysis.ranking[1:]):
        return None
    contrast = analysis.between(best, second)
    reasons = (reason(analysis.between(best, worse.action), puzzle_cast(0)) for worse in analysis.ranking[1:])
    has_reasons = not any(NO_CAUSE in told.lower() for sentences in reasons for told in sentences)
    return Puzzle.of(state, best, theme_of(contrast), difficulty=difficulty) if has_reasons else None


def _difficulty(state: State, best: Action) -> Difficulty | None:
    """Easy if only habit misses it, medium if some one-ply rivals do, and hard if nearly all do."""
    misses = sum(player_for(name)(state, Seeded(name)) != best for name in _SOLVERS)
    if misses:
        return "hard" if misses >= len(_SOLVERS) - 1 else "medium"
    return "easy" if habit(state) != best else None


def rechecked(puzzle: Puzzle) -> Puzzle | None:
    """The puzzle as today's coach and `pilot` see it, if it still is one with the same answer."""
    fresh = _as_puzzle(puzzle.state())
    return replace(fresh, lead=puzzle.lead) if fresh and fresh.best == puzzle.best else None


def confirmed(puzzle: Puzzle) -> Puzzle | None:
    """The puzzle with its lead, if rollouts bear it out."""
    state, best = puzzle.state(), parse_action(puzzle.best)
    rollouts, leads = Rollouts(state), []
    for worse in (verdict.action for verdict in rank(state) if verdict.action != best):
        lead = rollouts.lead(best, worse, LEAD)
        if lead.mean - lead.error < LEAD:
            return None
        leads.append(lead.mean)
    return replace(puzzle, lead=round(min(leads), 3))


def varied(found: list[Puzzle], kept: list[Puzzle], most_alike: int) -> Iterator[Puzzle]:
    """Those that are new, up to so many of one theme and difficulty."""
    seen = Counter((puzzle.theme, puzzle.difficulty) for puzzle in kept)
    keys = {puzzle.key for puzzle in kept}
    for puzzle in found:
        if puzzle.key not in keys and seen[puzzle.theme, puzzle.difficulty] < most_alike:
            seen[puzzle.theme, puzzle.difficulty] += 1
            yield puzzle


def in_course_order(puzzles: list[Puzzle]) -> list[Puzzle]:
    """Easy to hard. Within a difficulty the themes take turns, and a bigger lead comes sooner."""
    seen: Counter[object] = Counter()
    places = []
    for puzzle in sorted(puzzles, key=lambda puzzle: -puzzle.lead):
        seen[puzzle.theme, puzzle.difficulty] += 1
        turn = seen[puzzle.theme, puzzle.difficulty]
        places.append(((DIFFICULTIES.index(puzzle.difficulty), turn, THEMES.index(puzzle.theme)), puzzle))
    return [puzzle for _, puzzle in sorted(places, key=lambda place: place[0])]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--most-alike", type=int, default=6, metavar="N", help="of one theme and difficulty")
    parser.add_argument("--format", choices=FORMATS, default=CLASSIC)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--look", choices=LOOKS, default="sharp", help="which positions to try")
    args = parser.parse_args()
    kept = msgspec.json.Decoder(Puzzle).decode_lines(args.out.read_bytes()) if args.out.exists() else []
    looks_likely = LOOKS[args.look]
    kept = list(filter(None, parallel_map(rechecked, kept)))
    games = parallel_map(partial(candidates, looks_likely, args.format, args.seed), range(args.games))
    found = list(varied([puzzle for game in games for puzzle in game], kept, args.most_alike))
    new = list(filter(None, parallel_map(confirmed, found)))
    puzzles = in_course_order(kept + new)
    args.out.write_bytes(msgspec.json.Encoder().encode_lines(puzzles))
    print(f"{len(new)} of {len(found)} candidates were confirmed. There are now {len(puzzles)} puzzles.")
    for theme in THEMES:
        counts = Counter(puzzle.difficulty for puzzle in puzzles if puzzle.theme == theme)
        print(f"{theme:20}", *(f"{counts[difficulty]:3} {difficulty}" for difficulty in DIFFICULTIES))


if __name__ == "__main__":
    main()
