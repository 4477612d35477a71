"""Grades a person's play in a finished game, for the record and for puzzles."""

from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Event

from tui_salvage.ai.coach.analysis import analyse
from tui_salvage.ai.coach.contrast import theme_of
from tui_salvage.ai.coach.grades import GRADES, Theme
from tui_salvage.ai.coach.review import comment_on
from tui_salvage.engine import decisions, legal_actions
from tui_salvage.engine.components import STOCK
from tui_salvage.puzzles import Puzzle
from tui_salvage.record.games import persons_seat
from tui_salvage.record.skill import Note, keep_note, note_path, read_note
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.games import read_lawful_match
from tui_salvage.saves.match import Match
from tui_salvage.session.commentary import Commentary

_PUZZLES_A_GAME = 3


def grade_game(match: Match, commentary: Commentary | None = None, stop: Event | None = None) -> Note | None:
    """The grade of a person's finished game against a bot. It is worked out and written once.

    None for any other game, for practice, or once `stop` is set. Raises SaveError if it cannot be written.
    """
    seat = persons_seat(match.header)
    if seat is None or not match.steps[-1].state.result or "practice" in match.marks:
        return None
    if note := read_note(note_path(match.header)):
        return note
    commentary = commentary or Commentary.of(match.header)
    said, own = commentary.said(match.steps), []
    for number, (state, _, _) in enumerate(decisions(match.steps)):
        if state.actor == seat and len(legal_actions(state)) > 1:
            comment = said.get(number) or comment_on(match.steps, number, analyse(state, stop))
            if stop and stop.is_set():
                commentary.write()
                return None
            commentary.add(match.steps, comment)
            own.append(comment)
    commentary.write()
    faults = [(comment, theme_of(comment.contrast)) for comment in own if comment.contrast]
    graded: defaultdict[Theme, float] = defaultdict(float)
    for comment, theme in faults:
        graded[theme] += comment.cost
    is_stock = all(mech.refit == STOCK for mech in match.steps[0].state.mechs)  # A position has no refits.
    worst, now = sorted(faults, key=lambda fault: -fault[0].cost)[:_PUZZLES_A_GAME], datetime.now(UTC)
    puzzles = [
        Puzzle.of(comment.state, comment.best.action, theme, played=str(comment.played.action), made=now)
        for comment, theme in worst
        if comment.cost >= GRADES["mistake"] and is_stock
    ]
    return keep_note(match.header, Note(len(own), sum(one.cost for one in own), dict(graded), puzzles))


def grade_save(path: Path, stop: Event | None = None) -> Note | None:
    """Grade the match in a save, as `grade_game` does. None if the save cannot be read."""
    match = None
    with suppress(SaveError):
        match = read_lawful_match(path)
    return grade_game(match, stop=stop) if match else None
