"""Real saves of each released format. These files never change, and every release must open them whole."""

import shutil
from pathlib import Path

import pytest

from tui_salvage.ai.boarding import autoplay
from tui_salvage.ai.campaign.steward import next_actions
from tui_salvage.boarding.generation import packs
from tui_salvage.boarding.orders import notation as job_notation
from tui_salvage.boarding.orders.base import Proceed
from tui_salvage.boarding.wreck import Contract
from tui_salvage.campaign import notation as campaign_notation
from tui_salvage.campaign.actions.flow import Concede, Settle
from tui_salvage.choices.match.habit import habit
from tui_salvage.core.actions import NotationError
from tui_salvage.engine import Load, Result, legal_actions
from tui_salvage.record.skill import note_path, own_puzzles, read_note
from tui_salvage.saves.folder import Summary, list_saves
from tui_salvage.saves.games import read_save, verify_save
from tui_salvage.session.commentary import Commentary
from tui_salvage.session.resume import resume_any
from tui_salvage.settings import Settings, load_settings
from tui_salvage.words.boarding.knowledge import legend

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def saves(salvage_home):
    return {path.stem: Path(shutil.copy(path, salvage_home)) for path in SAMPLES.glob("format-*.salvage")}


def test_each_is_listed_and_sound(saves):
    assert {save.name for save in list_saves() if isinstance(save, Summary)} == set(saves)
    assert len(saves) == 20
    assert all(verify_save(path).steps for path in saves.values())


def test_a_finished_match_with_an_undo_and_a_hint(saves):
    match = read_save(saves["format-1-match"])
    assert (len(match.steps), match.marks) == (33, ("assisted", "practice"))
    assert match.steps[-1].state.result == Result(winner=0, by="cells")


def test_a_match_goes_on_from_the_middle_of_a_fight(saves):
    with resume_any(saves["format-1-match-in-play"]) as session:
        assert (session.state.phase, session.state.thrown) == ("fight", True)
        session.play(habit(session.state))
    assert verify_save(session.path).steps == session.steps


def test_old_matches_keep_the_coin_rule_that_they_were_played_with(saves):
    campaign = read_save(saves["format-2-campaign-in-play"])
    match = read_save(saves["format-1-match-in-play"])
    tables = (campaign.steps[-1].state.box, campaign.contracts[-1].header, match.header)
    assert all(table.components.coin_any_time for table in tables)
    assert match.steps[-1].state.mover.ammo
    assert Load() in legal_actions(match.steps[-1].state)


def test_a_finished_job_with_an_expense(saves):
    job = read_save(saves["format-1-job"])
    end = job.steps[-1].state
    assert (len(job.steps), end.success) == (94, True)
    assert sum(member.expenses for member in end.crew) == 1


def test_a_job_goes_on(saves):
    with resume_any(saves["format-1-job-in-play"]) as job:
        assert len(job.steps) == 31
        job.play(autoplay.choose(job.state) if job.state.ready else Proceed())
    assert verify_save(job.path).steps == job.steps


@pytest.mark.parametrize(
    ("objective", "depth", "guards"),
    [("data", 3, []), ("cargo", 4, [["sentry"]]), ("purge", 8, [["sentry"] * 2]), ("vault", 8, [["brute"]])],
)
def test_an_older_campaign_meets_the_hostiles_of_its_own_release(saves, objective, depth, guards):
    catalogue = read_save(saves["format-2-campaign-in-play"]).steps[-1].state.box.catalogue
    aboard = packs(catalogue, Contract(objective, "normal", "metal", depth))
    assert aboard == [*guards, ["scavenger"] * 2, ["crawler"] * 2]


def test_an_older_job_draws_its_hostiles_as_it_did(saves):
    catalogue = read_save(saves["format-1-job"]).steps[-1].state.catalogue
    assert "(S Scavenger, C Crawler, T Sentry, B Brute)" in legend(catalogue)


def test_a_campaign_goes_on_from_the_middle_of_its_third_contract(saves):
    with resume_any(saves["format-2-campaign-in-play"]) as campaign:
        assert [(game.kind, len(game.steps)) for game in campaign.game.contracts] == [
            ("match", 104),
            ("job", 46),
            ("match", 15),
        ]
        assert (campaign.state.debt, campaign.state.hour) == (248, 288)
        match = campaign.contract()
        match.play(habit(match.state))
    assert verify_save(campaign.path).contracts[-1].steps == match.steps


def test_a_rich_match_that_was_resigned_to_a_styled_rival(saves):
    match = read_save(saves["format-3-match-resigned"])
    end, components = match.steps[-1].state, match.header.components
    assert (match.header.players, len(match.steps)) == (("human", "pilot:hunter"), 27)
    assert (end.round, end.result) == (8, Result(winner=1, by="resignation"))
    assert (components.power_points, components.chips_return, components.coin_any_time) == (1, True, False)


