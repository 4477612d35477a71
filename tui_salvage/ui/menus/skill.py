"""The record's page on skill: what each game gave away, and to which kinds of decision."""

from textual.geometry import Region

from tui_salvage.record.skill import Skill, costliest, given_away
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.chart import draw_column
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.names import counted, sentence
from tui_salvage.words.skill import NO_SKILL_YET, THEME_NAMES, skill_line, ungraded_line, weakness_line

_AXIS, _WIDEST_COLUMN, _THEMES, _BAR = 8, 5, 4, 30


class SkillSheet(Picture):
    def __init__(self, skill: Skill) -> None:
        super().__init__()
        self.skill = skill

    def draw(self, canvas: Canvas) -> None:
        notes, ungraded = self.skill.notes, self.skill.ungraded
        if ungraded:
            canvas.put(2, canvas.height - 1, f"{ungraded_line(len(ungraded))} The coach is at work.", "muted")
        if not notes:
            canvas.put(2, 0, "" if ungraded else NO_SKILL_YET, "muted")
            return
        canvas.put(2, 0, skill_line(notes), "bold")
        chart = Region(_AXIS, 2, canvas.width - _AXIS - 2, min(16, canvas.height - _THEMES - 7))
        self._draw_games(canvas, chart)
        canvas.put(2, chart.bottom + 2, weakness_line(notes), "accent bold")
        themes = costliest(notes)[:_THEMES]
        for y, (theme, cost) in enumerate(themes, start=chart.bottom + 3):
            canvas.put(4, y, sentence(THEME_NAMES[theme]))
            canvas.right(31, y, (f"{cost:.0%}", ""))
            canvas.put(32, y, "█" * max(1, round(_BAR * cost / themes[0][1])), "bad")

    def _draw_games(self, canvas: Canvas, area: Region) -> None:
        """Chart each game's mistakes, the oldest first. With too many games, neighbours share a column."""
        notes = self.skill.notes
        columns = min(len(notes), area.width)
        costs = [
            given_away(notes[x * len(notes) // columns : (x + 1) * len(notes) // columns])
            for x in range(columns)
        ]
        high, width = max(0.01, *costs), min(_WIDEST_COLUMN, area.width // columns)
        canvas.right(area.x - 1, area.y, (f"{high:.1%}", "muted"))
        canvas.right(area.x - 1, area.bottom - 1, ("0%", "muted"))
        for number, cost in enumerate(costs):
            for x in range(max(1, width - 1)):
                draw_column(canvas, area, number * width + x, cost / high, "west")
        canvas.put(
            area.x,
            area.bottom,
            counted(len(notes), "game") + ", the oldest first" * (len(notes) > 1),
            "muted",
        )
