import io
import json
import re
from itertools import pairwise

from tests.saves.samples import save_settings
from tests.tables import table
from tests.ui.driver import session_at
from tui_salvage.ai.coach import judgements
from tui_salvage.cli.plain.match import PlainMatch
from tui_salvage.engine import Result
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.games import verify_save
from tui_salvage.saves.match import read_match
from tui_salvage.settings import Settings, load_settings
from tui_salvage.words.match.lesson import load_lesson


def actions():
    return [str(step.action) for step in read_match(list_saves()[0].path).steps[1:]]


def test_a_whole_game_by_numbers(salvage):
    status, out, _ = salvage("play", "--plain", "--seed", 4, typed="1\n" * 400)
    assert status == 0
    assert out.splitlines()[-3].startswith("Total: You ")
    assert out.splitlines()[-1].startswith("You gave away ")
    assert verify_save(list_saves()[0].path).steps[-1].state.result


def test_a_game_that_is_left_and_resumed_is_the_same_game(salvage):
    salvage("play", "--plain", "--seed", 4, "--seat", "random", typed="2\n" * 30)
    unbroken = actions()
    assert salvage("play", "--plain", "--seed", 4, "--seat", "random", typed="2\n" * 9).status == 0
    assert salvage("resume", "--plain", typed="2\n" * 21).status == 0
    assert actions() == unbroken


def test_any_case_and_spacing_works_and_wrong_entries_cost_nothing(salvage):
    typed = [
        "dance",
        "move Y3",
        "move Z9",
        "0",
        "99",
        "close",
        "x" * 999,
        "\x1b[2J",
        "  MOVE \t y1 \r",
        "QUIT",
        "1",
    ]
    out = salvage("play", "--plain", "--seed", 7, typed="\n".join(typed)).out
    for reason in (
        "is not an action",
        "linked only to G1, Y1, B1",
        "no node 'Z9'",
        "no choice 99",
        "time to move",
    ):
        assert reason in out
    assert "\x1b" not in out
    assert actions()[0] == "move Y1"
    assert read_match(list_saves()[0].path).steps[-1].state.mechs[0].at == "Y1"


def test_choices_come_with_odds_and_the_table_can_be_read_out(salvage):
    out = salvage("play", "--plain", "--seed", 7, typed="look\nlook g2\nstatus\nhelp\n").out
    assert "3. move B1: Wire Rat: 100% to win 3 scrap." in out
    assert (
        "G2, field node: Scrap Hound (threat 4, 2 hits left); d12 and 3 scrap. Links to G1, G3 and Y2." in out
    )
    assert "Y3: the yellow cell." in out
    assert "Banked: d8. At risk: nothing." in out
    assert "look Y2" in out
    assert out.isascii()


def test_reach_and_routes_are_read_out_and_mark_nothing(salvage):
    out = salvage("play", "--plain", "--seed", 7, typed="reach\nlook y3\n").out
    assert "You, in 3 turns: G3, Y3 and B3." in out
    assert "You: An attack now wins 31% of clashes, and risks d6 and a turn." in out
    assert "You: 3 turns, by Y1, Y2, Y3." in out
    assert "The run can close there." in out
    assert not read_match(list_saves()[0].path).marks


def test_undo_and_a_bare_node(salvage):
    out = salvage("play", "--plain", "--seed", 7, typed="undo\ny1\nundo\nb1\n").out
    assert "nothing to undo" in out
    assert actions() == ["move B1"]
    assert "practice" in salvage("saves").out


def test_two_players_and_watching(salvage):
    assert "East: Move from E" in salvage("play", "--plain", "--two-players", "--seed", 7, typed="y1\n").out
    assert "Total: Pip " in salvage("play", "--plain", "--watch", "rookie", "--seed", 7).out


def test_a_hint_marks_the_game(salvage):
    assert re.search(r"% to win\. \w+", salvage("play", "--plain", "--seed", 7, typed="hint\n").out)
    assert "assisted" in salvage("saves").out


def test_explain_plays_out_two_lines_and_marks_the_game_only_then(salvage):
    assert "linked only to" in salvage("play", "--plain", "--seed", 7, typed="explain move E\n").out
    assert "assisted" not in salvage("saves").out
    out = salvage("resume", "--plain", typed="explain G1\n").out
    assert (out.count("\nAfter moving to "), out.count("  Round 1. You move to G1.")) == (2, 1)
    assert "assisted" in salvage("saves").out


def test_the_daily_challenge_ends_with_a_result_to_share_and_then_shows_it_again(salvage):
    shared = salvage("daily", "--plain", typed="1\n" * 400).out.splitlines()[-3:]
    assert shared[0].startswith("SALVAGE daily 20")
    assert salvage("daily", "--plain").out.splitlines()[-3:] == shared
    assert "Rated games" in salvage("record").out


def test_the_rival_speaks_unless_remarks_are_off(salvage):
    game = ("play", "--plain", "--seed", 4, "--level", "ace:raider")
    assert 'Ghost says: "' in salvage(*game).out
    save_settings(Settings(remarks="off"))
    assert "says:" not in salvage(*game).out


