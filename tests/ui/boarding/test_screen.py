from tests.boarding.decks import cell, deck
from tests.ui.driver import job_at, playing, saved_job
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.orders.notation import parse_action
from tui_salvage.core.chance import Scripted
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.games import read_save, verify_save
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.settings import load_settings
from tui_salvage.ui.boarding.tips import TIPS

TAUGHT = {"tips_seen": tuple(TIPS)}
ROOM = "E12.........  E.....cS....  E..........L"
ARMED = {"gear": ["pistol"], "PRE": 2, "suit": "standard"}


def standoff():
    return job_at(deck(ROOM, m1=ARMED, m2=ARMED, a={"hp": 4}, round=2))


async def next_question(person):
    await person.until(lambda: person.is_at_rest or "Another job" in person.text)
    return getattr(person.app.screen, "orders", None)


async def test_a_first_job_explains_itself_and_can_be_played_to_the_debrief(monkeypatch):
    monkeypatch.setattr("tui_salvage.ui.boarding.crew.new_seed", lambda: 1)
    async with playing() as person:
        await person.choose("Boarding job")
        await person.sees("Engineer")
        await person.press("enter")
        await person.choose("Enter the wreck")
        await person.sees("The wreck", "Got it")
        while "Another job" not in person.text:
            await person.press(*["a"] * bool(await next_question(person)), "enter")
            await next_question(person)
        await person.sees("job ", "Pay: ", "HP")
        await person.choose("Watch the replay")
        await person.sees("0/")
    assert {"map", "turns", "contact"} <= set(load_settings()[0].tips_seen)
    job = verify_save(list_saves()[0].path)
    assert job.steps[-1].state.is_over
    assert job.steps[0].state.contract.depth == 1


async def test_the_screen_lists_actions_with_odds_and_shows_intent_and_reach():
    async with playing(standoff(), **TAUGHT) as person:
        await person.sees("Round 2/10", "1 Shoot a 40%", "Pistol 5/5", "shoots", "•", "◦")
        await person.press("tab")
        await person.sees("Member 2, Recruit")


async def test_a_number_lists_its_targets_and_enter_walks_into_range_and_acts():
    session = job_at(deck("E1....L", objective="cargo", round=2))
    async with playing(session, **TAUGHT) as person:
        await person.sees("4 Work  locker 45%")
        await person.press("4")
        await person.sees("Loot locker g1: 45%, moving to f1", "●")
        assert len(session.steps) == 1
        await person.press("enter")
        await person.until(lambda: len(session.steps) > 2)
    assert [str(step.action) for step in session.steps[1:3]] == ["1 move f1", "1 loot g1"]


async def test_arrows_and_enter_walk_and_u_takes_it_back():
    session = job_at(deck("E12..... E.......", objective="cargo", round=2))
    async with playing(session, **TAUGHT) as person:
        await next_question(person)
        await person.press("down", "right", "right")
        await person.sees("Enter: Move to d2")
        await person.press("enter")
        await person.sees("u undo")
        assert session.state.figures["1"].at == cell("d2")
        await person.press("u")
        await person.until(lambda: session.state.figures["1"].at == cell("b1"))


async def test_the_mouse_alone_picks_a_member_and_a_target():
    session = standoff()
    async with playing(session, **TAUGHT) as person:
        await person.click("@2")
        await person.sees("Member 2, Recruit")
        await person.click("Sa")
        await person.click("Fire D5223")
        await person.until(lambda: len(session.steps) > 1)
    assert str(session.steps[1].action) == "2 fire a pistol"


async def test_a_fumble_pauses_for_an_expense_which_takes_it_back(monkeypatch):
    monkeypatch.setattr("tui_salvage.session.boarding.game_dice", lambda seed, step: Scripted([1] * 9))
    session = standoff()
    async with playing(session, **TAUGHT) as person:
        await next_question(person)
        await person.press("1", "enter")
        await person.sees("Claim an Expense?", "Paradigm Shift", "fumble", "jammed")
        await person.press("down", "enter")
        await person.until(lambda: len(session.steps) > 2)
        await person.until(lambda: "jammed" not in person.text)
    assert sum(member.sheet.debt for member in session.state.crew) == 40
    assert not session.state.figures["1"].sheet.item("pistol").jammed


async def test_the_autoplay_goes_on_with_its_round_once_an_expense_is_declined(monkeypatch):
    def dice(seed, step):
        return Scripted([1 if step == 1 else 2] * 9)

    monkeypatch.setattr("tui_salvage.session.boarding.game_dice", dice)
    gunner = {"gear": ["pistol"], "statuses": ["stuck"]}
    session = job_at(deck("E1....S .2.....", m1=gunner, m2=gunner))
    async with playing(session, **TAUGHT) as person:
        await next_question(person)
        await person.press("a", "enter")
        await person.sees("Claim an Expense?")
        await person.press("enter")
        await person.until(lambda: len(session.steps) > 2)
    assert str(session.steps[2].action).startswith("2 ")


