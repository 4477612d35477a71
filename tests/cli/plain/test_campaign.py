import json
import re
from itertools import product
from types import SimpleNamespace

import pytest

from tests.ai.campaign.campaigns import at_launch, played, saved_campaign, with_sheet
from tests.saves.samples import flipped
from tui_salvage.ai.arena.games import game_seed
from tui_salvage.campaign.notation import VERBS
from tui_salvage.campaign.rules import decide
from tui_salvage.cli.plain.campaign import PlainCampaign
from tui_salvage.core.chance import Seeded
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.games import read_save, verify_save
from tui_salvage.session.campaign import CampaignSession

CAMPAIGN = ("campaign", "--plain", "--seed", 2)


def latest():
    return read_save(list_saves()[0].path)


def actions():
    return [str(step.action) for step in latest().steps[1:]]


def test_one_line_repeated_finishes_a_campaign(salvage):
    run = salvage(*CAMPAIGN, "--difficulty", "easy", typed="1\n" * 1500)
    assert (run.status, run.err) == (0, "") and "contracts won on easy" in run.out.splitlines()[-1]
    assert verify_save(list_saves()[0].path).steps[-1].state.ending


def test_it_continues_the_latest_and_never_overwrites_it(salvage):
    assert "salvage resume --plain" in salvage(*CAMPAIGN, typed="begin\n").out
    first = list_saves()[0].path
    salvage("play", "--plain")
    salvage("campaign", "--plain", typed="payer 1\n")
    salvage(*CAMPAIGN, typed="payer 2\n")
    assert actions() == ["begin", "payer 1", "payer 2"]
    kept = first.read_bytes()
    for options in (("--new",), ("--seed", 3), ("--difficulty", "hard")):
        salvage("campaign", "--plain", *options)
    assert (len(list_saves()), first.read_bytes()) == (5, kept)


def test_a_damaged_campaign_is_named_instead_of_passed_over(salvage):
    path = saved_campaign(contracts=1, decisions=5)
    path.write_bytes(flipped(data := path.read_bytes(), len(data) - 3, 0))
    run = salvage("campaign", "--plain")
    assert (run.status, len(list_saves())) == (1, 1) and "salvage rescue" in run.err


@pytest.mark.parametrize("contract", [1, 2])
def test_it_resumes_in_the_middle_of_a_contract(salvage, contract):
    saved_campaign(contracts=contract, decisions=9)
    salvage("resume", "--plain", typed="1\n")
    assert len(latest().contracts) == contract and len(latest().contracts[-1].steps) > 10


def test_the_damage_report_names_its_causes(salvage):
    reports = (salvage("resume", "--plain", saved_campaign(seed, contracts=1)).out for seed in range(20))
    report = next(report for report in reports if "Critical 1" in report and "from the" in report)
    assert re.search(r"from the [A-Z][a-z]+ [A-Z][a-z]+ \(rounds? \d+", report)
    assert re.search(r"Critical 1, from .+ \(round \d+\)", report)
    salvage("resume", "--plain")
    assert actions().count("settle") == 1


def test_a_match_can_be_conceded_but_not_undone(salvage):
    run = salvage(*CAMPAIGN, typed="begin\ntake match\n1\nundo\nconcede\nconcede match\n")
    assert (
        "nothing to undo" in run.out
        and "If you are sure" in run.out
        and "Critical 1, from conceding" in run.out
    )
    assert actions()[-1] == "concede"


def test_wrong_input_and_looking_around_cost_nothing(salvage):
    wrong = [
        "dance",
        "99",
        "take 2",
        "take x",
        "heal 7",
        "heal 1",
        "settle",
        "concede",
        "mend [/x]",
        "buy 1 \x1b[2J",
    ]
    looking = [
        "help",
        "status",
        "actions",
        "log",
        "crew",
        "1",
        "back",
        "LEDGER",
        "look workshop",
        "shop",
        "3",
        "",
    ]
    run = salvage(*CAMPAIGN, typed="\n".join(["begin", *wrong, *looking, "history"]) + "\n")
    assert (run.status, actions()) == (0, ["begin"])
    assert run.out.count("Nothing has changed") == len(wrong) - 1 and "\x1b" not in run.out
    assert run.out.count("Launch needs: 3 cores") > 8


