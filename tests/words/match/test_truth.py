"""Each chance and consequence that a preview or an alert states, against what the rules really do."""

import re
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.engine.counting import TooManyThrowsError, loads, of_kind, standing, success, ways
from tests.engine.test_properties import generated, invented
from tests.tables import box, random_game
from tui_salvage.choices.match.habit import habit
from tui_salvage.engine import Close, Install, Load, Move, Retreat, Seeded, decide, legal_actions, other
from tui_salvage.engine import events as ev
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.previews import preview
from tui_salvage.words.match.stakes import alerts
from tui_salvage.words.names import percent

built_in = st.builds(
    box, coin_any_time=st.booleans(), chips_return=st.booleans(), rounds=st.sampled_from([24, 6])
)
games = st.builds(random_game, st.integers(0, 10**6), built_in | generated | invented)


def after(state, action):
    return decide(state, action, Seeded("truth"))


def says(text, pattern, chance):
    """Check the chance that stands for the `%` in the pattern. An exact half may round either way."""
    stated = re.search(pattern.replace("%", r"([<>]?\d+%)"), text)
    assert stated, (text, pattern)
    assert stated[1] in {percent(abs(chance + error)) for error in (-1e-13, 1e-13)}, (text, chance)


def clash_ends(state, attack):
    """Every step that can end the clash, by whether the attacker wins."""
    defending = after(state, attack).state
    ends = {True: [], False: []}
    for defence in loads(defending):
        for defender_wins, (_, step) in ways(defending, defence).items():
            ends[not defender_wins].append(step)
    return ends


def fight_ends(state, seen):
    """Every way in which a fight can end from here, short of pulling back."""
    for load in loads(state):
        for _, step in ways(state, load).values():
            if step.state.phase != "fight":
                yield step
            elif (key := (step.state.mover, step.state.hits_left(state.mover.at))) not in seen:
                seen.add(key)
                yield from fight_ends(step.state, seen)


def victories(step):
    """Every way in which the mover, having got this far, can come out on top."""
    if step.state.phase != "fight":
        return [step]
    return [end for end in fight_ends(step.state, set()) if of_kind(end, ev.Beat)]


def is_doomed(step):
    return all(of_kind(end, ev.Collapsed) for end in victories(step))


def check_setback(state, load, told, is_whole):
    """What is said of a miss or a lost clash. Only a move's preview may leave some of it out."""
    text, seat = f"{told.detail} {told.warning}", state.actor
    if state.phase == "attack":
        failures = clash_ends(state, load)[False]
    else:
        failures = [step for won, (_, step) in ways(state, load).items() if not won]
    if not failures:
        assert not re.search("[Aa] miss|Losing", text)
        return
    assert "It cannot" not in text
    failure, mech = failures[0], state.mechs[seat]
    is_lost = bool(failure.state.result) and failure.state.result.winner != seat
    is_collapse = bool(of_kind(failure, ev.Collapsed, seat))
    is_sunk = state.phase == "fight" and not is_collapse and is_doomed(failure)
    is_sunk = is_sunk and not is_doomed(replace(failure, state=state))
    is_trapped = is_sunk and bool(of_kind(after(failure.state, Retreat()), ev.Collapsed))
    for pattern, is_so in {
        "(A miss|Losing) here loses the game": is_lost,
        "A miss collapses you": is_collapse and not is_lost,
        "A miss makes a collapse certain": is_trapped,
        "After a miss, pull back or collapse": is_sunk and not is_trapped,
    }.items():
        is_said = bool(re.search(pattern, text))
        assert is_said == is_so or not (is_said or is_whole), (pattern, text)
    if not (stated := re.search(r"(?:A miss|Losing|you, and) costs ([^.]*)", text)):
        assert is_lost or not is_whole
        return
    left = failure.state.mechs[seat]
    assert ("a cell" in stated[1]) == (len(left.cells) < len(mech.cells))
    assert ("the haul" in stated[1]) == bool(of_kind(failure, ev.Dropped, seat))
    spent = [str(die) for event in of_kind(failure, ev.Spent, seat) for die in event.dice]
    assert re.findall(r"d(\d+)", stated[1]) == spent
    if failure.state.phase == "fight" and state.phase == "fight":
        assert stated[1].startswith(f"{mech.hp - left.hp} HP") == (left.hp < mech.hp)
        assert (f"{mech.fuel - left.fuel} FUEL" in stated[1]) == (left.fuel < mech.fuel)


def best_standing(state):
    return max(standing(state, load) for load in loads(state))


def check_load(state, load, told):
    check_setback(state, load, told, is_whole=True)
    says(told.gist, "^% to", success(state, load))
    if state.phase == "fight" and "a win collapses you" in told.gist:
        assert best_standing(state) == 0
        assert told.warning
    elif state.phase == "fight":
        says(told.gist, "% to win the fight", standing(state, load))
    elif state.phase == "attack" and (wins := clash_ends(state, load)[True]):
        assert told.warning if is_doomed(wins[0]) else "collapse" not in told.warning
        if wins[0].state.phase == "fight":
            says(told.detail, "Then % to beat", standing(wins[0].state, habit(wins[0].state)))


def check_prize(state, gist, ends):
    seat, mech, gist = state.turn, state.mover, gist.partition(";")[0]
    for end in ends:
        held = end.state.mechs[seat]
        if "win the game" in gist:
            assert end.state.result.winner == seat
        assert set(re.findall(r"(\w+) cell", gist)) <= set(held.cells) - set(mech.cells)
        taken = of_kind(end, ev.PickedUp)
        handed = [event.piece for event in of_kind(end, ev.Handed)]
        dice = {die for event in taken for die in event.dice}
        assert {int(die) for die in re.findall(r"\bd(\d+)", gist)} <= {*dice, *handed}
        for points in re.findall(r"(\d+) scrap", gist) if not handed else ():
            # A card can add what it takes from the mecha to the loot.
            assert int(points) in {
                state.components.scrap_points.of(chips)
                for chips in (taken[0].scrap, state.contents(taken[0].node).scrap)
            }


