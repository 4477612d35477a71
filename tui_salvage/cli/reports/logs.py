"""Prints a saved game of any kind, as prose or as JSON lines. A kind's words load only when it is printed."""

import json
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from msgspec import to_builtins

from tui_salvage.core.step import StateT, StepOf
from tui_salvage.engine import decisions, legal_actions
from tui_salvage.engine.board import SEATS
from tui_salvage.engine.position import to_position
from tui_salvage.saves.games import Game
from tui_salvage.words.match.names import Cast, player_name
from tui_salvage.words.match.prose import tell_game
from tui_salvage.words.names import Line

if TYPE_CHECKING:
    from tui_salvage.boarding.state import State as Job
    from tui_salvage.campaign.state import State as Campaign


def print_prose(name: str, game: Game) -> None:
    lines: Iterable[Line]
    if game.kind == "match":
        cast = Cast.of(game.header.players)
        roles = [Line(f"{cast.names[seat]} is the {role}.") for seat in SEATS if (role := cast.role(seat))]
        title = " v ".join(Cast.of(game.header.players, player_name).names)
        lines, is_over = [*roles, *tell_game(game.steps, cast)], game.standing.result is not None
    elif game.kind == "job":
        from tui_salvage.words.boarding.prose import tell_job

        title = f"boarding job ({game.standing.objective})"
        lines, is_over = tell_job(game.steps), game.steps[-1].state.is_over
    else:
        from tui_salvage.words.campaign.prose import tell_campaign

        title, lines, is_over = "campaign", tell_campaign(game.steps), game.steps[-1].state.ending is not None
    print(f"{name}: {title}, seed {game.header.seed}")
    for line in lines:
        print(line.text if line.weight == "heading" else f"  {line.text}")
    if not is_over:
        print("The game is unfinished.")


def print_json(game: Game) -> None:
    """Print a line for each decision, and one for where the game stands."""
    if game.kind == "job":
        _print_steps(game.steps, _job_position)
    elif game.kind == "campaign":
        _print_steps(game.steps, _campaign_position)
    else:
        for state, action, _ in decisions(game.steps):
            legal = [str(each) for each in legal_actions(state)]
            print(json.dumps({"position": to_position(state), "legal": legal, "action": str(action)}))
        print(json.dumps({"position": to_position(game.steps[-1].state)}))


def _print_steps(steps: Sequence[StepOf[Any, Any, StateT]], position: Callable[[StateT], object]) -> None:
    for before, step in pairwise(steps):
        events = to_builtins(step.events)
        print(json.dumps({"position": position(before.state), "action": str(step.action), "events": events}))
    print(json.dumps({"position": position(steps[-1].state)}))


def _job_position(state: "Job") -> dict[str, object]:
    from tui_salvage.boarding.wreck import cell_name

    figures = {
        figure.id: {
            "role": figure.sheet.role,
            "at": cell_name(figure.at) if figure.is_aboard else None,
            "hp": figure.sheet.hp,
            "fate": figure.fate,
            "exit": figure.exit,
        }
        for figure in state.figures.values()
    }
    return {
        "round": state.round,
        "objective": state.contract.objective,
        "ready": [member.id for member in state.ready],
        "figures": figures,
        "success": state.success,
    }


def _campaign_position(state: "Campaign") -> dict[str, object]:
    return {
        "hour": state.hour,
        "phase": state.phase,
        "contracts": state.turnaround,
        "wallet": state.wallet,
        "debts": [berth.sheet.debt for berth in state.berths.values()],
        "cores": len(state.cores),
        "stores": state.stores,
        "mecha": to_builtins(state.mecha),
        "ending": state.ending,
    }