def test_the_ending_says_what_the_record_makes_of_the_game(salvage):
    def play(seat):
        return salvage(
            "play", "--plain", "--seed", 7, "--seat", seat, "--format", "sprint", typed="1\n" * 400
        ).out

    assert play("first").splitlines()[-2].startswith("Not rated: the deal was known")
    assert play("second").splitlines()[-3].startswith("From the other side, you ")
    record = salvage("record").out
    assert "Unrated games" in record
    assert "Beaten: 0 of 16 rivals" in record
    assert record.isascii()


def test_resigning_takes_a_yes_and_leaves_a_game_that_every_command_reads(salvage):
    out = salvage("play", "--plain", "--seed", 7, typed="resign\nno\ny1\nResign\nYES\n").out
    assert "The game goes on." in out
    assert actions()[0] == "move Y1"
    path = list_saves()[0].path
    assert salvage("verify", path).status == salvage("review", path).status == 0
    assert "wins by resignation" in salvage("replay", "--text", path).out
    last = json.loads(salvage("replay", "--json", path).out.splitlines()[-1])
    assert last["position"]["result"] == {"winner": 1, "by": "resignation"}


def test_an_offer_to_concede_reads_no_line_and_accept_takes_it_later(monkeypatch, salvage):
    monkeypatch.setattr(judgements, "is_hopeless", lambda state: state.round > 1)
    out = salvage("play", "--plain", "--seed", 7, typed="accept\ny1\nw\naccept\n").out
    assert out.count("There is no offer") == out.count("offers to concede") == 1
    assert ' says: "' in next(above for above, line in pairwise(out.splitlines()) if "offers to" in line)
    match = verify_save(list_saves()[0].path)
    assert "move W" in actions()
    assert (match.steps[-1].state.result, match.marks) == (Result(0, "resignation"), ())


def test_the_tutorial_waits_for_each_task_and_ends_in_a_win(salvage):
    tasks = [beat.do[-1] for beat in load_lesson().beats if beat.task]
    status, out, _ = salvage("tutorial", "--plain", typed="\n".join(["b1", "dance", *tasks]))
    assert (status, out.count("Not this time"), list_saves()) == (0, 1, [])
    assert "Move from W. FUEL 6 of 6\n1. move G1: Take d4. Leaves 5 FUEL.\n" in out
    assert not re.search(r"HP|Hound|POWER", out[: out.index("A mob.")])
    assert "for 2 FUEL. Rival collapses" in out
    assert "The blue cell returns to its site" in out
    assert "You win by cells" in out
    assert out.isascii()
    assert "Lift-off" not in salvage("tutorial", "--plain", typed="g1\nquit\ny1\n").out


def test_cards_rules_and_strength_follow_the_games_components(salvage):
    typed = "look HOUND\nlook twin-feed\nlook z9\nrules\nrules collaps\nrules [\nstatus\n"
    out = salvage("play", "--plain", "--seed", 7, "--format", "sprint", typed=typed).out
    for told in (
        "Scrap Hound. A medium mob that falls after 2 hits.",
        "Twin Feed. POWER +1",
        "no node or card like 'z9'",
        "after 12 rounds",
        "Move: One link for 1 FUEL",
        "You collapse the moment",
        "Strength 2.",
        " 31% ",
    ):
        assert told in out
    assert out.count("type rules and a word") == 2
    assert not re.search(r"[|*<#]", out)


def test_the_log_is_read_in_short_or_a_round_in_full(salvage):
    salvage("play", "--plain", "--two-players", "--seed", 7, typed="y1\ng5\ny2\n")
    assert (
        "Round 1, East: to G5, took 6 scrap.\nRound 2, West:"
        in salvage("resume", "--plain", typed="log\n").out
    )
    out = salvage("resume", "--plain", typed="log 2\nlog 9\n").out
    assert "West moves to Y2. West takes d4.\nThe log has no such round" in out
    assert "East moves" not in out


def test_the_tutor_objects_once_and_is_kept_but_leaves_the_daily_challenge_alone(salvage):
    game = ("play", "--plain", "--two-players", "--seed", 7)
    out = salvage(*game, typed="tutor keen\ny1\ng5\ntutor doubtful\nw\n").out
    assert "then off, blunder" in out
    assert "Tutor: Move W? That looks" in out
    assert (actions(), load_settings()[0].tutor) == (["move Y1", "move G5"], "doubtful")
    salvage("resume", "--plain", typed="w\nw\n")
    assert (actions()[2:], list_saves()[0].marks) == (["move W"], ("assisted",))
    assert "Tutor" not in salvage("daily", "--plain", typed="1\n" * 4).out
    assert not list_saves()[0].marks


def test_a_clash_lists_the_surest_load_of_each_size_and_takes_any(capsys, monkeypatch):
    state = table({"at": "Y2", "dice": [4, 6, 10, 20]}, {"at": "Y3", "dice": [8, 12]})
    monkeypatch.setattr("sys.stdin", io.StringIO("y3\nmore\nload d4 d10\n"))
    with session_at(state, ("human", "human")) as session:
        PlainMatch(session).play()
    brief, every = capsys.readouterr().out.split("more lists them all.")
    loads = ["none", "d20", "d10 d20", "d6 d10 d20", "d4 d6 d10 d20"]
    assert re.findall(r"\d\. load (.*?):", brief) == loads
    assert "16. load d4 d6 d10 d20: " in every
    assert session.state.attack == (4, 10)
