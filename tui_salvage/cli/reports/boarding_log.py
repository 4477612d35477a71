"""`salvage replay --text` and `--json`, for a boarding job."""

from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import cell_name
from tui_salvage.cli.reports.log import print_decisions, print_log
from tui_salvage.saves.boarding import Boarding
from tui_salvage.words.boarding.prose import tell_job


def print_boarding(name: str, job: Boarding, as_json: bool) -> None:
    if as_json:
        print_decisions(job.steps, _position)
        return
    state = job.steps[-1].state
    heading = f"{name}: boarding job ({state.contract.objective}), seed {job.header.seed}"
    print_log(heading, tell_job(job.steps), state.is_over)


def _position(state: State) -> dict[str, object]:
    return {
        "round": state.round,
        "objective": state.contract.objective,
        "ready": [member.id for member in state.ready],
        "figures": {figure.id: _figure(figure) for figure in state.figures.values()},
        "success": state.success,
    }


def _figure(figure: Figure) -> dict[str, object]:
    return {
        "role": figure.sheet.role,
        "at": cell_name(figure.at) if figure.is_aboard else None,
        "hp": figure.sheet.hp,
        "fate": figure.fate,
        "exit": figure.exit,
    }
