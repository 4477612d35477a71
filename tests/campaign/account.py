"""The books of a campaign, kept from its actions and the prices, and never from its money events."""

from tui_salvage.boarding import events as aboard
from tui_salvage.boarding.debrief import events_not_taken_back
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions import care, debts, flow, hiring, hull, mods, trade
from tui_salvage.campaign.state import MatchPosting

M, E, T = "mechanical", "electronic", "metal"
SCRAP = {"cardboard": [T], "chipboard": [E], "wood": [M], "acrylic": [E, E], "metal": [T, T], "resin": [M, M]}


class Account:
    def __init__(self, state):
        self.wallet, self.stores, self.liens = state.wallet, dict(state.stores), 0
        self.debts = {who: berth.sheet.debt for who, berth in state.berths.items()}

    def spend(self, state, amount):
        cash = min(amount, self.wallet)
        self.wallet -= cash
        self.debts[state.payer] += amount - cash

    def repay(self, who, amount):
        self.wallet -= amount
        self.debts[who] -= amount

    def enter(self, state, step, played):
        """`state` is the one before the step."""
        catalogue = state.box.catalogue

        def cost(key):
            return catalogue.goods(key).cost or 0

        match action := step.action:
            case flow.Settle():
                self._settle(state, played)
            case flow.Wait():
                self.spend(state, 4 * (state.bench[-1].ready_at // 24 - state.hour // 24))
            case debts.PayMinimums(first):
                self._minimums(step.state, dict.fromkeys([*first, *state.crew]), state)
            case debts.Repay(who, amount):
                self.repay(who, amount or min(self.wallet, self.debts[who]))
            case debts.Surrender(who):
                self.debts[who] = 0
            case care.Heal(_, None):
                self.spend(state, 25)
            case care.Treat(_, _, None):
                self.spend(state, 100)
            case hiring.Hire(who, role):
                sheet, is_first = step.state.crew[who], state.phase == "muster"
                bought = [item.key for item in sheet.gear if not item.issued] + [sheet.suit] * bool(
                    sheet.suit
                )
                costs = [0, *map(cost, bought)]
                own = sum(costs) - max(costs) // 2 + 50 * (action.rerolls or 0)
                own += 90 * is_first + 20 * (sheet.flaw == "gambler")
                half, is_android = 0 if is_first else self.debts[who] // 2, role == "service-iv"
                self.debts[who] = 0 if is_android else own
                self.debts[state.payer if is_android else who] += half
            case trade.Buy(who, key):
                self.spend(state, cost(key))
                if key in catalogue.suits and state.crew[who].suit:
                    self.wallet += cost(state.crew[who].suit) // 2
            case trade.Sell(who, key):
                own = [item for item in state.crew[who].gear if item.key == key and not item.issued]
                self.wallet += 0 if own and own[0].gratis else cost(key) // 2
            case trade.Reload(who):
                guns = [(catalogue.weapons.get(item.key), item.left) for item in state.crew[who].gear]
                self.spend(state, sum(gun.ammo_cost for gun, left in guns if gun and left < gun.shots))
            case trade.BuySalvage(kind, units):
                self.spend(state, 10 * units)
                self.stores[kind] += units
            case trade.SellSalvage(kind, units):
                self.wallet += 5 * units
                self.stores[kind] -= units
            case mods.SellMod(key):
                self.wallet += 15 * (1 + state.box.eqp(key))
            case mods.Mend(key, route) if "credits" in route:
                difficulty = state.mecha.faults[key].difficulty
                thirds = 1 + (difficulty >= 7) + (difficulty >= 10)
                self.spend(state, 10 * (1 + state.box.eqp(key)) * thirds * (3 - route.count("+")))
            case hull.Repair(work, way) if way != "spare":
                self._repair(
                    state, work, way, any(isinstance(e, ev.Tested) and e.passed for e in step.events)
                )

    def _minimums(self, after, order, before):
        lives = 2 - before.reclaimed
        for who in order:
            if (due := (self.debts[who] + 3) // 4) <= self.wallet:
                self.repay(who, due)
            elif before.berths[who].strikes == 2 and not (lives := lives - 1):
                return
        for who, sheet in after.crew.items():
            self.debts[who] += 50 * self.liens * (sheet.role != "service-iv")
        self.liens = 0

    def _repair(self, state, work, way, has_passed):
        mecha = state.mended

        def either(kinds):
            return way if way in kinds else max(kinds, key=self.stores.get)

        if work == "frame":
            units = [T] * 6 + [M, E] * 3
        elif work == "structure":
            units = [T] * mecha.frame * mecha.structure.grade
        elif work == "stress":
            pairs, odd = divmod(mecha.frame * mecha.stress.grade, 2)
            units = [M, E] * pairs + [either([M, E])] * odd
        else:
            units = [either(mecha.failed_component(work).salvage)] * 3
        if way == "yard":
            self.spend(state, 20 * len(units))
            return
        for kind in set(units):
            missing = max(0, units.count(kind) - self.stores[kind])
            self.spend(state, 10 * missing)
            self.stores[kind] += missing - units.count(kind) * has_passed

    def _settle(self, state, played):
        posting, end = state.engagements[-1].posting, played[-1].state
        paid = [who for who, sheet in state.crew.items() if sheet.role != "service-iv"]
        if isinstance(posting, MatchPosting):
            won = end.result is not None and end.result.winner == posting.seat
            if won and posting.is_launch:
                return
            pay = 35 * len(paid) + 100 * won
            self.liens += won and state.cores.count("match") < 2
            finds = [kind for chip in end.mechs[posting.seat].scrap for kind in SCRAP[chip]]
        else:
            paid = [who for who in paid if "host-disease" not in state.crew[who].injuries]
            pay = 35 * len(paid) + 5 * len(_carried_off(played) & set(map(str, paid))) + 60 * end.success
            self.liens += end.success and posting.contract.objective == "vault"
            finds = [find[8:] for member in end.crew for find in member.finds if find.startswith("salvage:")]
            for member in end.crew:
                self.debts[int(member.id)] += 40 * member.expenses
        self.spend(state, 24)
        self.wallet += pay
        for kind in finds:
            self.stores[kind] += 1


def _carried_off(played):
    """Who lay Downed as they left the wreck."""
    fates, downed = {}, set()
    for event in events_not_taken_back(played):
        if isinstance(event, aboard.Downed | aboard.Revived | aboard.Died):
            fates[event.who] = type(event)
        elif isinstance(event, aboard.Left) and fates.get(event.who) is aboard.Downed:
            downed.add(event.who)
    return downed
