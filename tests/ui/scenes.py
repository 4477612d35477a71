"""Every screen, each reached as a player reaches it. A scene is what to open, and what to do then."""

from datetime import UTC, datetime
from functools import partial

from tests.ai.campaign.campaigns import WRECK, saved_campaign
from tests.boarding.decks import deck
from tests.puzzles.examples import LAUNCH
from tests.record.played import keep
from tests.tables import random_game, table
from tests.ui.driver import blundered_game, campaign_at, job_at, saved_game, saved_job, session_at
from tui_salvage.assets import builtin_components
from tui_salvage.puzzles import Course, Progress
from tui_salvage.record.games import distinct_matches
from tui_salvage.record.skill import Note, keep_note
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.games import read_save
from tui_salvage.saves.match import Header, Match, read_match
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.session.campaign import CampaignSession
from tui_salvage.session.new_game import NewGame
from tui_salvage.session.resume import Study

WEST = {
    "at": "Y2",
    "fuel": 4,
    "hp": 3,
    "dice": [6, 10],
    "haul_dice": [4],
    "scrap": ["wood"],
    "cells": ["green"],
}
WEST |= {"haul_scrap": ["resin"], "mods": ["twin-feed", "echo-trigger"]}
EAST = {
    "at": "B4",
    "dice": [8],
    "scrap": ["metal"],
    "mods": ["ram-prow"],
    "cells": ["blue"],
    "base_damage": 1,
}
NODES = {
    "G1": {"scrap": ["chipboard"]},
    "G2": {"mob": "scrap-hound", "wounds": 1, "dice": [12], "scrap": ["metal"]},
    "G4": {"mob": "hull-crab", "dice": [20], "scrap": ["resin", "cardboard"]},
    "B1": {"mob": "rust-mite", "scrap": ["acrylic"]},
}
SIX_MODS = ["twin-feed", "drop-tank", "hull-patch", "autoloader", "wing-drone", "gyro-stabiliser"]


def midgame(west=(), east=(), **position):
    def opening():
        session = session_at(table(WEST | dict(west), EAST | dict(east), NODES, **{"round": 9} | position))
        session.path = session.path.with_stem("midgame")
        return session

    return opening


def finished(by):
    return midgame({"cells": []}, phase="over", result={"winner": 1, "by": by}, round=24)


def replay():
    header = Header(3, ("human", "pilot"), builtin_components(), datetime.now(UTC))
    return Match(header, random_game(3))


def reviewed():
    return read_match(blundered_game())


def drawn_mods():
    """A match whose last decision is between two mods."""
    steps = random_game(4)
    drawn = next(number for number, step in enumerate(steps) if step.state.phase == "install")
    return Match(Header(4, ("human", "pilot"), builtin_components(), datetime.now(UTC)), steps[: drawn + 2])


def job_in_contact():
    armed = {"gear": ["pistol"], "PRE": 2, "suit": "standard"}
    picture = "E#.c......L#.... E/12....c..+..D. E#3......S.#.... ##..c..S...#...."
    return job_at(deck(picture, objective="data", m1=armed, m2=armed, m3={"hp": 2}, round=3))


def wrecked():
    return campaign_at(mecha=WRECK)


def campaign_over(ending, debts):
    return partial(campaign_at, phase="over", ending=ending, debts=debts, board=())


def after_a_match():
    return CampaignSession.resume(saved_campaign(contracts=1))


def some_saves():
    for name, path in (("harbour", saved_game(3, 12)), ("lighthouse", saved_game(4))):
        path.rename(path.with_stem(name))


def some_results():
    for seed in range(14):
        keep(seed, ("human", "pilot") if seed % 3 else ("rookie", "human"))


def some_grades():
    some_results()
    for number, save in enumerate(distinct_matches(list_saves())):
        keep_note(save.header, Note(30, 0.9 - 0.04 * number, {"the-hunt": 0.2, "when-to-close": 0.05}, []))


def one_puzzle():
    return Study(Course([LAUNCH], [], Progress()))


def nothing():
    return None


def menu(label):
    return ("escape", ("choose", label))


