import json
import re
import shlex
import subprocess
import sys
from itertools import count

import pytest

from tests.boarding.decks import deck, play
from tests.saves.boarding.jobs import PAYLOADS, STEPS, autoplayed, spoilt
from tests.saves.samples import contents, flipped, framed, saved
from tui_salvage.boarding.orders.moving import destinations
from tui_salvage.boarding.orders.notation import VERBS
from tui_salvage.boarding.orders.options import calls_for_expense
from tui_salvage.boarding.rules import Step
from tui_salvage.boarding.wreck import cell_name
from tui_salvage.cli.commands import games
from tui_salvage.cli.plain.boarding import situation
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.games import read_save, verify_save
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.session.new_game import NewGame
from tui_salvage.words.boarding.knowledge import knowledge_after

BOARD = ("board", "--plain", "--seed", 5)


def latest():
    return read_save(list_saves()[0].path)


def orders():
    return [str(step.action) for step in latest().steps[1:] if str(step.action) != "proceed"]


@pytest.mark.parametrize("line", ["1", "auto"])
@pytest.mark.parametrize("seed", [1, 2])
def test_one_line_repeated_finishes_a_job(salvage, line, seed):
    run = salvage("board", "--plain", "--seed", seed, typed=f"{line}\nyes\n" * 500)
    assert run.status == 0 and "\nPay: " in run.out and "\nGrade " in run.out
    assert verify_save(list_saves()[0].path).steps[-1].state.is_over


def test_a_resumed_job_rolls_the_same(salvage):
    salvage(*BOARD, typed="auto\n" * 4)
    straight = latest()
    list_saves()[0].path.unlink()
    assert "salvage resume --plain" in salvage(*BOARD, typed="auto\n" * 2).out
    salvage("resume", "--plain", typed="auto\n" * 2)
    assert latest().steps == straight.steps


def test_wrong_input_and_questions_cost_nothing(salvage):
    wrong = ["dance", "9 end", "move z99", "fire q", "go moon", "member 7", "undo", "proceed", "reroll 9"]
    questions = [
        "help",
        "map",
        "look",
        "look k7 zz",
        "status",
        "go",
        "more",
        "expenses",
        "next",
        "",
        "0",
        "99",
    ]
    run = salvage(*BOARD, typed="\n".join([*wrong, *questions]))
    assert run.out.count("Nothing has changed.") == len(wrong)
    assert run.out.isascii() and orders() == []


def test_an_order_is_for_the_member_shown_unless_it_names_another(salvage):
    salvage(*BOARD, typed="member 3\nend\n4 END\nnext\nend\n")
    assert orders() == ["3 end", "4 end", "2 end"]


def test_a_cell_alone_is_a_move_which_can_be_undone(salvage):
    salvage(*BOARD)
    state = latest().steps[-1].state
    member = state.ready[0]
    cell = cell_name(next(cell for cell in destinations(state, member)[1] if cell != member.at))
    salvage("resume", "--plain", typed=f"{cell}\nundo\n")
    assert orders() == [f"1 move {cell}", "undo"]
    assert latest().steps[-1].state.figures == state.figures


def test_a_number_plays_the_approach_and_then_the_order(salvage):
    def looting(seed):
        for save in list_saves():
            save.path.unlink()
        out = salvage("board", "--plain", "--seed", seed, typed="more\n").out
        return re.search(r"^(\d+)\. Loot .* moving to", out, re.MULTILINE)

    key = next(filter(None, map(looting, range(40))))[1]
    salvage("resume", "--plain", typed=f"7\n{key}\n")
    assert [order.split()[1] for order in orders()] == ["move", "loot"]


def test_a_number_that_would_forfeit_the_job_asks_first(salvage):
    run = salvage(*BOARD, typed="1\n1\n1\n1\n3\n3\n")
    assert "The job is not done." in run.out and "Nothing has changed." in run.out
    assert "leave" not in " ".join(orders())
    salvage("resume", "--plain", typed="3\nyes\n")
    assert orders()[-1] == "1 leave"


def test_the_crew_of_a_finished_job_boards_the_next(salvage):
    salvage(*BOARD, typed="auto\n" * 2)
    first = list_saves()[0]
    assert "still aboard" in salvage("board", "--plain", "--crew", first.name).err
    advice = salvage("resume", "--plain", typed="auto\n" * 99).out.splitlines()[-1]
    assert salvage(*shlex.split(advice.partition("run: salvage ")[2])).status == 0
    (second,) = (save for save in list_saves() if save.path != first.path)
    before, after = read_save(first.path).steps[-1].state.crew, read_save(second.path).steps[0].state.crew
    assert [m.sheet.name for m in before if m.fate != "dead"] == [
        new.sheet.name for old, new in zip(before, after, strict=True) if old.fate != "dead"
    ]


def test_go_travels_for_one_round_at_most(salvage):
    place = salvage(*BOARD, typed="go\n").out.partition("Places to go: ")[2].partition(",")[0]
    salvage("resume", "--plain", typed=f"go {place}\n")
    assert {step.state.round for step in latest().steps[1:] if str(step.action) != "proceed"} == {1}
    assert orders()[0].split()[1] == "move"


def test_play_pauses_for_an_expense_which_a_number_claims(salvage):
    seed, steps = next(
        (seed, steps[: number + 1])
        for seed in count()
        for steps in [autoplayed(seed)]
        for number, step in enumerate(steps)
        if calls_for_expense(step.state, step.events)
    )
    with BoardingSession.new(seed) as session:
        for step in steps[1:]:
            session.play(step.action)
    assert "\n1. Carry on.\n2. " in salvage("resume", "--plain", typed="2\n").out
    assert sum(member.expenses for member in latest().steps[len(steps)].state.crew) == 1


