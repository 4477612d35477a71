"""The deal for a campaign's match."""

from tui_salvage.campaign.state import State


def match_seed(state: State) -> int:
    """The seed of the match under way: a fair one between two sound mecha, so that damage still counts."""
    from tui_salvage.ai.coach.deal import fair_seed  # NumPy loads only if it is needed.

    return fair_seed(state.box.components, f"contract/{state.engagements[-1].seed}")