def die_lost(state, seen):
    """The chance that the cursor's loads end the fight with a die gone, by counting every face."""
    total = 0
    for chance, step in ways(state, habit(state)).values():
        then, gone = step.state, of_kind(step, ev.Spent | ev.Dropped)
        if any(set(event.dice) & set(state.mover.ammo) for event in gone):
            total += chance
        elif then.phase == "fight":
            if (key := (then.mover, then.hits_left(then.mover.at))) not in seen:
                seen[key] = die_lost(then, seen)
            total += chance * seen[key]
    return total


def check_battle(state, arrival, told):
    there = arrival.state
    load = habit(there)
    named = " ".join(f"d{die}" for die in load.dice) or "no dice"
    assert re.search(f"[Ww]ith {named}[,.]", told.detail) or (not load.dice and "Strength" in told.detail)
    check_setback(there, load, told, is_whole=False)
    if there.phase == "fight":
        wins, chance = [arrival], standing(there, load)
        if risk := die_lost(there, {}):
            says(told.gist, "% to lose a die", risk)
            says(told.shorter.detail, "% to lose a die", risk)
        else:
            assert "to lose a die" not in told.gist
    else:
        wins, chance = clash_ends(there, load)[True], success(there, load)
        if wins[0].state.phase == "fight":
            chance *= standing(wins[0].state, habit(wins[0].state))
    ends = [end for win in wins for end in victories(win)]
    if "a win collapses you" in told.gist:
        assert all(of_kind(end, ev.Collapsed) for end in ends)
        return
    standing_ends = [end for end in ends if not of_kind(end, ev.Collapsed)]
    says(told.gist, ": % to win", chance if standing_ends else 0)
    check_prize(state, told.gist, standing_ends)


def can_win_at(state, node):
    """Whether the mover can win outright by this move."""
    step = after(state, Move(node))
    ends = [step]
    if step.state.phase == "attack":
        ends = clash_ends(step.state, Load())[True]
    return any(
        end.state.result and end.state.result.by != "count" and end.state.result.winner == state.turn
        for end in ends
    )


def rivals_wins(state, seat):
    """Where the rival can win next, whatever this seat still chooses in its turn."""
    if state.phase in ("site", "install"):
        return set.intersection(*(rivals_wins(after(state, end).state, seat) for end in legal_actions(state)))
    is_rivals_move = state.phase == "move" and state.turn == other(seat)
    return {move.to for move in legal_actions(state) if is_rivals_move and can_win_at(state, move.to)}


def check_peaceful(state, step, told):
    seat, text, then = state.turn, f"{told.gist} {told.detail}".lower(), step.state
    assert ("collapse" in text) == bool(of_kind(step, ev.Collapsed))
    assert ("refill at home" in text) == bool(of_kind(step, ev.Refilled))
    assert ("may close" in text) == (then.phase == "site")
    assert ("you lose on points" in told.warning) == bool(then.result and then.result.winner != seat)
    if isinstance(step.action, Close):
        assert ("install a mod" in text) == (then.phase == "install")
        assert ("rearm" in text) == bool(state.supply)
    else:
        assert ("run closes" in text) == bool(of_kind(step, ev.Closed))
    if isinstance(step.action, Move):
        check_prize(state, told.gist, [step])
    for fuel in re.findall(r"(\d+) FUEL", f"{told.detail} {told.warning}"):
        assert int(fuel) == then.mechs[seat].fuel
    for moves in re.findall(r"close in (\d+)", text):
        assert int(moves) <= state.components.rounds - state.round
    wins = sorted(rivals_wins(then, seat))
    stated = told.warning.partition("The rival can then win at")[2]
    assert sorted(re.findall(r"[A-Z]\d?", stated)) == wins


def check(state, action):
    told = preview(state, action)
    if isinstance(action, Load):
        check_load(state, action, told)
    elif (step := after(state, action)).state.phase in ("attack", "fight"):
        check_battle(state, step, told)
    elif not isinstance(action, Install):
        check_peaceful(state, step, told)


@settings(max_examples=25, deadline=None)
@given(games)
def test_every_preview_is_true(steps):
    for step in steps:
        for action in legal_actions(step.state):
            with suppress(TooManyThrowsError):
                check(step.state, action)


@settings(max_examples=40, deadline=None)
@given(games)
def test_the_movers_alert_names_its_wins_and_no_alert_outlasts_the_turns(steps):
    for state in (step.state for step in steps if step.state.phase == "move"):
        lines = {line.seat: line.text for line in alerts(state, Cast(("a", "b"))) if "can win" in line.text}
        with suppress(TooManyThrowsError):
            wins = [move.to for move in legal_actions(state) if can_win_at(state, move.to)]
            assert re.findall(r"[A-Z]\d?", lines.get(state.turn, "")) == wins
        if state.turn == 1 and state.round == state.components.rounds:
            assert 0 not in lines


@settings(max_examples=15, deadline=None)
@given(games)
def test_a_clash_on_a_mobs_node_is_previewed_truly(steps):
    for state in (step.state for step in steps if step.state.phase == "move" and step.state.turn == 0):
        for move in (move for move in legal_actions(state) if state.mob_at(move.to)):
            ambush = replace(state, mechs=(state.mover, replace(state.mechs[1], at=move.to, reboot=0)))
            attacking = after(ambush, move).state
            with suppress(TooManyThrowsError):
                check(ambush, move)
                check(attacking, habit(attacking))