@pytest.mark.parametrize("phase", ["muster", "incident", "payday", "dock"])
def test_a_number_out_of_range_is_refused_with_a_reason(phase, capsys):
    with CampaignSession.new(2) as session:
        session.steps[:] = [next(step for step in played(1) if step.state.phase == phase)]
        plain = PlainCampaign(session)
        for verb, before, number in product(
            VERBS, ("", "1", "metal", "1 medkit"), ("0", "-1", "9" * 30, "²")
        ):
            if choice := plain._choose(f"{verb} {before} {number}"):
                decide(session.state, choice.does[0], Seeded("numbers"))
    assert ("Cannot answer 0: the answers are 1 to" in capsys.readouterr().out) == (phase == "incident")


def test_the_example_of_hiring_works_as_it_is_printed(salvage):
    example = next(
        line for line in salvage(*CAMPAIGN, typed="2\n1\n").out.splitlines() if "for example" in line
    )
    salvage(*CAMPAIGN, typed=f"{example.partition(': ')[2].upper()}\n")
    assert latest().steps[-1].state.crew[1].role == "expert"


def test_the_campaign_and_each_contract_replay(salvage):
    path = saved_campaign(contracts=2, takes=("match", "job"))
    assert "Contract 2, day 7" in salvage("replay", "--text", path).out
    *decisions, end = map(json.loads, salvage("replay", "--json", path).out.splitlines())
    assert (decisions[0]["action"], end["position"]["contracts"]) == ("begin", 2)
    assert "You v Pilot" in salvage("replay", "--text", "--contract", 1, path).out
    assert "boarding job" in salvage("replay", "--text", "--contract", 2, path).out
    assert "has had 2" in salvage("replay", "--text", "--contract", 3, path).err
    assert "--contract N" in salvage("review", path).err
    assert "Campaign, normal  Day 7" in salvage("saves").out and "sound" in salvage("verify", path).out


def test_a_simulation_counts_the_seeded_campaigns(salvage):
    ends = [played(game_seed(3, index))[-1].state for index in range(2)]
    found = json.loads(salvage("simulate", "campaign", "--games", 2, "--seed", 3, "--json").out)
    assert (found["games"], found["wins"]) == (2, sum(end.is_won for end in ends))
    assert sum(found["endings"].values()) == 2


def test_its_report_fits_80_columns_of_ascii(salvage):
    run = salvage(
        "simulate", "campaign", "--games", 1, "--difficulty", "easy", "--habit", "vault-only", "--ascii"
    )
    assert run.out.isascii() and max(map(len, run.out.splitlines())) <= 80
    assert "Campaigns won" in run.out and salvage("simulate", "board", "--habit", "vault-only").status == 2


def test_names_labels_and_sums_are_understood_as_they_are_printed(salvage):
    salvage(*CAMPAIGN, typed="1.\nshop\nSell salvage\nsell 1 metal salvage\nrepay IVO 3cr\n")
    assert actions() == ["begin", "offload metal 1", "repay 1 3"]


def test_it_reads_out_its_rules_and_says_when_it_goes_on_with_an_earlier_campaign(salvage):
    first = salvage(*CAMPAIGN, typed="rules hull\nbegin\n").out
    assert "Hull work takes Engineering 3" in first and "is under way" not in first
    assert "To start another, run: salvage campaign --new" in salvage(*CAMPAIGN).out


def test_a_typed_purchase_asks_before_it_costs_a_seat():
    state = with_sheet(at_launch((0, 0, 300, 300), wallet=0), 1, hp=1)
    game = PlainCampaign(SimpleNamespace(state=state, steps=[]))
    assert game._understand("heal 1").warning.startswith("That costs Ivo a seat.")
    assert not game._understand("payer 3").warning