def test_the_screens_start_with_no_save(salvage, salvage_home, monkeypatch):
    assert "salvage board --plain" in salvage("board").err
    shown = []
    monkeypatch.setattr(games, "require_terminal", lambda instead: None)
    monkeypatch.setattr(games, "show", lambda args, opening: shown.append(opening))
    salvage("board", "--seed", 7, "--ascii")
    assert (shown, contents(salvage_home)) == ([NewGame("job", 7)], {})


def test_the_commands_take_a_job(salvage, salvage_home):
    saved(salvage_home, framed(PAYLOADS))
    assert "Boarding job" in salvage("saves").out
    assert f"sound, {len(STEPS) - 1} decisions" in salvage("verify", "game").out
    assert "\nRound 1\n" in salvage("replay", "--text", "game").out
    *decisions, end = map(json.loads, salvage("replay", "--json", "game").out.splitlines())
    assert [line["action"] for line in decisions] == [str(step.action) for step in STEPS[1:]]
    assert end["position"]["success"] is STEPS[-1].state.success


@pytest.mark.parametrize("command", [["review"], ["resume", "--plain", "--level", "ace"]])
def test_what_is_only_for_a_match_refuses_a_job_in_a_line(salvage, salvage_home, command):
    saved(salvage_home, framed(PAYLOADS[:4]))
    run = salvage(*command, "game")
    assert run.status == 1 and "boarding job" in run.err and run.err.count("\n") == 1


def test_the_record_and_the_daily_challenge_ignore_jobs(salvage, salvage_home):
    blank = salvage("record")
    saved(salvage_home, framed(PAYLOADS))
    assert salvage("record") == blank
    assert salvage("daily", "--plain").status == 0
    assert [save.kind for save in list_saves()] == ["match", "job"]


@pytest.mark.parametrize("seed", range(25))
def test_a_spoilt_save_is_refused_in_a_line_or_plays_on(salvage, salvage_home, seed):
    saved(salvage_home, spoilt(seed))
    typed = "map\nlook\nstatus\nmore\nexpenses\nauto\nauto\n"
    for command in (["verify"], ["replay", "--text"], ["resume", "--plain"]):
        run = salvage(*command, "game", typed=typed)
        assert run.err.count("\n") == run.status <= 1
        assert "\x1b" not in run.out + run.err


TITLE_AND_MATCH = """
import asyncio, sys
from tui_salvage.cli import main
from tui_salvage.ui.app import SalvageApp

async def title():
    async with SalvageApp().run_test() as pilot:
        await pilot.pause()

asyncio.run(title())
for command in ("saves", "play --plain", "resume --plain"):
    assert main(command.split()) == 0
sys.exit(", ".join(name for name in sys.modules if "boarding" in name) or 0)
"""


def test_neither_the_title_nor_a_match_loads_the_boarding_rules(salvage_home):
    saved(salvage_home, framed(PAYLOADS[:4]), "begun")
    saved(salvage_home, flipped(framed(PAYLOADS), len(framed(PAYLOADS[:7])) + 20), "damaged")
    run = subprocess.run([sys.executable, "-c", TITLE_AND_MATCH], input="", capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    assert "Boarding job" in run.stdout


def test_a_member_who_cannot_shoot_is_told_why(salvage):
    out = "".join(salvage("board", "--plain", "--seed", seed, typed="4\nauto\n" * 30).out for seed in (3, 4))
    assert "\nShoot: there is no shooting or throwing in melee. Nothing has changed.\n" in out
    assert "\n41. Fire " in out


def test_a_number_out_of_range_changes_nothing(salvage):
    numbers = ("0", "-1", "9" * 30, "²")
    lines = [
        line
        for verb in (*VERBS, "member", "look", "go")
        for n in numbers
        for line in (f"{verb} {n}", f"{n} {verb}")
    ]
    run = salvage(*BOARD, typed="\n".join([*numbers, *lines, ""]))
    assert (run.status, run.err, orders()) == (0, "", [])


def test_rules_reads_the_manual_by_its_headings_or_by_any_word(salvage):
    out = salvage(*BOARD, typed="rules\nrules alarm\nrules leaving melee\nrules zzz\n").out
    assert "sneak, ambush or fight; greed and the alarm" in out and "No topic has that word." in out
    assert "Cracking a strongbox." in out and "Each opponent tests AGI to hold you." in out


def test_the_autoplay_goes_on_with_its_round_once_an_expense_is_declined(salvage):
    salvage("board", "--plain", "--seed", 6, typed="auto\nauto\n")
    paused = latest().steps[-1]
    assert paused.state.ready and calls_for_expense(paused.state, paused.events)
    salvage("board", "--plain", "--seed", 6, typed="auto\nauto\n1\n")
    assert len(latest().steps) > len(read_save(list_saves()[1].path).steps)


def test_an_awake_hostile_that_has_gone_out_of_sight_is_still_listed():
    state = deck("1.....S . .")
    known = knowledge_after([Step(None, (), state)]).after_all(play(state, "1 move a3").events)
    assert "Scavenger a was last seen at g1, in round 1." in situation(known, known.state.figures["1"])


def test_a_typed_move_says_when_it_is_a_run(salvage):
    salvage(*BOARD, typed="quit\n")
    state = latest().steps[-1].state
    reach, cells = destinations(state, state.ready[0])
    near, far = (cell_name(pick(cells, key=reach.cost.get)) for pick in (min, max))
    said = ["run that uses the action." in salvage(*BOARD, typed=f"move {to}\n").out for to in (near, far)]
    assert said == [False, True]
