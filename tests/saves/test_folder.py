import os
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.platforms import not_on_windows
from tests.saves.samples import DATA, ENDS, HEADER, PAYLOADS, STEPS, contents, flipped, framed, saved
from tui_salvage.engine import legal_actions
from tui_salvage.engine.score import score
from tui_salvage.saves.errors import SaveError, SaveInUseError
from tui_salvage.saves.folder import (
    Summary,
    delete_save,
    find_save,
    latest_unfinished,
    list_saves,
    path_for,
    save_folder,
)
from tui_salvage.saves.games import rescue
from tui_salvage.saves.writer import Writer
from tui_salvage.session.match import Session


def oldest_first(folder, **saves):
    for seconds, (name, data) in enumerate(saves.items()):
        os.utime(saved(folder, data, name), (seconds, seconds))


def test_salvage_home_replaces_the_platforms_folder(salvage_home, monkeypatch):
    assert save_folder() == salvage_home
    monkeypatch.setenv("SALVAGE_HOME", "")
    assert save_folder().name == "tui-salvage"


def test_a_new_save_is_named_for_its_local_time_and_rival(salvage_home):
    header = replace(HEADER, started=HEADER.started.replace(tzinfo=None).astimezone())
    assert path_for(header) == salvage_home / "2026-12-31-2305-random.salvage"


def test_a_missing_folder_holds_no_saves_and_is_not_made(salvage_home):
    salvage_home.rmdir()
    assert (list_saves(), latest_unfinished(), salvage_home.exists()) == ([], None, False)


def test_saves_are_listed_by_their_latest_move_whatever_their_files_say(salvage_home):
    oldest_first(salvage_home, over=DATA, fresh=DATA[: ENDS[0]], torn=DATA[: ENDS[30] + 5])
    listed = list_saves()
    assert [save.name for save in listed] == ["over", "torn", "fresh"]
    for save, state in zip(listed, (STEPS[-1].state, STEPS[30].state, STEPS[0].state), strict=True):
        assert save.header == HEADER
        assert (save.round, save.result) == (state.round, state.result)
        assert save.scores == (score(state, 0).total, score(state, 1).total)


@not_on_windows("a folder on Windows cannot hold a pipe")
def test_bad_files_neither_hide_nor_hang_the_others(salvage_home):
    oldest_first(
        salvage_home,
        good=DATA,
        empty=b"",
        bent=flipped(DATA, ENDS[4] + 20),
        junk=framed([*PAYLOADS[:4], b"\xc1"]),
        bare=framed(PAYLOADS[:1]),
    )
    (salvage_home / "folder.salvage").mkdir()
    os.mkfifo(salvage_home / "pipe.salvage")
    (salvage_home / "loop.salvage").symlink_to("loop.salvage")
    (salvage_home / "notes.txt").touch()
    listed = {save.name: save for save in list_saves()}
    assert isinstance(listed.pop("good"), Summary)
    assert {name: save.error.cause.split(":")[0] for name, save in listed.items()} == {
        "empty": "the file is empty",
        "bent": "damaged in decision 5",
        "junk": "damaged in decision 3",
        "bare": "damaged in the set-up",
        "folder": "not a regular file",
        "pipe": "not a regular file",
        "loop": "cannot read",
    }


def test_the_latest_unfinished_game_passes_over_finished_and_unreadable_ones(salvage_home):
    oldest_first(salvage_home, newer=DATA[: ENDS[2]], older=DATA[: ENDS[1]], over=DATA, empty=b"")
    assert latest_unfinished().path == salvage_home / "newer.salvage"


def test_a_damaged_game_is_the_one_to_continue_if_it_is_the_latest(salvage_home):
    oldest_first(salvage_home, older=DATA[: ENDS[2]], damaged=DATA[: ENDS[5]] + bytes(40))
    assert latest_unfinished().path == salvage_home / "damaged.salvage"


def test_a_save_is_found_by_path_or_name(salvage_home, tmp_path, monkeypatch):
    path = saved(salvage_home, name="v1.2")
    monkeypatch.chdir(tmp_path)
    Path("v1.2").mkdir()
    assert find_save("v1.2") == find_save("v1.2.salvage") == find_save(str(path)) == path
    saved(tmp_path, name="v1.2")
    assert find_save("v1.2.salvage") == Path("v1.2.salvage")


@pytest.mark.parametrize("name", ["absent", "", "x" * 5000], ids=["absent", "blank", "long"])
def test_an_unknown_name_is_refused(name):
    with pytest.raises(SaveError, match="no such file or saved game"):
        find_save(name)


def test_only_a_closed_game_can_be_deleted(salvage_home):
    path = saved(salvage_home)
    with closing(Writer.open(path)), pytest.raises(SaveInUseError):
        delete_save(path)
    assert contents(salvage_home) == {"game.salvage": DATA}
    delete_save(path)
    assert contents(salvage_home) == {}
    with pytest.raises(SaveError, match="cannot delete"):
        delete_save(path)


def test_an_old_game_that_goes_on_becomes_the_latest(salvage_home):
    for path in (Path(__file__).parents[1] / "samples").glob("format-[1-4]*.salvage"):
        saved(salvage_home, path.read_bytes(), path.stem)
    starts = [save.header.started for save in list_saves()]
    assert starts == sorted(starts, reverse=True)
    with Session.resume(salvage_home / "format-1-match-in-play.salvage") as session:
        session.play(legal_actions(session.state)[0])
    assert latest_unfinished().path == session.path


def test_a_rescued_copy_is_continued_in_place_of_its_damaged_save(salvage_home):
    damaged = saved(salvage_home, flipped(DATA, ENDS[4] + 20))
    assert latest_unfinished().path == damaged
    assert rescue(damaged) == latest_unfinished().path


def test_the_folder_on_a_mac_follows_xdg_only_if_games_are_there(tmp_path, monkeypatch):
    monkeypatch.delenv("SALVAGE_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr("sys.platform", "darwin")
    assert save_folder() == Path.home() / "Library/Application Support/tui-salvage"
    (tmp_path / "tui-salvage").mkdir()
    assert save_folder() == tmp_path / "tui-salvage"
