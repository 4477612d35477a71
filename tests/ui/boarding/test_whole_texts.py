"""What a job's banner and console give up when they are short of room."""

from msgspec.structs import replace

from tests.boarding.decks import deck
from tests.ui.table.drawing import drawn, text_of
from tui_salvage.ui.boarding.console import Console, Prompt
from tui_salvage.ui.boarding.view import Banner


def test_a_long_list_scrolls_to_its_cursor_and_a_detail_keeps_whole_sentences():
    blows = [f"Hit Scavenger {letter} with Scalpel: 45%, d3, it hits back" for letter in "abcdef"]
    detail = "Enter: Go to exit. 3. Kofi, Med Tech at a13. The way out. The shuttle waits here for you."
    console = Console(None)
    console.prompt = Prompt("Kofi", choices=blows, cursor=5, detail=detail)
    shown = text_of(drawn(console, (80, 5)))
    assert f"► {blows[5]}" in shown and blows[3] in shown
    assert shown.rstrip().endswith("The way out.")


def test_a_condition_is_named_truly_or_not_at_all():
    state = deck("E1..")
    state = replace(state, contract=replace(state.contract, condition="partial darkness"))
    shown = [text_of(drawn(Banner(state), (width, 1))) for width in range(45, 81)]
    assert "Partial darkness" in shown[-1]
    assert not any("Darkness" in row for row in shown)


def test_what_does_not_fit_of_the_picked_order_leads_the_detail():
    label = "Leave by the shuttle: 55% to break away, opening b2, a run that uses the action, moving to a1"
    console = Console(None)
    console.prompt = Prompt("Kofi", choices=[label], cursor=0, detail="It is far.")
    shown = text_of(drawn(console, (70, 5)))
    assert "opening b2…" in shown and "…a run that uses the action, moving to a1." in shown
