"""Dice and the coin, as they lie on the table."""

from textual.geometry import Region

from tui_salvage.engine import Seeded
from tui_salvage.engine import events as ev
from tui_salvage.ui.canvas import Canvas, Span
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.table.frames import Frame, Throw
from tui_salvage.words.names import Cast

_WIDTH, _HEIGHT = 6, 3


def _faces(throw: Throw, tumble: int) -> list[tuple[str, str, str]]:
    """Each piece's name, the face that it shows, and a note. While it tumbles, the face is only a blur."""
    blur = Seeded(f"blur/{tumble}")
    if isinstance(throw, ev.Flipped):
        return [("coin", "O" if (tumble % 2 if tumble else circle) else "X", "") for circle in throw.circles]
    if not throw.rolls:
        return [("fist", str(throw.bonus), "")]
    return [
        (
            f"{'+' * roll.extra}d{roll.sides}",
            str(blur.throw(throw.seat, roll.sides) if tumble else roll.face),
            f"←{roll.faces[0]}" if len(roll.faces) > 1 and not tumble else "",
        )
        for roll in throw.rolls
    ]


def _sum(throw: Throw) -> list[Span]:
    if isinstance(throw, ev.Flipped):
        return [("needs two circles" if len(throw.circles) > 1 else "needs a circle", "muted")]
    parts = " + ".join(str(part) for part in (*(roll.face for roll in throw.rolls), throw.bonus))
    return [(f"{parts} = " if throw.rolls else "strength ", "muted"), (str(throw.total), "bold")]


def draw_throws(canvas: Canvas, area: Region, frame: Frame, cast: Cast) -> None:
    """The dice in a row, the attacker's before the defender's, and their sums below."""
    x = area.x
    for throw in frame.throws:
        tumble = frame.tumble if throw is frame.throws[-1] else 0
        if throw is not frame.throws[0]:
            x = canvas.put(x + 1, area.y + 1, "vs ", "muted")
        for name, face, note in _faces(throw, tumble):
            canvas.box(Region(x, area.y, _WIDTH, _HEIGHT), ink=SEAT_INKS[throw.seat])
            canvas.centre(x, area.y + 1, _WIDTH, (face.rjust(2), "muted" if tumble else "bold"))
            canvas.centre(x, area.y + 2, _WIDTH, (name, SEAT_INKS[throw.seat]))
            canvas.centre(x, area.y, _WIDTH, (note, "muted"))
            x += _WIDTH
        if isinstance(throw, ev.Threw) and throw.rolls:
            x = canvas.put(x, area.y + 1, f"{throw.bonus:+}", SEAT_INKS[throw.seat])

    y = area.y + _HEIGHT
    for throw in frame.throws[: -1 if frame.tumble else None]:
        x = canvas.spans(area.x, y, [(f"{cast.names[throw.seat]}: ", SEAT_INKS[throw.seat]), *_sum(throw)])
        if isinstance(throw, ev.Threw) and throw.threat is not None:
            x = canvas.spans(x, y, [(" against ", "muted"), (str(throw.threat), "mob bold")])
        canvas.spans(x + 2, y, _verdict(frame, throw))
        y += 1


def _verdict(frame: Frame, throw: Throw) -> list[Span]:
    match frame.outcome:
        case ev.Hit():
            return [(" HIT ", "good bold reverse")]
        case ev.Missed():
            return [(" MISS ", "bad bold reverse")]
        case ev.WonClash(winner) if winner == throw.seat:
            return [(" WINS ", f"{SEAT_INKS[winner]} bold reverse")]
        case ev.WonClash():
            return [("loses", "muted")]
    return []
