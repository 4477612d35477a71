"""Hires a member of the player's own design, using the boarding job's crew screens."""

from tui_salvage.campaign.actions.crew import Hire, lease_for
from tui_salvage.campaign.state import State
from tui_salvage.ui.boarding.member import MemberScreen
from tui_salvage.ui.boarding.recruit import Recruit
from tui_salvage.ui.dialogs import Dialog
from tui_salvage.ui.screen import SalvageScreen
from tui_salvage.words.campaign.names import hiring_debt_text, role_name
from tui_salvage.words.names import sentence


async def make_member(desk: SalvageScreen[None], state: State, who: int) -> Hire | None:
    """Let the player make a member. Returns the hire, or None if they back out."""
    berth = state.berths[who]
    plan = Hire(who, berth.sheet.role).plan(state)
    recruit = Recruit(state.box.catalogue, plan, berth.applicant.luck, lease_for(state))
    others = [other.sheet for number, other in state.berths.items() if number != who]
    while True:
        await desk.answer_from(MemberScreen(who, recruit, others))
        hire = Hire.of(who, recruit.plan)
        objection = hire.objection(state)
        options = {} if objection else {"hire": f"Hire {recruit.plan.name} as {role_name(state, hire.role)}"}
        text = f"{sentence(objection).rstrip('.')}." if objection else hiring_debt_text(hire.debt(state))
        answer = await desk.answer_from(
            Dialog("Hire", text, {**options, "edit": "Go on changing", "no": "Cancel"})
        )
        if answer != "edit":
            return hire if answer == "hire" else None
