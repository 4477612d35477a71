"""Names what a decision was about."""

from tui_salvage.ai.coach.contrast import Contrast
from tui_salvage.ai.coach.deeds import Act
from tui_salvage.ai.coach.grades import Theme
from tui_salvage.ai.routes import LONGEST_RUN

_OWN_AND_RIVALS: dict[Act, tuple[Theme, Theme]] = {
    "raid": ("the-raid", "guarding-the-base"),
    "attack": ("the-hunt", "out-of-reach"),
    "cell": ("race-for-a-cell", "race-for-a-cell"),
}


def theme_of(contrast: Contrast) -> Theme:
    state = contrast.state
    is_late = state.components.rounds - state.round < LONGEST_RUN
    if state.phase == "site":
        return "the-last-run" if is_late else "when-to-close"
    if state.phase != "move":
        return "the-mod" if state.phase == "install" else "the-dice"
    cause = contrast.reason.cause
    if cause is not None and (deed := contrast.reason.stories[cause].deed) and deed.act in _OWN_AND_RIVALS:
        return _OWN_AND_RIVALS[deed.act][deed.seat != state.actor]
    return "the-last-run" if is_late else "the-way"