def test_a_campaign_goes_on_from_the_middle_of_a_boarding(saves):
    with resume_any(saves["format-3-campaign-in-play"]) as campaign:
        contracts = [(game.kind, len(game.steps)) for game in campaign.game.contracts]
        assert contracts == [("match", 88), ("job", 75), ("job", 13)]
        assert (campaign.state.debt, campaign.state.hour) == (151, 288)
        job = campaign.contract()
        job.play(autoplay.choose(job.state) if job.state.ready else Proceed())
    assert verify_save(campaign.path).contracts[-1].steps == job.steps


def test_a_job_with_an_alarm_and_a_campaign_with_incidents_are_read_whole(saves):
    job, campaign = (verify_save(saves[name]) for name in ("format-4-job", "format-4-campaign-in-play"))
    assert job.unchecked == len(job.steps)
    assert (len(job.steps), job.steps[-1].state.swarms) == (108, 2)
    assert [game.kind for game in campaign.contracts] == ["match"] * 4 + ["job"]
    assert [str(step.action) for step in campaign.steps].count("answer 1") == 4


def test_a_job_and_a_campaign_of_the_third_edition_are_read_whole(saves):
    job, campaign = (verify_save(saves[name]) for name in ("format-5-job", "format-5-campaign-in-play"))
    assert job.unchecked == len(job.steps) and job.steps[-1].state.is_over
    assert [game.kind for game in campaign.contracts] == ["match", "job", "job"]


def test_a_job_and_a_campaign_of_todays_edition_are_checked_whole(saves):
    job, campaign = (verify_save(saves[name]) for name in ("format-8-job", "format-8-campaign-in-play"))
    assert (job.unchecked, campaign.unchecked) == (0, 0)
    assert job.steps[-1].state.is_over and not campaign.contracts[-1].steps[-1].state.is_over


@pytest.mark.parametrize("version", [2, 3, 4, 5, 6, 7, 8])
def test_a_campaign_of_each_release_goes_on_to_its_next_contract(saves, version):
    with resume_any(saves[f"format-{version}-campaign-in-play"]) as campaign:
        contract, signed = campaign.contract(), campaign.state.turnaround
        while contract.kind == "job" and not contract.is_over:
            contract.play(autoplay.choose(contract.state) if contract.state.ready else Proceed())
        campaign.play(Settle() if contract.is_over else Concede())
        while campaign.state.turnaround == signed:
            for action in next_actions(campaign.state):
                campaign.play(action)
    assert verify_save(campaign.path).steps == campaign.steps


def test_an_action_that_the_rules_no_longer_have_is_read_from_a_save_but_cannot_be_typed(saves):
    actions = [str(step.action) for step in read_save(saves["format-3-campaign-in-play"]).steps]
    reload = next(action for action in actions if action.startswith("reload"))
    with pytest.raises(NotationError):
        campaign_notation.parse_action(reload)


def test_the_earlier_notation_is_read_from_a_save_but_cannot_be_typed(saves):
    job, campaign = read_save(saves["format-1-job"]), read_save(saves["format-3-campaign-in-play"])
    assert "4 hit e pistol" in [step.state.latest.action for step in job.steps if step.state.latest]
    assert "repair strain crew" in [str(step.action) for step in campaign.steps]
    for notation, line in ((job_notation, "4 strike e pistol"), (campaign_notation, "repair stress crew")):
        with pytest.raises(NotationError):
            notation.parse_action(line)


@pytest.mark.parametrize(
    ("name", "mods", "draft"), [("format-4-rich-in-play", 18, 0), ("format-5-rich-in-play", 40, 3)]
)
def test_a_rich_match_goes_on_with_the_cards_of_its_own_release(saves, name, mods, draft):
    with resume_any(saves[name]) as session:
        assert (len(session.state.components.mods), session.state.components.draft) == (mods, draft)
        assert not session.is_over
        while not session.is_over:
            session.play(habit(session.state))
    assert verify_save(session.path).steps == session.steps


def test_settings_keep_every_choice(salvage_home):
    shutil.copy(SAMPLES / "format-4-settings.json", salvage_home / "settings.json")
    chosen = {
        "theme": "light",
        "speed": "instant",
        "tutor": "mistake",
        "keys": "vi",
        "rebound": {"hint": "/"},
    }
    assert load_settings() == (Settings(**chosen, tutorial_done=True, tips_seen=("alarm",)), "")


def test_a_grade_keeps_its_figures_and_its_puzzles(saves, salvage_home):
    match = read_save(saves["format-4-sprint"])
    note = note_path(match.header)
    for folder, sample in (("graded", "grade"), ("reviews", "review")):
        (salvage_home / folder).mkdir()
        shutil.copy(SAMPLES / f"format-4-{sample}.json", salvage_home / folder / note.name)
    assert Commentary.of(match.header).missing(match.steps), "today's coach comments afresh"
    assert (read_note(note).decisions, round(read_note(note).cost, 2)) == (21, 1.15)
    assert [puzzle.state().components for puzzle in own_puzzles()] == [match.header.components] * 3
