from tests.ui.driver import campaign_at, playing
from tests.ui.scenes import SCENES, act_out, after_a_match
from tui_salvage.words.boarding.names import goods_name, shelves


async def test_a_contracts_report_has_its_result_pay_and_the_mecha():
    session = after_a_match()
    before = session.state
    async with playing(session) as person:
        await act_out(person, SCENES["campaign-report"][1:])
        after = session.state
        cash = f"Cash {after.wallet}cr ({after.wallet - before.wallet:+})"
        await person.sees("Match against", cash, "Pay and stores", "Sensors", "Engines", "Launch needs")
        assert person.place_of("wages")[1] < person.place_of("Sensors")[1]
        assert person.place_of("The crew gains")[0] >= 40


async def test_the_shop_is_one_table_that_runs_on_from_shelf_to_shelf():
    session = campaign_at(wallet=500)
    catalogue = session.state.box.catalogue
    key = shelves(catalogue)["Melee"][1]
    async with playing(session) as person:
        await person.press("5", "down", "enter")
        await person.sees("[Suits]", "Price", "Slots", "Effect")
        await person.press("tab", "tab", "up")
        await person.sees("[Guns]")
        await person.press("down", "down", "enter")
        await person.sees(f"Shop > Melee > {goods_name(catalogue, key)}")
        await person.press("enter")
        await person.until(lambda: key in [item.key for item in session.state.crew[1].gear])
        await person.press("escape")
        assert next(row for row in person.rows if row.startswith("►")).split()[1:3] == ["1", "Knife"]
        await person.press("escape")
        await person.sees("Sell salvage")
