from tests.puzzles.examples import alike
from tests.session.test_grading import aimless_game
from tests.tables import table
from tests.ui.driver import playing, session_at
from tui_salvage.puzzles import Course, Progress
from tui_salvage.saves.folder import save_folder
from tui_salvage.session.resume import Study


async def test_a_wrong_answer_shows_why_and_both_lines_and_a_right_one_ends_the_course():
    async with playing(Study(Course(alike(2), [], Progress()))) as person:
        await person.choose("All puzzles")
        await person.sees("Easy puzzle. Move from Y2")
        await person.press("left", "enter")
        await person.sees("No: move Y1", "Best is move Y3, 100%", "That wins the game")
        await person.press("e", "right")
        await person.sees("You take the yellow cell")
        await person.press("down", "right")
        await person.sees("You move to Y1")
        assert person.app.screen.view.frame.state.mechs[0].at == "Y1"
        await person.press("escape", "enter")
        await person.sees("Round 2/24", "Easy puzzle")
        await person.press("right", "enter")
        await person.sees("Right: move Y3")
        await person.press("enter")
        await person.sees("All puzzles           1 of 2 solved")
    assert [attempt.solved for attempt in Progress().attempts] == [False, True]


async def test_leaving_or_skipping_a_puzzle_is_no_attempt():
    async with playing(Study(Course(alike(2), [], Progress()))) as person:
        await person.choose("All puzzles")
        await person.sees("Round 1/24", "Easy puzzle")
        await person.press("n")
        await person.sees("Round 2/24")
        await person.press("escape")
        assert person.screens == ["TitleScreen", "PuzzlesScreen"]
    assert Progress().attempts == []


async def test_the_record_grades_old_games_and_leads_to_puzzles_on_the_weakness():
    aimless_game()
    async with playing() as person:
        await person.choose("Record of play")
        await person.press("right")
        await person.sees("In your last game you gave away", "What costs you most is")
        await person.press("p")
        await person.sees("Your own mistakes     none yet")


async def test_a_game_is_graded_as_it_ends():
    async with playing(session_at(table({"at": "Y2", "cells": ["green", "blue"]}))) as person:
        await person.next_decision()
        await person.press("right", "enter")
        await person.sees("You gave away 0.0%")
    assert len(list((save_folder() / "graded").iterdir())) == 1
