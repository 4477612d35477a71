import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.platforms import not_on_windows
from tests.saves.samples import DATA, ENDS, HEADER, STEPS, contents, flipped, saved
from tests.tables import box, random_game
from tui_salvage.engine import IllegalActionError, Move, legal_actions
from tui_salvage.errors import SalvageError
from tui_salvage.saves.errors import DamagedSaveError, SaveError, SaveInUseError, WriteError
from tui_salvage.saves.games import verify_save
from tui_salvage.saves.match import HUMAN, read_match, write_match
from tui_salvage.session.match import Session
from tui_salvage.session.new_game import MAX_SEED, seat_players

BOTS = ("random", "random")
NEW_GAME = """
import os, sys
from tui_salvage.saves.errors import WriteError
from tui_salvage.session import Session
session = Session.new(("random", "random"), seed=1)
print(session.path, flush=True)
"""


@contextmanager
def other_process(script):
    """A process that starts a game with seed 1 and then runs the script, and the path of its save."""
    command = [sys.executable, "-c", NEW_GAME + script]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, Path(process.stdout.readline().strip())
        finally:
            process.kill()


def play_out(session):
    while not session.state.result:
        session.play(session.think())


@pytest.mark.parametrize("seed", [0, MAX_SEED])
def test_a_game_follows_from_its_seed_and_is_saved_whole(seed):
    with Session.new(BOTS, seed) as session:
        play_out(session)
    assert session.steps == verify_save(session.path).steps == random_game(seed)


def test_resuming_at_every_decision_gives_the_same_game():
    expected = random_game(2, box(rounds=20))
    assert {"fight", "site", "install"} <= {step.state.phase for step in expected}
    with Session.new(BOTS, 2, box(rounds=20)) as session:
        path = session.path
    for _ in expected[1:]:
        with Session.resume(path) as session:
            session.play(session.think())
    assert session.steps == expected


def test_a_torn_decision_rolls_the_same_when_it_is_made_again(tmp_path):
    with Session.resume(saved(tmp_path, DATA[:-3])) as session:
        session.play(STEPS[-1].action)
    assert read_match(session.path).steps == STEPS
    assert contents(tmp_path)["game.salvage.torn"] == DATA[ENDS[-2] : -3]


def test_games_started_together_get_names_and_short_seeds_of_their_own():
    with Session.new(BOTS) as one, Session.new(BOTS) as two, Session.new(BOTS) as three:
        seeds = {read_match(session.path).header.seed for session in (one, two, three)}
    assert len({one.path, two.path, three.path}) == 3
    assert len(seeds) > 1 and max(seeds) < 10**6


def test_only_the_bot_thinks_and_nobody_acts_after_the_end():
    with Session.new(("random", HUMAN), 3) as session:
        while not (state := session.state).result:
            assert session.human_to_act == (state.actor == 1)
            if session.human_to_act:
                with pytest.raises(RuntimeError):
                    session.think()
                session.play(legal_actions(state)[0])
            else:
                assert session.think() == session.think()
                session.play(session.think())
    with Session.new((HUMAN, HUMAN), HEADER.seed) as session:
        for step in STEPS[1:]:
            session.play(step.action)
        assert not session.human_to_act


def test_an_illegal_action_changes_nothing():
    with Session.new(BOTS, HEADER.seed) as session:
        before = session.path.read_bytes()
        with pytest.raises(IllegalActionError):
            session.play(Move("E"))
        assert (session.steps, session.path.read_bytes()) == (STEPS[:1], before)


@pytest.mark.parametrize(
    ("players", "seed", "cause"),
    [(BOTS, -1, "a seed is"), (BOTS, MAX_SEED + 1, "a seed is"), ((HUMAN, "ghost"), 1, "no player 'ghost'")],
)
def test_a_bad_seed_or_player_starts_no_game(salvage_home, players, seed, cause):
    with pytest.raises(SalvageError, match=cause):
        Session.new(players, seed)
    assert contents(salvage_home) == {}


def test_a_game_that_cannot_be_saved_does_not_start(salvage_home):
    salvage_home.rmdir()
    salvage_home.touch()
    with pytest.raises(WriteError, match="cannot make its folder"):
        Session.new(BOTS)


