import pytest
from msgspec.structs import replace

from tests.tables import box, random_game
from tui_salvage.core.actions import RuleBreakError
from tui_salvage.engine import Move, Step, game_dice, set_up
from tui_salvage.engine import events as ev
from tui_salvage.engine.components import Refit
from tui_salvage.saves.match import audit

GAME = random_game(3)


def with_step(number, **changes):
    return [*GAME[:number], replace(GAME[number], **changes), *GAME[number + 1 :]]


def test_a_fair_game_passes_and_so_does_one_cut_short():
    assert audit(GAME) is None
    assert audit(GAME[:9]) is None


def test_a_game_with_a_refit_for_each_seat_passes():
    assert audit([set_up(box(), game_dice(1, 0), (Refit(fuel=-3), Refit(hp=5, mods=("ram-prow",))))]) is None


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        (ev.Deployed, {"dice": (20,)}),
        (ev.Seeded, {"face": 7}),
        (ev.Moved, {"fuel": 0}),
        (ev.Threw, {"bonus": 9}),
        (ev.Threw, {"rolls": (ev.Roll(6, (21,)),)}),
        (ev.Flipped, {"circles": (True, True, True)}),
        (ev.Missed, {"hp": 0}),
        (ev.PickedUp, {"scrap": ("resin",) * 3}),
        (ev.Ended, {"winner": 1 - GAME[-1].state.result.winner}),
    ],
)
def test_a_changed_event_fails_at_its_step(kind, changes):
    number, step = next((n, s) for n, s in enumerate(GAME) if any(isinstance(e, kind) for e in s.events))
    events = tuple(replace(event, **changes) if isinstance(event, kind) else event for event in step.events)
    with pytest.raises(RuleBreakError, match=f"^decision {number} " if number else "^the set-up"):
        audit(with_step(number, events=events))


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        (with_step(1, events=GAME[1].events[:-1]), "records nothing where"),
        (with_step(1, events=(*GAME[1].events, ev.Struck(0, 1))), "the rules give nothing"),
        (with_step(1, action=Move("E")), "cannot move E"),
        (with_step(1, action=None), "it has no action"),
        ([GAME[0], *GAME[2:]], "decision 1 "),
        ([*GAME, Step(Move("G1"), (), GAME[-1].state)], "the game is over"),
        (with_step(1, state=replace(GAME[1].state, round=9))[:2], "decision 1 .* state"),
    ],
)
def test_a_tampered_game_fails(steps, why):
    with pytest.raises(RuleBreakError, match=why):
        audit(steps)
