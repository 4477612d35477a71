import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from tests.saves.boarding.jobs import JOB, PAYLOADS, STEPS, encode_job, flailed, rewritten, with_event
from tests.saves.samples import DATA, flipped, framed, saved
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.wreck import DOOR, WALL
from tui_salvage.saves.errors import DamagedSaveError, SaveError
from tui_salvage.saves.folder import latest_unfinished, list_saves
from tui_salvage.saves.games import read_save, rescue, verify_save
from tui_salvage.saves.match import Match, read_match


def first(kind):
    """The number of the first step with such an event, and the event."""
    return next(
        (n, event) for n, step in enumerate(STEPS) for event in step.events if isinstance(event, kind)
    )


def test_a_job_folds_back_to_the_same_steps_and_verifies(salvage_home):
    path = saved(salvage_home, framed(PAYLOADS))
    assert read_save(path) == verify_save(path) == JOB


@pytest.mark.parametrize("seed", range(4))
def test_odd_but_lawful_play_is_never_taken_for_damage(salvage_home, seed):
    job = replace(JOB, steps=flailed(seed))
    assert verify_save(saved(salvage_home, framed(encode_job(job)))) == job


def test_each_kind_is_read_as_itself(salvage_home):
    assert isinstance(read_save(saved(salvage_home, DATA)), Match)
    with pytest.raises(SaveError, match="this is a boarding job, not a match"):
        read_match(saved(salvage_home, framed(PAYLOADS)))


def test_both_kinds_are_listed(salvage_home):
    files = {"begun": framed(PAYLOADS[:5]), "match": DATA, "over": framed(PAYLOADS)}
    for name, data in files.items():
        saved(salvage_home, data, name)
    begun, match, over = sorted(list_saves(), key=lambda save: save.name)
    assert (over.kind, over.is_over, over.standing.round) == ("job", True, STEPS[-1].state.round)
    assert (match.kind, match.is_over) == ("match", True)
    assert (begun.kind, begun.is_over, begun.header) == ("job", False, JOB.header)
    assert latest_unfinished() == begun


def test_a_cut_job_opens_at_its_last_whole_record_but_does_not_verify(salvage_home):
    path = saved(salvage_home, framed(PAYLOADS[:8])[:-3])
    assert read_save(path).steps == STEPS[:6]
    with pytest.raises(DamagedSaveError, match="decision 6: the file is cut short"):
        verify_save(path)


def test_damage_is_listed_and_what_precedes_it_is_rescued(salvage_home):
    path = saved(salvage_home, flipped(framed(PAYLOADS), len(framed(PAYLOADS[:7])) + 20))
    assert "damaged in decision 6" in latest_unfinished().error.cause
    assert verify_save(rescue(path)).steps == STEPS[:6]


def with_extra(event):
    steps = [*STEPS[:3], replace(STEPS[3], events=(*STEPS[3].events, event))]
    return framed(encode_job(replace(JOB, steps=steps)))


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (ev.Died("9"), "no '9'"),
        (ev.Injured("1", "hiccups"), "no 'hiccups'"),
        (replace(first(ev.Deployed)[1], who="\x1b"), "who"),
    ],
)
def test_an_event_that_cannot_be_folded_is_damage(salvage_home, event, cause):
    with pytest.raises(DamagedSaveError, match=f"decision 3: .*{cause}") as damage:
        read_save(saved(salvage_home, with_extra(event)))
    assert damage.value.intact == 2


@pytest.mark.parametrize(
    "event",
    [
        ev.Stepped("1", 384),
        ev.Spotted("1", "z"),
        ev.Queued(()),
        ev.Acted("dance"),
        first(ev.Docked)[1],
        first(ev.Deployed)[1],
    ],
)
def test_a_senseless_event_does_not_verify(salvage_home, event):
    with pytest.raises(SaveError, match="the rules do not allow decision 3"):
        verify_save(saved(salvage_home, with_extra(event)))


def test_a_crash_names_the_senseless_record_that_caused_it(salvage, salvage_home):
    path = saved(salvage_home, with_extra(ev.Stepped("1", 384)))
    run = salvage("resume", "--plain", "game")
    assert run.err.startswith(f"salvage: crashed (IndexError). The cause may be in {path}: the rules do not")
    assert run.err.count("\n") == run.status == 1
    assert "IndexError" in (salvage_home / "crash.log").read_text()


def test_a_forged_wound_opens_but_does_not_verify(salvage_home):
    number, harm = first(ev.Harmed)
    path = saved(salvage_home, with_event(number, harm, replace(harm, hp=harm.hp + 1)))
    assert len(read_save(path).steps) == number + 1
    with pytest.raises(SaveError, match=f"the rules do not allow decision {number} "):
        verify_save(path)


def test_a_wreck_with_its_doors_walled_up_does_not_verify(salvage_home):
    _, docked = first(ev.Docked)
    walled = replace(docked.wreck, tiles=docked.wreck.tiles.replace(DOOR, WALL))
    with pytest.raises(SaveError, match="the set-up: its wreck cannot be completed"):
        verify_save(saved(salvage_home, with_event(0, docked, replace(docked, wreck=walled))))


def test_a_false_standing_does_not_verify(salvage_home):
    data = rewritten(4, lambda record: record.update(standing=[9, "data", None]))
    with pytest.raises(SaveError, match="the standing saved with decision 4"):
        verify_save(saved(salvage_home, data))


def test_defaults_are_left_out():
    assert to_builtins(ev.Stepped("1", 30)) == {"event": "Stepped", "who": "1", "to": 30}
    assert len(framed(PAYLOADS[:2])) < 13_000


def test_a_room_that_is_larger_than_the_wreck_is_damage(salvage_home):
    data = rewritten(0, lambda record: record["events"][0]["wreck"].update(rooms=[[0, 0, 2**40, 5]]))
    with pytest.raises(DamagedSaveError, match="the set-up"):
        read_save(saved(salvage_home, data))
