"""Odds found the slow way: by having the rules play every face of every die. No odds table is asked."""

from tui_salvage.engine import Load, Seeded, decide, legal_actions
from tui_salvage.engine import events as ev
from tui_salvage.engine.combat import throw_now

MOST_THROWS = 500
_COUNTED = {}


class TooManyThrowsError(Exception):
    pass


class _Faces:
    """These faces, then the lowest of each die, with a note of how many sides each had."""

    def __init__(self, faces):
        self.faces, self.sides = list(faces), []
        self.pick = Seeded("counting").pick

    def throw(self, seat, sides):
        self.sides.append(sides)
        if len(self.faces) < len(self.sides):
            self.faces.append(1)
        return self.faces[len(self.sides) - 1]

    def flip(self, seat):
        return self.throw(seat, 2) == 2


def of_kind(step, kind, seat=None):
    return [
        event
        for event in step.events
        if isinstance(event, kind) and seat in (None, getattr(event, "seat", None))
    ]


def _count(state, action):
    """The chance of the actor's success and of its failure, each with faces that bring it about."""
    found, faces = {}, []
    for _ in range(MOST_THROWS):
        luck = _Faces(faces)
        step = decide(state, action, luck)
        chance = 1.0
        for sides in luck.sides:
            chance /= sides
        is_success = bool(of_kind(step, ev.Hit | ev.WonClash, state.actor))
        found[is_success] = (found.get(is_success, (0,))[0] + chance, tuple(luck.faces))
        faces = luck.faces
        while faces and faces[-1] == luck.sides[len(faces) - 1]:
            faces.pop()
        if not faces:
            return found
        faces[-1] += 1
    return None


def ways(state, load):
    """A throw's chance and step, by whether it succeeds. Raises TooManyThrowsError if that is too slow."""
    is_fight = state.phase == "fight"
    against = (
        state.mob_at(state.mover.at).threat
        if is_fight
        else throw_now(state, state.turn, "attack", state.attack)
    )
    throw = (throw_now(state, state.actor, state.phase, load.dice), against)
    if throw not in _COUNTED:
        _COUNTED[throw] = _count(state, load)
    if _COUNTED[throw] is None:
        raise TooManyThrowsError
    return {
        won: (chance, decide(state, load, _Faces(faces))) for won, (chance, faces) in _COUNTED[throw].items()
    }


def loads(state):
    return [action for action in legal_actions(state) if isinstance(action, Load)]


def success(state, load):
    """The chance to hit or to win the clash. An attack meets the best defence."""
    if state.phase != "attack":
        return ways(state, load).get(True, (0,))[0]
    defending = decide(state, load, Seeded("counting")).state
    return 1 - max(success(defending, defence) for defence in loads(defending))


def standing(state, load, memo=None):
    """The chance to beat the mob with no collapse, throwing this load and then the best ones."""
    memo = {} if memo is None else memo
    total = 0
    for chance, step in ways(state, load).values():
        after = step.state
        if after.phase != "fight":
            total += chance * (not of_kind(step, ev.Collapsed))
            continue
        key = (after.mover, after.hits_left(after.mover.at))
        if key not in memo:
            memo[key] = max(standing(after, again, memo) for again in loads(after))
        total += chance * memo[key]
    return total
