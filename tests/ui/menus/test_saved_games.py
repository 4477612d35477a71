from tests.ui.driver import playing, saved_game
from tui_salvage.saves.folder import list_saves
from tui_salvage.session.match import Session


async def test_bad_files_are_named_and_hide_no_other_save(salvage_home):
    path = saved_game(decisions=4)
    (salvage_home / "letter.salvage").write_text("Dear crew")
    (salvage_home / "blank.salvage").touch()
    async with playing() as person:
        await person.choose("Saved games")
        await person.sees("not a SALVAGE save", "the file is empty", path.stem, "You v Rookie", "Round ")
        await person.click(path.stem)
        await person.choose("Resume")
        await person.next_decision()
        assert person.app.screen.session.path == path


async def test_the_title_finds_a_game_to_continue_behind_many_finished_ones(salvage_home):
    saved_game(decisions=4)
    finished = saved_game().read_bytes()
    for number in range(30):
        (salvage_home / f"{number}.salvage").write_bytes(finished)
    async with playing() as person:
        await person.sees("► Continue")


async def test_deleting_asks_first():
    path = saved_game()
    async with playing() as person:
        await person.choose("Saved games")
        await person.sees(path.stem)
        await person.press("delete", "enter")
        await person.sees("1 save")
        assert path.exists()
        await person.press("enter")
        await person.choose("Delete")
        await person.sees("cannot be brought back")
        await person.choose("Delete")
        await person.sees("Nothing yet")
    assert not path.exists()


async def test_the_intact_part_of_a_damaged_save_is_offered_as_a_copy():
    path = saved_game(decisions=20)
    damaged = bytearray(path.read_bytes())
    damaged[-300] ^= 1
    path.write_bytes(damaged)
    async with playing() as person:
        await person.choose("Saved games")
        await person.click("damaged in decision")
        await person.choose("Rescue the intact part")
        await person.choose("Copy the intact part")
        await person.sees("The field is seeded")
    assert path.read_bytes() == damaged
    assert path.with_stem(f"{path.stem}-rescued").exists()


async def test_a_game_that_is_open_elsewhere_is_refused():
    with Session.new(("human", "pilot"), 1):
        async with playing() as person:
            await person.choose("Continue")
            await person.sees("That did not work", "window")


async def test_the_score_is_whole_however_long_the_rest_of_the_row():
    path = saved_game(4, players=("veteran:hoarder", "veteran:raider"))
    path.rename(path.with_stem("a-very-long-name-" * 4))
    (save,) = list_saves()
    async with playing() as person:
        await person.choose("Saved games")
        await person.sees("Score")
        assert person.rows[2].rstrip().endswith(" {}:{}".format(*save.scores))
