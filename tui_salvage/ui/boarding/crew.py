"""The screen for choosing the four who board. It opens with a ready-made crew."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region

from tui_salvage.assets import builtin_catalogue
from tui_salvage.boarding.catalogue import STATS, Sheet
from tui_salvage.boarding.crew import crew_luck, enlist, quick_plans
from tui_salvage.printable import printable
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.session.new_game import new_seed
from tui_salvage.ui.boarding.member import MemberScreen
from tui_salvage.ui.boarding.recruit import Recruit, crew_objection, draw_objection, kit, limits, vitals
from tui_salvage.ui.form import Submit
from tui_salvage.ui.screen import SalvageScreen, panel
from tui_salvage.ui.shell import Shell
from tui_salvage.ui.widgets.canvas import Canvas, fit
from tui_salvage.ui.widgets.picture import Picture


class MemberCard(Picture, can_focus=True):
    DEFAULT_CSS = "MemberCard { height: 4; }"
    BINDINGS = [Binding("enter", "open", "select"), Binding("right,space", "open")]

    def __init__(self, number: int, crew: list[Recruit]) -> None:
        super().__init__()
        self.number, self.crew, self.recruit = number, crew, crew[number - 1]

    def action_open(self) -> None:
        others = [other.sheet for other in self.crew if other is not self.recruit]
        self.app.push_screen(MemberScreen(self.number, self.recruit, others))

    def on_picture_clicked(self) -> None:
        self.action_open()

    def draw(self, canvas: Canvas) -> None:
        recruit, plan, catalogue = self.recruit, self.recruit.plan, self.recruit.catalogue
        title = printable(f"{self.number} {plan.name}, {catalogue.classes[plan.role].name}")
        canvas.put(0, 0, "►" if self.has_focus else "", "accent bold")
        canvas.put(2, 0, title, "accent bold reverse" if self.has_focus else "bold")
        canvas.right(canvas.width, 0, *limits(recruit))
        canvas.put(4, 1, " ".join(f"{name} {stat:+}" for name, stat in zip(STATS, plan.stats, strict=True)))
        canvas.right(canvas.width, 1, (vitals(recruit), ""))
        traits = printable(f"{catalogue.skills[plan.skill].name}, {catalogue.flaws[plan.flaw].name}")
        canvas.paragraph(Region(4, 2, canvas.width - 4, 2), f"{traits}. {kit(recruit)}.", "muted")


class Objection(Picture):
    """A line that says why the crew cannot board, or else what to do next."""

    def __init__(self, recruits: list[Recruit]) -> None:
        super().__init__()
        self.recruits = recruits

    def draw(self, canvas: Canvas) -> None:
        if objection := crew_objection(self.recruits):
            draw_objection(canvas, Region(2, 0, canvas.width - 2, canvas.height), objection)
        else:
            canvas.put(2, 0, fit("Go as they are, or choose a member to change.", canvas.width - 2), "muted")


class CrewScreen(SalvageScreen[tuple[Sheet, ...] | None]):
    """The crew's screen. It returns the four sheets, or None if the player backs out."""

    AUTO_FOCUS = "Submit"
    help_page = "crew"
    DEFAULT_CSS = """
    CrewScreen { align: center middle; }
    CrewScreen Submit { height: 1; }
    CrewScreen Objection { height: 2; }
    """
    BINDINGS = [
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next", "choose", key_display="↑↓"),
        Binding("enter", "submit", "select"),
    ]

    def __init__(self, seed: int) -> None:
        super().__init__()
        catalogue = builtin_catalogue()
        plans = quick_plans(catalogue, crew_luck(seed))
        self.recruits = [Recruit(catalogue, plan, f"{seed}/recruit/{n}") for n, plan in enumerate(plans)]

    def compose(self) -> ComposeResult:
        with panel("Crew", "wide full"):
            yield from (MemberCard(number + 1, self.recruits) for number in range(len(self.recruits)))
            yield Objection(self.recruits)
            yield Submit("Set off")

    def on_screen_resume(self) -> None:
        for picture in self.query(Picture):
            picture.redraw()

    def action_submit(self) -> None:
        if crew_objection(self.recruits):
            self.app.bell()
        else:
            self.dismiss(tuple(enlist(recruit.catalogue, recruit.plan) for recruit in self.recruits))


def begin(app: Shell, seed: int | None) -> None:
    """Open the crew's screen, then start a job with the crew that is chosen."""
    # A player's first wreck has no sentries, unless a seed asks for one particular wreck.
    depth = 1 if seed is None and "map" not in app.settings.tips_seen else 0
    seed = new_seed() if seed is None else seed

    def board(crew: tuple[Sheet, ...] | None) -> None:
        if crew:
            app.play(lambda: BoardingSession.new(seed, crew, depth))

    app.push_screen(CrewScreen(seed), board)
