"""When a match stops for something other than a move: the tutor's warning, or an offer to concede."""

from tui_salvage.ai.coach.grades import GRADES
from tui_salvage.ai.levels import RIVALS
from tui_salvage.engine import other
from tui_salvage.session.match import Session

_THRESHOLDS = {str(grade): least for grade, least in GRADES.items()}
TUTORS = {"off": "Play unaided."} | {
    grade: f"Warns before you lose {least:.0%}. Marks games assisted." for grade, least in _THRESHOLDS.items()
}


def tutors_threshold(session: Session, tutor: str) -> float | None:
    """The least cost that the tutor objects to, or None if it is silent in this game."""
    # The day's one attempt is not to be marked by a setting that was left on.
    return None if session.header.daily else _THRESHOLDS.get(tutor)


def rival_concedes(session: Session) -> bool:
    """Whether a built-in rival offers to concede to the person who is to move.

    A contract pays for what is banked, so it is played to the end.
    """
    if session.is_contract or not session.human_to_act:
        return False
    if session.players[other(session.state.actor)] not in RIVALS:
        return False
    from tui_salvage.ai.coach.judgements import is_hopeless  # NumPy loads only if it is needed.

    return is_hopeless(session.state)
