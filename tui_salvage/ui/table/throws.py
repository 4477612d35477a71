"""The throws on the stage: a fight's dice as they fall, and the sums of a fight or a clash."""

from textual.geometry import Region

from tui_salvage.engine import Seeded
from tui_salvage.engine import events as ev
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.table.frames import Frame, Throw
from tui_salvage.ui.widgets.art import DIE_HEIGHT, DIE_WIDTH
from tui_salvage.ui.widgets.canvas import Canvas, Span
from tui_salvage.ui.widgets.dice import Piece, draw_piece, piece_height
from tui_salvage.words.match.names import Cast


def pieces(throw: Throw, tumble: int) -> list[Piece]:
    """The pieces to draw for a roll. The face of one that still tumbles means nothing."""
    if isinstance(throw, ev.Flipped):
        return [Piece("coin", "O" if (tumble % 2 if tumble else circle) else "X") for circle in throw.circles]
    if not throw.rolls:
        return [Piece("fist", str(throw.bonus))]
    blur = Seeded(f"blur/{tumble}")
    return [
        Piece(
            name=f"{'+' * roll.extra}d{roll.sides}",
            face=str(blur.throw(throw.seat, roll.sides) if tumble else roll.value),
            sides=roll.sides,
            note=f"was{roll.faces[0]}"
            if (len(roll.faces) > 1 or roll.value != roll.faces[0]) and not tumble
            else "",
        )
        for roll in throw.rolls
    ]


def draw_throws(canvas: Canvas, area: Region, frame: Frame, cast: Cast) -> None:
    """Draw a fight's dice in a row, and under them each throw's sum."""
    x, top, throw = area.x, area.y + 1, frame.throws[-1]
    if frame.is_fight:
        shown = pieces(throw, frame.tumble)
        shaped = area.height >= DIE_HEIGHT + 4 and len(shown) * (DIE_WIDTH + 1) < area.width - 2
        ink, height = SEAT_INKS[throw.seat], piece_height(shaped)
        for number, piece in enumerate(shown):
            bounce = shaped and frame.tumble > 1 and (frame.tumble + number) % 2
            x = draw_piece(canvas, x, area.y - bounce, piece, ink, bool(frame.tumble), shaped)
        if isinstance(throw, ev.Threw) and throw.rolls:
            canvas.put(x, area.y + height // 2, f"{throw.bonus:+}", f"{ink} bold")
        top = area.y + height + (area.height > height + 2)
    for y, throw in enumerate(frame.throws * (not frame.tumble), start=top):
        name = (f"{cast.names[throw.seat]}: ", SEAT_INKS[throw.seat])
        canvas.spans(area.x, y, [name, *_sum(throw), ("  ", ""), *_verdict(frame, throw)])


def _sum(throw: Throw) -> list[Span]:
    if isinstance(throw, ev.Flipped):
        return [("needs two circles" if len(throw.circles) > 1 else "needs a circle", "muted")]
    parts = [*(roll.value for roll in throw.rolls), throw.bonus]
    working = (" + " if len(parts) <= 3 else "+").join(map(str, parts))
    against = [] if throw.threat is None else [(" against ", "muted"), (str(throw.threat), "mob bold")]
    return [(f"{working} = " if throw.rolls else "strength ", "muted"), (str(throw.total), "bold"), *against]


def _verdict(frame: Frame, throw: Throw) -> list[Span]:
    match frame.outcome:
        case ev.Hit():
            return [(" HIT ", "good bold reverse")]
        case ev.Missed():
            return [(" MISS ", "bad bold reverse")]
        case ev.WonClash(winner) if winner == throw.seat:
            return [(" WINS ", f"{SEAT_INKS[winner]} bold reverse")]
    return []
