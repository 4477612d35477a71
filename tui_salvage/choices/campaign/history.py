"""The contracts so far, each of which can be replayed."""

from tui_salvage.campaign.state import State
from tui_salvage.choices.campaign.page import Choice, Page, Replay
from tui_salvage.words.campaign.names import contract_name, date, result_name


def page(state: State, laid_out: int = 0) -> Page:
    """The page of past contracts. A contract under way is listed if it is among those `laid_out`."""
    choices = [
        Choice(
            f"Contract {number}: {contract_name(state, engagement.posting)}",
            "Replay it.",
            (date(engagement.hour), result_name(engagement)),
            Replay(number),
        )
        for number, engagement in enumerate(state.engagements, start=1)
        if engagement.won is not None or number <= laid_out
    ]
    notes = [] if choices else ["No contract has been played yet."]
    return Page("History", choices[::-1], ("Began", "Result"), notes=notes)
