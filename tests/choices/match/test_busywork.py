from tests.tables import box, play, table
from tui_salvage.choices.match.busywork import fights_on, foregone, starts_certain_fight, unasked
from tui_salvage.engine import Install, Load, Move
from tui_salvage.engine.components import Mob, Toll

BOX = box(
    mobs={
        "slug": Mob(rank="medium", threat=3),
        "bomb": Mob(rank="medium", threat=3, on_win=Toll(hp=-1)),
        "crab": Mob(rank="medium", threat=6),
    }
)


def fight(mob, dice=(6, 8), loot=("wood",), fuel=6):
    nodes = {"G2": {"mob": mob, "scrap": loot}}
    return play(table({"at": "G1", "dice": dice, "fuel": fuel}, None, nodes, components=BOX), "move G2").state


def hit(state):
    return play(state, "load d6", luck=[6])


def test_the_only_action_plays_itself():
    assert foregone(fight("crab", dice=[6])) == Load((6,))
    assert foregone(play(table({"at": "G1"}, {"at": "G2"}), "move G2").state) == Load()
    mod = table().unseen[0]
    assert foregone(table(phase="install", offer=[mod])) == Install(mod)


def test_a_real_choice_is_asked():
    assert foregone(table()) is None
    assert foregone(fight("crab")) is None
    assert foregone(hit(fight("crab", dice=[6])).state) is None
    assert (
        foregone(play(table({"at": "G1", "dice": [4]}, {"at": "G2", "dice": [6]}), "move G2").state) is None
    )


def test_a_certain_throw_plays_itself():
    assert foregone(fight("slug")) == foregone(hit(fight("slug")).state) == Load((6,))
    assert foregone(play(table({"at": "G1", "dice": [4]}, {"at": "G2"}), "move G2").state) == Load((4,))


def test_a_certain_fight_plays_to_its_end_whatever_it_yields():
    for state in fight("slug", loot=()), fight("bomb"):
        assert unasked(hit(state), is_fighting_on=False) == Load((6,))
        assert unasked(hit(state), is_pausing=True) is None


def test_a_fight_whose_win_collapses_is_not_certain():
    assert unasked(hit(fight("slug", fuel=1))) is None


def test_one_hit_is_offered_only_on_a_move_into_a_certain_fight_of_several():
    nodes = {"G2": {"mob": "slug"}, "Y1": {"mob": "crab"}, "B2": {"mob": "bomb", "wounds": 1}}
    state = table({"at": "Y2", "dice": [6]}, None, nodes, components=BOX)
    assert [to for to in (*nodes, "Y3") if starts_certain_fight(state, Move(to))] == ["G2"]


def test_one_key_fights_on_until_a_miss_or_the_win():
    first = hit(fight("crab"))
    assert fights_on(first)
    assert not fights_on(hit(first.state))
    assert not fights_on(play(first.state, "load d6", luck=[1]))


def test_it_stops_before_a_win_that_hurts():
    assert not fights_on(hit(fight("bomb")))
    assert not fights_on(hit(fight("crab", fuel=1)))
