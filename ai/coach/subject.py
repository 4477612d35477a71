"""Names what a decision was about."""

from tui_salvage.ai.coach.contrast import Difference, Likelier
from tui_salvage.ai.coach.deeds import Act
from tui_salvage.ai.coach.grades import Theme
from tui_salvage.ai.routes import LONGEST_RUN

_OWN_AND_RIVALS: dict[Act, tuple[Theme, Theme]] = {
    "strike": ("the-raid", "guarding-the-base"),
    "steal": ("the-hunt", "out-of-reach"),
    "clash": ("the-hunt", "out-of-reach"),
    "find": ("race-for-a-cell", "race-for-a-cell"),
}


def theme_of(contrast: Difference) -> Theme:
    state = contrast.state
    is_late = state.components.rounds - state.round < LONGEST_RUN
    if state.phase == "site":
        return "the-last-run" if is_late else "when-to-close"
    if state.phase != "move":
        return "the-mod" if state.phase == "install" else "the-dice"
    for deed in (claim.deed for claim in contrast.claims if isinstance(claim, Likelier)):
        act = deed.act
        if act == "win":
            act = "strike" if deed.what == "raid" else "find" if state.site_cells else "steal"
        if act in _OWN_AND_RIVALS:
            return _OWN_AND_RIVALS[act][deed.seat != state.actor]
    return "the-last-run" if is_late else "the-way"