SCENES = {
    "title": (nothing,),
    "new-game": (nothing, ("choose", "New game"), ("sees", "Next to try")),
    "settings": (nothing, ("choose", "Settings")),
    "keys": (nothing, ("choose", "Settings"), *("down",) * 5, "right", "enter", ("sees", "Keys: vi")),
    "saved-games": (some_saves, ("choose", "Saved games")),
    "record": (some_results, ("choose", "Record of play")),
    "record-standard": (some_results, ("choose", "Record of play"), "right", "right"),
    "record-skill": (some_grades, ("choose", "Record of play"), "right"),
    "puzzles": (one_puzzle, ("sees", "All puzzles")),
    "puzzle": (one_puzzle, ("choose", "All puzzles"), ("sees", "Easy puzzle")),
    "puzzle-answer": (
        one_puzzle,
        ("choose", "All puzzles"),
        ("sees", "Easy"),
        "up",
        "enter",
        ("sees", "Best is"),
    ),
    "rules": (nothing, ("choose", "Rules")),
    "components": (nothing, ("choose", "Components")),
    "tutorial": (nothing, ("choose", "Learn to play")),
    "move": (midgame(), "up"),
    "alert": (midgame({"at": "Y1", "cells": []}, {"at": "Y4", "cells": ["blue", "green"]}, round=20),),
    "fight": (
        midgame({"at": "G2", "dice": [6], "haul_dice": []}, phase="fight", came_from="Y2", thrown=True),
    ),
    "defend": (midgame({}, {"at": "Y2"}, phase="defend", turn=1, came_from="B2", attack=[8]),),
    "site": (midgame({"at": "G3"}, phase="site"),),
    "install": (midgame({"at": "W"}, phase="install", offer=["siege-rack", "brass-catcher"]),),
    "replace": (midgame({"at": "W", "mods": SIX_MODS}, phase="install", offer=["siege-rack"]), "enter"),
    "hint": (midgame(), "h", "enter", ("sees", "Hint: "), ("sees", "takes the")),
    "lines": (midgame(), "h", "enter", ("sees", "Hint: "), "e", ("sees", "step 0/"), "right"),
    "review": (reviewed, "v", ("sees", "Turning point"), "enter"),
    "review-story": (reviewed, "v", ("sees", "Turning point")),
    "review-mods": (drawn_mods, "v", ("sees", "Turning point"), "end", "left"),
    "review-sheet": (reviewed, "v", ("sees", "Turning point"), "s"),
    "inspect": (midgame(), "up", "tab"),
    "ahead": (midgame(), "a"),
    "route": (midgame(), "tab", "up", "right", "right"),
    "menu": (midgame(), "escape"),
    "help": (midgame(), "f1"),
    "quick-reference": (midgame(), *menu("Quick reference")),
    "palette": (midgame(), "f2", ("sees", "Inspect the table")),
    "crew": (partial(NewGame, "job", 5), ("sees", "Engineer")),
    "member": (partial(NewGame, "job", 5), ("sees", "Engineer"), "down", "enter", ("sees", "Member 1")),
    "member-shop": (partial(NewGame, "job", 5), ("click", "Engineer"), ("click", "Shop"), ("sees", "Bought")),
    "job-briefing": (partial(BoardingSession.new, 5), ("sees", "Enter the wreck")),
    "job": (job_in_contact, ("sees", "Got it"), *("enter",) * 3, ("sees", "Tab next"), "right", "right"),
    "job-replay": (lambda: read_save(saved_job(5)), "down", "down", "right"),
    "job-debrief": (lambda: BoardingSession.resume(saved_job(5)), ("sees", "Another job")),
    "campaign-new": (nothing, ("choose", "Campaign"), ("sees", "Last Seats Out")),
    "campaign-muster": (partial(CampaignSession.new, 2),),
    "campaign-report": (after_a_match, ("choose", "On with the campaign"), ("sees", "wages")),
    "campaign-incident": (
        after_a_match,
        ("choose", "On with the campaign"),
        ("sees", "wages"),
        "enter",
        ("sees", "Member"),
    ),
    "campaign-board": (wrecked,),
    "campaign-crew": (wrecked, "2"),
    "campaign-sheet": (wrecked, "2", "enter"),
    "campaign-ledger": (partial(campaign_at, phase="payday", wallet=100, liens_due=1), "3"),
    "campaign-workshop": (wrecked, "4"),
    "campaign-routes": (wrecked, "4", *("down",) * 5, "enter"),
    "campaign-shop": (wrecked, "5", *("down",) * 2, "enter"),
    "campaign-replay": (lambda: read_save(saved_campaign(contracts=2, decisions=0)),),
    "campaign-won": (campaign_over("three seats", (0, 0, 0, 80)), ("sees", "Another campaign")),
    "campaign-lost": (campaign_over("sun", (0, 20, 30, 80)), ("sees", "Another campaign")),
    "log": (replay, "down", "down", "l"),
    "replay": (replay, "right", "right", "right", "right"),
    **{
        f"ending-{by}": (finished(by), ("sees", "Not rated"))
        for by in ("cells", "raid", "count", "resignation")
    },
}


async def act_out(person, moves):
    for move in moves:
        if isinstance(move, str):
            await person.press(move)
        else:
            await getattr(person, move[0])(move[1])
    await person.pilot.pause()
