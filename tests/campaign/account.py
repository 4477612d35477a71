"""The books of a campaign, kept from its actions and the prices, and never from its money events."""

from tui_salvage.boarding import events as aboard
from tui_salvage.boarding.debrief import events_not_taken_back
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions import crew, debts, flow, incidents, trade, workshop
from tui_salvage.campaign.state import MatchPosting
from tui_salvage.engine.events import Beat

M, E, T = "mechanical", "electronic", "metal"
SCRAP = {"cardboard": [T], "chipboard": [E], "wood": [M], "acrylic": [E], "metal": [T], "resin": [M]}


class Account:
    def __init__(self, state):
        self.wallet, self.stores, self.liens, self.bill = state.wallet, dict(state.stores), 0, 0
        self.debts = {who: berth.sheet.debt for who, berth in state.berths.items()}

    def spend(self, state, amount, who=None, needs_credit=True):
        """A member's own cost is their own debt, unless they are an android."""
        cash = min(amount, self.wallet)
        self.wallet -= cash
        line = self.payers(state)
        able = [n for n in line if needs_credit and self.debts[n] + amount - cash <= state.cap(n)]
        self.debts[who if who in line else (able or line)[0]] += amount - cash

    def payers(self, state):
        people = [who for who, berth in state.berths.items() if berth.sheet.role != "service-iv"]
        present = [who for who in people if who in state.crew] or people
        return sorted(present, key=lambda who: (who != state.named_payer, -self.debts[who]))

    def berthing(self, state, start, days):
        hours = min(24 * days, 24 * state.box.terms.days - start)
        self.bill += 4 * ((start + hours) // 24 - start // 24)
        return start + hours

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
                self.spend(state, 4 * (state.bench[-1].ready_at // 24 - state.hour // 24), needs_credit=False)
            case debts.PayMinimums(first):
                self._minimums(step.state, dict.fromkeys([*first, *state.crew]), state)
            case debts.Repay(who, amount):
                self.repay(who, amount or min(self.wallet, self.debts[who]))
            case debts.Surrender(who):
                self.debts[who] = 0
            case crew.Heal(who, None):
                self.spend(state, 25, who)
            case crew.Treat(who, _, None):
                self.spend(state, 100, who)
            case crew.Hire(who, role):
                sheet, is_first = step.state.crew[who], state.phase == "muster"
                bought = [item.key for item in sheet.gear if not item.issued] + [sheet.suit] * bool(
                    sheet.suit
                )
                costs = [0, *map(cost, bought)]
                own = sum(costs) - max(costs) // 2 + 50 * (action.rerolls or 0)
                own += (40 if role == "recruit" else 90) * is_first + 20 * (sheet.flaw == "gambler")
                inherited, is_android = 0 if is_first else self.debts[who], role == "service-iv"
                self.debts[who] = 0 if is_android else own
                self.debts[self.payers(state)[0] if is_android else who] += inherited
            case trade.Buy(who, key):
                self.spend(state, cost(key), who)
                if key in catalogue.suits and state.crew[who].suit:
                    self.wallet += cost(state.crew[who].suit) // 2
            case trade.Sell(who, key):
                own = [item for item in state.crew[who].gear if item.key == key and not item.issued]
                self.wallet += 0 if own and own[0].gratis else cost(key) // 2
            case incidents.Answer(number):
                has_failed = any(isinstance(event, ev.Tested) and not event.passed for event in step.events)
                self._answer(state, state.incident.options[number - 1].upshots[-has_failed])
            case trade.SellSalvage(kind, units):
                self.wallet += 5 * units
                self.stores[kind] -= units
            case workshop.SellMod(key):
                self.wallet += 15 * (1 + state.box.eqp(key))
            case workshop.Mend(key, route) if "credits" in route:
                difficulty = state.mecha.faults[key].difficulty
                thirds = 1 + (difficulty >= 7) + (difficulty >= 10)
                self.spend(state, 10 * (1 + state.box.eqp(key)) * thirds * (3 - route.count("+")))
            case workshop.Repair(work, way) if way != "spare":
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
        self.spend(after, self.bill, needs_credit=False)
        for who, berth in after.berths.items():
            self.debts[who] += 50 * self.liens * (berth.sheet.role != "service-iv")
        self.liens = self.bill = 0

    def _answer(self, state, upshot):
        self.wallet += max(0, upshot.cash)
        self.bill += max(0, -upshot.cash)
        for who in (who for who, sheet in state.crew.items() if sheet.role != "service-iv"):
            self.debts[who] = max(
                0, self.debts[who] + (upshot.debt if who == state.subject else upshot.others_debt)
            )
        self.stores = {kind: max(0, units + upshot.salvage) for kind, units in self.stores.items()}
        self.berthing(state, state.hour, upshot.days)

    def _repair(self, state, work, way, has_passed):
        mecha = state.mended

        def either(kinds):
            return way if way in kinds else max(kinds, key=self.stores.get)

        if work == "frame":
            units = [T] * 6 + [M, E] * 3
        elif work == "structure":
            units = [T] * mecha.frame * mecha.structure.grade
        elif work == "strain":
            pairs, odd = divmod(mecha.frame * mecha.strain.grade, 2)
            units = [M, E] * pairs + [either([M, E])] * odd
        else:
            units = [either(mecha.failed_component(work).salvage)] * 3
        if way == "yard":
            self.spend(state, 20 * len(units))
            return
        missing = {kind: max(0, units.count(kind) - self.stores[kind]) for kind in units}
        self.spend(state, 10 * sum(missing.values()))
        for kind in missing:
            self.stores[kind] += missing[kind] - units.count(kind) * has_passed

    def _settle(self, state, played):
        posting, end = state.engagements[-1].posting, played[-1].state
        paid = [who for who, sheet in state.crew.items() if sheet.role != "service-iv"]
        if isinstance(posting, MatchPosting):
            won = end.result is not None and end.result.winner == posting.seat
            if won and posting.is_launch:
                return
            pay, left, dead = 35 * len(paid) + 100 * won, 0, 0
            beaten = sum(
                isinstance(e, Beat) and e.seat == posting.seat for step in played for e in step.events
            )
            is_fined = not won
            self.liens += won and state.cores.count("match") < 2
            finds = [kind for chip in end.mechs[posting.seat].scrap for kind in SCRAP[chip]]
        else:
            paid = [who for who in paid if "host-disease" not in state.crew[who].injuries]
            pay = (
                35 * len(paid)
                + 5 * len(_carried_off(played) & set(map(str, paid)))
                + posting.reward * end.success
            )
            pay += sum(int(find[8:]) for m in end.crew for find in m.finds if find.startswith("credits:"))
            is_fined, beaten = not end.success, sum(hostile.fate != "standing" for hostile in end.hostiles)
            left = sum(member.exit in ("stranded", "spaced") for member in end.crew)
            dead = sum(member.fate == "dead" for member in end.crew)
            self.liens += end.success and posting.contract.objective == "vault"
            finds = [find[8:] for member in end.crew for find in member.finds if find.startswith("salvage:")]
            for member in end.crew:
                self.debts[int(member.id)] += 40 * member.expenses
        hour = self.berthing(state, state.hour, 6)
        self.wallet += pay
        self.bill += max(0, 140 - 30 * beaten) * is_fined + 40 * left + 60 * dead
        self.berthing(state, hour, bool(left) + 2 * dead)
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
