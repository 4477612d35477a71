"""First aid, suit repair and putting out fires."""

from collections.abc import Iterator
from typing import Self

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import Status
from tui_salvage.boarding.checks import roll_modifier
from tui_salvage.boarding.dice import Purpose
from tui_salvage.boarding.orders.base import AtCell, ForFriend, android_objection, tool
from tui_salvage.boarding.sight import touches
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.turn import Turn
from tui_salvage.boarding.wreck import Cell

HEALING_DIE = 4
_CURABLE: tuple[Status, ...] = ("bleeding", "poisoned")


class Heal(ForFriend, frozen=True):
    """Revives a Downed member. With first aid, it also treats each member who stands, once a job."""

    verb = "heal"

    def friend_objection(self, state: State, member: Figure, friend: Figure) -> str | None:
        name = friend.sheet.name
        if not member.effects["medkit"]:
            return "that needs a medkit"
        if friend.effects["android"]:
            return "an android needs repair instead"
        if not (friend.is_up and member.effects["first_aid"]):
            return None if friend.fate == "downed" else f"{name} is not Downed"
        if friend.had_first_aid:
            return f"{name} has had first aid in this job"
        return None if friend.sheet.hp < friend.profile.max_hp else f"{name} is not hurt"

    def bonus(self, state: State) -> int:
        """What is added to the die."""
        member = state.figures[self.who]
        return member.effects["healing"] + roll_modifier(state, member)

    def resolve(self, turn: Turn) -> None:
        hp = turn.roll(self.who, Purpose.HEALING, HEALING_DIE, bonus=self.bonus(turn.state))
        friend = turn[self.friend]
        if friend.is_up:
            turn.emit(ev.Healed(self.friend, max(1, min(hp, friend.profile.max_hp - friend.sheet.hp))))
        else:
            turn.revive(self.friend, hp)


class Cure(ForFriend, frozen=True):
    """Ends one of bleeding, poison and disease, in that order."""

    verb = "cure"

    def friend_objection(self, state: State, member: Figure, friend: Figure) -> str | None:
        if not member.effects["medkit"]:
            return "that needs a medkit"
        ills = friend.effects["diseased"] or set(friend.statuses) & set(_CURABLE)
        is_ill = friend.fate != "dead" and ills
        return None if is_ill else f"{friend.sheet.name} is not bleeding, poisoned or diseased"

    def resolve(self, turn: Turn) -> None:
        friend, injuries = turn[self.friend], turn.state.catalogue.injuries
        if status := next((status for status in _CURABLE if status in friend.statuses), None):
            turn.emit(ev.Relieved(self.friend, status))
        else:
            disease = next(key for key in friend.sheet.injuries if "diseased" in injuries[key].effects)
            turn.emit(ev.Recovered(self.friend, disease))


class Reboot(ForFriend, frozen=True):
    """Repairs a Downed android."""

    verb = "reboot"
    test = ("PRE", "repair")
    can_be_retried = True

    def friend_objection(self, state: State, member: Figure, friend: Figure) -> str | None:
        if not (friend.effects["android"] and friend.fate == "downed"):
            return f"{friend.sheet.name} is not a Downed android"
        return android_objection(member)

    def resolve(self, turn: Turn) -> None:
        if self.passes(turn):
            bonus = roll_modifier(turn.state, turn[self.who])
            turn.revive(self.friend, turn.roll(self.who, Purpose.HEALING, HEALING_DIE, bonus=bonus))


class Patch(ForFriend, frozen=True):
    """Seals a suit. A Breach Kit is used before tape, and also refills it, or a sound suit that is empty."""

    verb = "patch"
    test = ("PRE", "patch suit")
    can_be_retried = True

    def friend_objection(self, state: State, member: Figure, friend: Figure) -> str | None:
        if not member.effects["patch"]:
            return "that needs Duc Tape or a Breach Kit"
        can_refill = member.effects["refills"] and friend.sheet.suit and not friend.oxygen
        if friend.fate == "dead" or not (friend.breached or can_refill):
            return f"{friend.sheet.name}'s suit is not breached"
        return None

    def resolve(self, turn: Turn) -> None:
        member, friend = turn[self.who], turn[self.friend]
        if not self.passes(turn):
            return
        item = tool(turn.state, member, "refills") or tool(turn.state, member, "patch")
        assert item is not None
        turn.use(self.who, item)
        if friend.breached:
            turn.emit(ev.SuitSealed(self.friend))
        if member.effects["refills"]:
            turn.emit(ev.Breathed(self.friend, friend.effects["oxygen"], "refill"))
        if friend.fate == "downed" and friend.suffocated:
            turn.revive(self.friend, 1)


class Douse(ForFriend, frozen=True):
    verb = "douse"

    def friend_objection(self, state: State, member: Figure, friend: Figure) -> str | None:
        return None if "burning" in friend.statuses else f"{friend.sheet.name} is not on fire"

    def resolve(self, turn: Turn) -> None:
        turn.emit(ev.Relieved(self.friend, "burning"))


def _fires(state: State) -> list[Cell]:
    """The burning cells, and those of members who are on fire."""
    alight = [member.at for member in state.crew if member.is_up and "burning" in member.statuses]
    return list(dict.fromkeys((*state.fires, *alight)))


class Foam(AtCell, frozen=True):
    """Puts out a cell, and whoever is on it."""

    verb = "foam"

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        return (cls(member.id, fire) for fire in _fires(state) if member.effects["foam"])

    def own_objection(self, state: State, member: Figure) -> str | None:
        if not member.effects["foam"]:
            return "that needs a Fire Foam Gun"
        is_near = self.at in _fires(state) and touches(state, member.at, self.at)
        return None if is_near else "no fire is within reach there"

    def resolve(self, turn: Turn) -> None:
        gun = tool(turn.state, turn[self.who], "foam")
        assert gun is not None
        turn.use(self.who, gun)
        if self.at in turn.state.fires:
            turn.emit(ev.FireOut(self.at))
        if (figure := turn.state.figure_at(self.at)) and "burning" in figure.statuses:
            turn.emit(ev.Relieved(figure.id, "burning"))
