"""A rival's offer to concede."""

from tui_salvage.ai.levels import RIVALS
from tui_salvage.engine import other
from tui_salvage.session.match import Session


def rival_concedes(session: Session) -> bool:
    """Whether a built-in rival offers to concede to the person who is to move.

    A contract pays for what is banked, so it is played to the end.
    """
    if session.is_contract or not session.human_to_act:
        return False
    if session.players[other(session.state.actor)] not in RIVALS:
        return False
    from tui_salvage.ai.coach.concession import is_hopeless  # NumPy loads only if it is needed.

    return is_hopeless(session.state)
