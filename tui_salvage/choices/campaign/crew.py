"""The crew's sheets: healing, advances, gear and hiring."""

from functools import partial

from tui_salvage.boarding.catalogue import STATS, skills_to_learn
from tui_salvage.boarding.crew import draw_up
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.crew import ADVANCE, Calm, Heal, Hire, Learn, Train, Treat, lease_for
from tui_salvage.campaign.state import State
from tui_salvage.campaign.turn import STRIKES
from tui_salvage.choices.campaign import ledger, shop
from tui_salvage.choices.campaign.page import Cell, Choice, MakeMember, Page, Table, offer, priced
from tui_salvage.printable import printable
from tui_salvage.words.boarding.names import STAT_NOTES, item_name
from tui_salvage.words.campaign import names
from tui_salvage.words.names import listed

_HEADINGS = ("Member", "Class", "HP", "Stress", *STATS, "Debt")


def ills(state: State, who: int) -> list[str]:
    sheet, numbers = state.crew[who], state.profile(who)
    found = [f"{sheet.hp} of {numbers.max_hp} HP"] * (sheet.hp < numbers.max_hp)
    found += [f"{sheet.stress} Stress"] * (0 < sheet.stress >= numbers.stress_limit)
    return found + [names.injury_name(state, key) for key in sheet.injuries]


def _row(state: State, who: int) -> list[Cell]:
    berth, numbers = state.berths[who], state.profile(who)
    sheet, name = berth.sheet, f"{who} {names.member(state, who)}"
    if berth.departed:
        return [Cell(name), Cell(berth.departed, True)]
    return [
        Cell(name),
        Cell(names.role_name(state, sheet.role)),
        Cell(f"{sheet.hp}/{numbers.max_hp}", sheet.hp < numbers.max_hp),
        Cell(f"{sheet.stress}/{numbers.stress_limit}", sheet.stress > numbers.stress_limit),
        *(Cell(f"{numbers.stats[stat]:+}") for stat in STATS),
        Cell(f"{sheet.debt}cr"),
    ]


def roster(state: State) -> Table:
    return Table(_HEADINGS, [_row(state, who) for who in state.berths])


def page(state: State) -> Page:
    choices = [
        Choice(f"{names.member(state, who)}'s sheet", _summary(state, who), opens=partial(_sheet, who))
        if who in state.crew
        else hiring(state, who)
        for who in state.berths
    ]
    notes = [f"The crew shares {state.xp} XP, and an advance takes {ADVANCE}."]
    return Page("Crew", choices, table=roster(state), notes=notes)


def _kit(state: State, who: int) -> str:
    sheet = state.berths[who].sheet
    suit = names.goods_name(state, sheet.suit) if sheet.suit else "no suit"
    return ", ".join([suit, *(item_name(state.box.catalogue, item) for item in sheet.gear)])


def _summary(state: State, who: int) -> str:
    troubles = ills(state, who)
    return f"Has {listed(troubles)}. " * bool(troubles) + f"Gear: {_kit(state, who)}."


def _sheet(who: int, state: State) -> Page:
    if who not in state.crew:
        return Page(f"Berth {who}", [])
    catalogue, sheet, numbers = state.box.catalogue, state.crew[who], state.profile(who)
    traits = [catalogue.skills[key] for key in dict.fromkeys(sheet.skills)]
    traits += [catalogue.flaws[sheet.flaw]] if sheet.flaw else []
    traits += [catalogue.injuries[key] for key in sheet.injuries]
    notes = [
        f"Move {numbers.move}, armour {numbers.effects['armour']}, Engineering {numbers.engineering}, "
        f"slots {numbers.slots - numbers.free_slots} of {numbers.slots}, "
        f"Strikes {state.berths[who].strikes} of {STRIKES}. Gear: {_kit(state, who)}.",
        printable(" ".join(f"{trait.name}: {trait.text}" for trait in traits)),
    ]
    table = Table(_HEADINGS, [_row(state, who)])
    return Page(names.member(state, who), _care(state, who), ("Price",), table, notes)