def test_a_save_with_an_unknown_player_is_not_resumed(tmp_path):
    path = tmp_path / "game.salvage"
    write_match(path, replace(HEADER, players=(HUMAN, "ghost")), STEPS[:5])
    with pytest.raises(SaveError, match="cannot resume: there is no player 'ghost'"):
        Session.resume(path)
    assert list(tmp_path.iterdir()) == [path]


def test_a_damaged_save_is_not_resumed_or_changed(tmp_path):
    data = flipped(DATA, ENDS[5])
    with pytest.raises(DamagedSaveError):
        Session.resume(saved(tmp_path, data))
    assert contents(tmp_path) == {"game.salvage": data}


def test_any_thread_may_close_a_session():
    session = Session.new(BOTS)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(session.close).result()
    with Session.resume(session.path) as resumed:
        assert resumed.steps == session.steps


def test_a_second_process_may_read_an_open_game_but_not_write():
    with other_process("input()") as (_, path):
        with pytest.raises(SaveInUseError):
            Session.resume(path)
        assert read_match(path).steps == STEPS[:1]


@pytest.mark.parametrize("shown", [1, 25])
def test_kill_9_loses_no_decision_that_was_shown(salvage_home, shown):
    script = """
while not session.state.result:
    print(session.play(session.think()).action, flush=True)
input()
"""
    with other_process(script) as (process, path):
        for _ in range(shown):
            process.stdout.readline()
        process.kill()
        shown += len(process.stdout.readlines())
        assert process.wait()
    with Session.resume(path) as session:
        assert len(session.steps) - 1 in (shown, shown + 1)
        play_out(session)
    assert verify_save(path).steps == STEPS
    assert not list(salvage_home.glob(".*.lock"))


@not_on_windows("Windows has no limit on a file's size to lower")
def test_a_full_disk_stops_play_until_there_is_room():
    script = """
import resource
limits = resource.getrlimit(resource.RLIMIT_FSIZE)
size = os.path.getsize(session.path)
resource.setrlimit(resource.RLIMIT_FSIZE, (size + 20, limits[1]))
for _ in range(2):
    try:
        session.play(session.think())
    except WriteError as error:
        print(error.cause, len(session.steps), os.path.getsize(session.path) - size)
resource.setrlimit(resource.RLIMIT_FSIZE, limits)
while not session.state.result:
    session.play(session.think())
"""
    with other_process(script) as (process, path):
        assert process.stdout.readlines() == ["cannot save: File too large 1 0\n"] * 2
    assert verify_save(path).steps == STEPS


def test_the_human_takes_the_seat_asked_for_and_a_random_one_follows_the_seed():
    first, second = (HUMAN, "random"), ("random", HUMAN)
    assert (seat_players("random", "first", 0), seat_players("random", "second", 0)) == (first, second)
    drawn = [seat_players("random", "random", seed) for seed in range(20)]
    assert set(drawn) == {first, second}
    assert drawn == [seat_players("random", "random", seed) for seed in range(20)]


def test_undo_goes_back_past_the_rivals_turn_and_survives_a_resume():
    with Session.new((HUMAN, "pilot"), 7) as session:
        assert not session.can_undo
        while session.state.round < 3:
            if session.human_to_act:
                last_asked, action = session.state, legal_actions(session.state)[-1]
            session.play(action if session.human_to_act else session.think())
        session.undo()
        assert session.state == last_asked
    with Session.resume(session.path) as resumed:
        assert (resumed.steps, resumed.marks) == (session.steps, ("practice",))
        resumed.play(action)
    assert verify_save(session.path).steps == resumed.steps


def test_a_branch_of_a_game_between_bots_seats_the_player_where_the_decision_is():
    with Session.new(BOTS, 7) as session:
        while session.state.actor == 0:
            session.play(session.think())
    with Session.branch(read_match(session.path), len(session.steps) - 1) as branch:
        assert branch.header.players == (BOTS[0], HUMAN)
        assert branch.path != session.path
    assert verify_save(branch.path).steps == session.steps
