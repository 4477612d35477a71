"""The foe's picture at the side of a roomy stage."""

from tui_salvage.engine import Node, State, other
from tui_salvage.engine.combat import threat_at
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.table.pane import mecha_art
from tui_salvage.ui.widgets.art import mob_art
from tui_salvage.ui.widgets.canvas import Canvas, fit, fit_name
from tui_salvage.words.match.names import Cast, mob_name

ROOMY_STAGE = 10
WIDTH = 24


def portrait_column(canvas: Canvas) -> int:
    """The column where a portrait starts; on a stage with no room for one, the right edge."""
    return canvas.width - WIDTH * (canvas.height >= ROOMY_STAGE)


def draw_mob(canvas: Canvas, state: State, key: str, hits_left: int, threat: int, ink: str = "mob") -> None:
    x, mob = portrait_column(canvas), state.components.mobs[key]
    picture = mob_art(key, mob.rank, small=False)
    picture.draw(canvas, x + (WIDTH - picture.width) // 2, 9 - picture.height, ink if hits_left else "line")
    name = fit_name(mob_name(state.components, key), WIDTH - 8)
    hearts = [("♥" * hits_left, "mob"), ("·" * (mob.hits - hits_left), "line")]
    canvas.centre(x, 9, WIDTH, (name, "mob"), (f" {threat}+ ", "mob bold"), *hearts)


def draw_foe(canvas: Canvas, state: State, node: Node, cast: Cast) -> None:
    """Draw whatever the actor would meet first on that node."""
    rival = other(state.actor)
    if state.mechs[rival].at == node:
        x, picture = portrait_column(canvas), mecha_art(rival)
        picture.draw(canvas, x + (WIDTH - picture.width) // 2, 3, SEAT_INKS[rival])
        canvas.centre(x, 9, WIDTH, (fit(cast.names[rival], WIDTH), SEAT_INKS[rival]))
    elif key := state.contents(node).mob:
        draw_mob(canvas, state, key, state.hits_left(node), threat_at(state, node))