async def test_the_squad_travels_together_until_contact():
    session = job_at(deck("E1.........+......L E2.........#....S..", objective="cargo", a={"asleep": True}))
    async with playing(session, **TAUGHT) as person:
        await next_question(person)
        job = person.app.screen
        for round_ in (1, 2):
            await person.until(lambda round_=round_: job.orders and session.state.round == round_)
            await person.press("g")
            await person.sees("Go to locker")
            await person.press("enter")
        stopped = "Stopped: a hostile is in sight."
        await person.until(lambda: stopped in (line.text for line in job.view.journal.lines))
    walkers = {event.who for step in session.steps for event in step.events if isinstance(event, ev.Stepped)}
    assert len(walkers & set("1234")) > 1


async def test_continue_resumes_a_job_where_it_stood():
    path = saved_job(actions=25)
    state = read_save(path).steps[-1].state
    async with playing(**TAUGHT) as person:
        await person.choose("Continue")
        await next_question(person)
        assert person.app.screen.session.steps[25].state == state


async def test_a_job_replays_in_the_same_viewer():
    job = read_save(saved_job())
    async with playing(job) as person:
        await person.press("right", "right", "right", "left")
        assert person.app.screen.view.deck.frame.state == job.steps[2].state
        await person.press("down", "down")
        await person.sees("Round 3/10")
        await person.press("end")
        await person.sees("The job ")


async def test_another_job_follows_the_debrief_with_the_same_crew():
    first = BoardingSession.resume(saved_job(5))
    living = {member.sheet.name for member in first.state.crew if member.fate != "dead"}
    async with playing(first, **TAUGHT) as person:
        await person.choose("Another job")
        await person.sees("Enter the wreck")
        crew = {member.sheet.name for member in person.app.screen_stack[-2].session.state.crew}
    assert living and living <= crew
    assert len(list_saves()) == 2


async def test_a_member_with_nothing_left_to_do_is_not_asked():
    session = job_at(deck("E....1.......+.S #2", objective="cargo", m1={"AGI": -1}, a={"asleep": True}))
    session.play(parse_action("1 move n1"))
    async with playing(session, **TAUGHT) as person:
        await person.sees("Member 2, Recruit")


async def test_a_key_with_no_target_says_why_and_gives_no_other_order():
    session = job_at(deck("E1S", m1=ARMED, round=2))
    async with playing(session, **TAUGHT) as person:
        await next_question(person)
        await person.press("1")
        await person.sees("Shoot: there is no shooting or throwing in melee.")
    assert len(session.steps) == 1


async def test_no_letter_or_number_spends_a_turn_until_enter():
    session = standoff()
    async with playing(session, **TAUGHT) as person:
        await next_question(person)
        await person.press(*"1234567890goa", "escape", "e")
        await person.sees("► End the round", "Member 1 and Member 2 could still act.")
        assert len(session.steps) == 1
        await person.press("enter")
        await person.until(lambda: len(session.steps) > 2)
    assert [str(step.action) for step in session.steps[1:3]] == ["1 end", "2 end"]


async def test_the_menu_of_a_job_has_the_jobs_own_rules():
    async with playing(standoff(), **TAUGHT) as person:
        await next_question(person)
        await person.press("escape")
        await person.choose("Rules of a boarding job")
        await person.sees("Take a crew of four")


async def test_space_after_a_members_last_move_does_not_end_the_next_members_turn():
    session = job_at(deck("E1..2.........", objective="cargo", floor={"n1": ["cargo"]}, round=2))
    async with playing(session, **TAUGHT) as person:
        await next_question(person)
        await person.press(*["right"] * 10, "enter")
        await person.sees("Member 2, ")
        await person.press("space")
        await person.sees("Member 2, ")
        assert [member.id for member in session.state.ready] == ["2"]
        await person.press("space")
        await person.until(lambda: session.state.round == 3)


async def test_a_smoke_bomb_is_aimed_at_an_empty_cell():
    session = job_at(deck(ROOM, m1={"gear": ["smoke-bomb"]}, round=2))
    async with playing(session, **TAUGHT) as person:
        await next_question(person)
        await person.press("3", "3")
        await person.sees("► Lob Smoke Bomb at a cell")
        await person.press("enter")
        await person.sees("Pick a cell with the arrows")
        await person.press("right", "right", "right", "enter")
        await person.until(lambda: len(session.steps) > 1)
    assert str(session.steps[1].action) == "1 lob e1 smoke-bomb"


async def test_leaving_a_job_undone_asks_first():
    session = job_at(deck("E1..2", objective="cargo", floor={"c1": ["cargo"]}, round=2))
    async with playing(session, **TAUGHT) as person:
        await next_question(person)
        await person.press("8", "enter")
        await person.sees("The job is not done.")
        await person.press("enter")
        await next_question(person)
    assert len(session.steps) == 1


async def test_an_order_that_would_cost_another_member_their_action_asks_first():
    session = standoff()
    session.play(parse_action("1 move b2"))
    async with playing(session, **TAUGHT) as person:
        await next_question(person)
        await person.press("tab")
        await person.sees("Member 2, ")
        await person.press("1", "enter")
        await person.sees("Are you sure?", "This ends Member 1's turn")
        await person.press("enter")
        await next_question(person)
    assert len(session.state.ready) == 2