def advance_text(state: State, action: Action) -> str:
    catalogue = state.box.catalogue
    match action:
        case Train(_, stat):
            return f"+1 {stat}: {STAT_NOTES[stat]}"
        case Learn(_, skill):
            return printable(catalogue.skills[skill].text)
        case Treat(_, injury):
            return printable(catalogue.injuries[injury].text)
    return "Each point of Stress over the limit is -1 to every test."


def _for_xp(state: State, action: Action, label: str = "") -> Choice:
    return offer(state, action, advance_text(state, action), f"{ADVANCE} XP", label=label)


def _care(state: State, who: int) -> list[Choice]:
    sheet, injuries = state.crew[who], state.box.catalogue.injuries
    choices = priced(state, Heal(who), "HP does not come back by itself.")
    choices += priced(state, Heal(who, "strike"), "It costs a Strike.", ledger.last_strike(state, who))
    for key in dict.fromkeys(sheet.injuries):
        choices += priced(state, Treat(who, key), printable(injuries[key].text))
        choices.append(_for_xp(state, Treat(who, key, "xp")))
    if sheet.stress:
        choices.append(_for_xp(state, Calm(who)))
    choices.append(Choice("Train a stat or a skill", "", (f"{ADVANCE} XP",), opens=partial(advances, who)))
    choices.append(Choice("Sell or hand over gear", "It fetches half.", opens=partial(shop.belongings, who)))
    return choices


def advances(who: int, state: State) -> Page:
    if who not in state.crew:
        return Page("Advances", [])
    skills = skills_to_learn(state.box.catalogue, state.crew[who])
    choices = [_for_xp(state, Train(who, stat)) for stat in STATS]
    choices += [_for_xp(state, Learn(who, key), f"Learn {names.skill_name(state, key)}") for key in skills]
    table = Table(_HEADINGS, [_row(state, who)])
    return Page("Advances", choices, ("Price",), table, [f"The crew has {state.xp} XP."])


def hiring(state: State, who: int) -> Choice:
    if state.phase == "muster":
        sheet = state.crew[who]
        flaw = state.box.catalogue.flaws[str(sheet.flaw)]
        detail = f"{listed([names.skill_name(state, key) for key in sheet.skills])}. {flaw.name}: {flaw.text}"
        detail = printable(f"{detail} {_summary(state, who)}")
        return Choice(f"Change {names.member(state, who)}", detail, opens=partial(_hires, who))
    detail = f"A replacement starts out owing {state.inheritance(who)}cr for {names.member(state, who)}."
    return Choice(f"Fill berth {who}", detail, opens=partial(_hires, who))


def _hires(who: int, state: State) -> Page:
    if state.phase != "muster" and who in state.crew:
        return Page(f"Berth {who}", [])
    catalogue = state.box.catalogue
    objection = None if state.phase in Hire.phases else Hire(who, "").refusal(state)
    detail = "Choose the class, stats, skill and gear."
    choices = [Choice("Make one to order", detail, does=MakeMember(who), objection=objection)]
    for key, role in catalogue.classes.items():
        hire = Hire(who, key)
        sheet = draw_up(catalogue, hire.plan(state), lease_for(state))
        gear = listed([names.goods_name(state, item.key) for item in sheet.gear])
        facts = printable(
            f"{role.text} Comes with {gear}, and {names.skill_name(state, sheet.skills[0])}.".strip()
        )
        debt = hire.debt(state)
        facts += f" {names.hiring_debt_text(debt)}" * bool(debt.passed_on)
        choices.append(offer(state, hire, facts, f"{debt.own}cr", f"{role.debt_cap}cr"))
    heritage = f"Each debt is the gear and {state.inheritance(who)}cr inherited, which may pass the cap."
    notes = [heritage] * bool(state.inheritance(who))
    return Page(f"Berth {who}", choices, ("Debt", "Cap"), roster(state), notes)
