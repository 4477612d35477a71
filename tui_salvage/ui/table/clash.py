"""A clash's throw, which takes the board: both loads, landing die by die, and the number to beat."""

from msgspec.structs import replace
from textual.geometry import Region, Size
from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

from tui_salvage.engine import events as ev
from tui_salvage.engine.board import SEATS
from tui_salvage.ui.palette import ARROWS, SEAT_INKS
from tui_salvage.ui.table.frames import Clash, Throw
from tui_salvage.ui.table.pane import mecha_art
from tui_salvage.ui.table.scene import draw_card
from tui_salvage.ui.table.throws import pieces
from tui_salvage.ui.widgets.art import DIE_WIDTH
from tui_salvage.ui.widgets.canvas import Canvas, Span
from tui_salvage.ui.widgets.dice import BOX_WIDTH, draw_piece, piece_height
from tui_salvage.words.match.names import Cast
from tui_salvage.words.names import percent

_WIDEST, _WORDS_ROWS, _MECHA_ROWS = 140, 9, 7


def draw_clash(canvas: Canvas, clash: Clash, tumble: int, cast: Cast) -> None:
    width, spare = min(canvas.width, _WIDEST), canvas.height - _WORDS_ROWS
    most = max(len(pieces(throw, 0)) for throw in clash.throws)
    shaped = piece_height(True) <= spare and most * DIE_WIDTH < width // 2
    pictured = piece_height(shaped) + _MECHA_ROWS <= spare
    height = _WORDS_ROWS + piece_height(shaped) + _MECHA_ROWS * pictured
    card = draw_card(canvas, Size(width, height), "Clash", "accent")
    inside = card.shrink((1, 1, 3, 1))
    for seat, half in zip(SEATS, inside.split_vertical(inside.width // 2), strict=True):
        role, odds = ("attack", clash.odds) if seat == clash.throws[0].seat else ("defend", 1 - clash.odds)
        name = (f"{ARROWS[seat]} {cast.does(seat, role)}", f"{SEAT_INKS[seat]} bold")
        canvas.centre(half.x, half.y, half.width, name, (f", {percent(odds)} to win", "muted"))
        if pictured:
            picture = mecha_art(seat)
            picture.draw(canvas, half.x + (half.width - picture.width) // 2, half.y + 2, SEAT_INKS[seat])
        for throw in (throw for throw in clash.throws if throw.seat == seat):
            _draw_throw(canvas, half, throw, clash.landed[seat], tumble * (seat == clash.thrower), shaped)
    canvas.centre(card.x, card.bottom - 2, width, _call(clash, cast))


def _draw_throw(canvas: Canvas, area: Region, throw: Throw, landed: int, tumble: int, shaped: bool) -> None:
    """Draw a side's dice at the foot of its area, over the total of those that have landed."""
    ink, top, dice = SEAT_INKS[throw.seat], area.bottom - 3 - piece_height(shaped), pieces(throw, 0)
    step = min(DIE_WIDTH + 1 if shaped else BOX_WIDTH, area.width // len(dice))
    for number, piece in enumerate(dice):
        if is_in_hand := number >= landed and piece.name != "fist":
            is_rolling = tumble and number == landed
            piece = pieces(throw, tumble)[number] if is_rolling else piece._replace(face="?", note="")
        x = area.x + (area.width - step * len(dice)) // 2 + number * step
        draw_piece(canvas, x, top, piece, "muted" if piece.face == "?" else ink, is_in_hand, shaped)
    if isinstance(throw, ev.Threw):
        for row in range(3):
            strokes = (DIGITS3X3_BOLD[3 * DIGITS.index(digit) + row] for digit in str(_total(throw, landed)))
            line = "".join(stroke.ljust(3) for stroke in strokes)
            canvas.centre(area.x, area.bottom - 3 + row, area.width, (line, f"{ink} bold"))
        bonus = f"with {throw.bonus:+}" if throw.rolls else ""
        canvas.right(area.x + area.width // 2 - 5, area.bottom - 2, (bonus, "muted"))


def _total(throw: ev.Threw, landed: int) -> int:
    return replace(throw, rolls=throw.rolls[:landed]).total


def _call(clash: Clash, cast: Cast) -> Span:
    """What the throw has come to: who is throwing, the number to beat, or the winner."""
    attack, defence = clash.throws[0], clash.throws[-1]
    totals = sorted({throw.total for throw in clash.throws if isinstance(throw, ev.Threw)})
    if clash.winner is not None:
        how = f"{totals[1]} to {totals[0]}" if len(totals) > 1 else "the tie" if totals else "the toss"
        return f" {cast.does(clash.winner, 'win')} {how} ", f"{SEAT_INKS[clash.winner]} bold reverse"
    if isinstance(defence, ev.Flipped):
        return f"No dice, so the coin decides: {cast.does(attack.seat, 'need')} a circle", "bold"
    if clash.thrower == attack.seat:
        return f"{cast.does(attack.seat, 'throw')} first", "bold"
    short = clash.needs - _total(defence, clash.landed[defence.seat])
    more = f"{short} more" if short > 0 else "already there"
    return f"{cast.does(defence.seat, 'need')} {clash.needs} to win: {more}", "accent bold"
