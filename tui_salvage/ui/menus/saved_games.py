"""The list of saved games, to resume, replay or delete."""

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region, clamp

from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable
from tui_salvage.saves.folder import Summary, Unreadable, delete_save, list_saves, save_folder
from tui_salvage.ui.dialogs import Dialog
from tui_salvage.ui.screen import KeyLabel, SalvageScreen
from tui_salvage.ui.widgets.canvas import Canvas, fit
from tui_salvage.ui.widgets.rows import Rows
from tui_salvage.words.names import counted
from tui_salvage.words.saves import save_cells, save_columns


def _columns(width: int) -> tuple[int, int]:
    """The x positions of the Game and Standing columns. The standing is cut, never the score."""
    players = 2 + clamp(width // 4 + 2, 26, 38)
    return players, players + clamp(width // 5, 18, 24)


class SaveRows(Rows[Summary | Unreadable]):
    heading_rows = 2
    trouble = ""
    """Why the folder cannot be listed."""

    def draw_heading(self, canvas: Canvas) -> None:
        canvas.rule(0, ("Saved games", "accent bold"), (f"  {counted(len(self.items), 'save')}", "muted"))
        if self.trouble:
            canvas.paragraph(Region(2, 2, canvas.width - 4, canvas.height - 2), self.trouble, "bad")
        elif not self.items:
            canvas.put(2, 2, "Nothing yet. Every game saves itself as you play, in", "muted")
            canvas.put(2, 3, fit(printable(save_folder()), canvas.width - 3))
        else:
            players, standing = _columns(canvas.width)
            for x, heading in ((2, "Name"), (players, "Game"), (standing, "Standing")):
                canvas.put(x, 1, heading, "muted")
            canvas.right(canvas.width - 1, 1, ("Score", "muted"))

    def draw_row(self, canvas: Canvas, area: Region, item: Summary | Unreadable, ink: str) -> None:
        name, players, standing, score = save_cells(item)
        players_x, standing_x = _columns(canvas.width)
        canvas.put(area.x, area.y, fit(name, players_x - area.x - 1), ink)
        if isinstance(item, Unreadable):
            canvas.put(players_x, area.y, fit(f"! {standing}", area.right - players_x), ink or "bad")
            return
        canvas.put(players_x, area.y, fit(players, standing_x - players_x - 1), ink)
        room = area.right - standing_x - len(score) - 1
        canvas.put(standing_x, area.y, fit(standing, room), ink or ("muted" if item.is_over else "good"))
        canvas.right(area.right, area.y, (score, ink or "bold"))


class SavedGamesScreen(SalvageScreen[None]):
    help_page = "saved-games"
    labels = {"enter": KeyLabel("open")}
    BINDINGS = [Binding("delete", "delete", "delete")]

    def compose(self) -> ComposeResult:
        self.rows = SaveRows()
        yield self.rows

    def on_screen_resume(self) -> None:
        try:
            saves, self.rows.trouble = list_saves(), ""
        except SalvageError as error:
            saves, self.rows.trouble = [], printable(error)
        self.rows.show(saves)

    @work(exclusive=True)
    async def on_rows_chosen(self) -> None:
        if (save := self.rows.current) is None:
            return
        name, players, standing = save_columns(save)
        if isinstance(save, Unreadable):
            options = {"replay": "Rescue the intact part"} if save.error.is_rescuable else {}
        else:
            options = {
                **({} if save.is_over else {"play": "Resume"}),
                "replay": "Replay",
                **({"rescue": "Rescue the moves that were cut off"} if save.has_cut_records else {}),
                **({"review": "Review"} if save.kind == "match" else {}),
            }
        text = f"{players}\n{standing}".strip()
        dialog = Dialog(name, text, {**options, "back": "Back", "delete": "Delete"})
        match await self.answer_from(dialog):
            case "play" | "replay" | "review" as purpose:
                self.app.open_save(save.path, purpose)
            case "rescue":
                self.app.open_rescued(save.path, "play")
            case "delete":
                await self._delete(save)

    @work(exclusive=True)
    async def action_delete(self) -> None:
        if save := self.rows.current:
            await self._delete(save)

    async def _delete(self, save: Summary | Unreadable) -> None:
        question = f"Delete {printable(save.name)}? It cannot be brought back."
        if await self.answer_from(Dialog("Delete", question, {"no": "Keep it", "yes": "Delete"})) == "yes":
            try:
                delete_save(save.path)
            except SalvageError as error:
                self.app.report(error)
            self.on_screen_resume()
