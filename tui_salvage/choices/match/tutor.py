"""The tutor's settings, and when it speaks up."""

from tui_salvage.ai.coach.grades import GRADES
from tui_salvage.session.match import Session

_THRESHOLDS = {str(grade): least for grade, least in GRADES.items()}
TUTORS = {"off": "Play unaided."} | {
    grade: f"Warns before you lose {least:.0%}. Marks games assisted." for grade, least in _THRESHOLDS.items()
}


def tutors_threshold(session: Session, tutor: str) -> float | None:
    """The least cost that the tutor objects to, or None if it is silent in this game."""
    # The day's one attempt is not to be marked by a setting that was left on.
    return None if session.header.daily else _THRESHOLDS.get(tutor)
