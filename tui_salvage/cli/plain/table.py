"""What a match and a puzzle share in lines of text: the table, and the actions on it."""

from tui_salvage.cli.plain.prompt import Choice, PlainGame
from tui_salvage.engine import Action, NotationError, State, legal_actions, parse_action
from tui_salvage.engine.actions import parse_node
from tui_salvage.engine.board import NODES, SEATS
from tui_salvage.engine.legality import check_action
from tui_salvage.printable import printable
from tui_salvage.words.match import table
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.previews import preview, prompt
from tui_salvage.words.match.routes import describe_reach, route_facts
from tui_salvage.words.names import sentence

LOOKING = """\
Type an action, such as: move Y2, load d6 d8, load none, retreat, close, press. Or type its number.
look: everything on the field. look Y2: one node, its links and your route there.
reach: where each mecha can be in one, two and three turns, and the odds of a clash.
status: both mecha and the score."""


class PlainTable(PlainGame[Action | Choice]):
    cast: Cast

    @property
    def state(self) -> State:
        raise NotImplementedError

    def _understand(self, line: str) -> Action | Choice | None:
        if line.lower() == "reach":
            print(*describe_reach(self.state, self.cast), sep="\n")
            return None
        return self._legal_action(line)

    def _legal_action(self, text: str) -> Action:
        action = parse_action(f"move {text}" if text.upper() in NODES else text)
        check_action(self.state, action)
        return action

    def _list_choices(self) -> None:
        state = self.state
        who = "" if state.actor == self.cast.you else f"{self.cast.names[state.actor]}: "
        print(f"{who}{prompt(state).rstrip('?')}. {table.describe_gauges(state, state.actor)}")
        self._offer((action, self._describe(action)) for action in legal_actions(state))

    def _describe(self, action: Action) -> str:
        choice = preview(self.state, action)
        consequence = f"Warning: {choice.warning}" if choice.warning else choice.detail
        return f"{printable(action)}: {choice.gist.rstrip('!')}. {consequence}"

    def _print_status(self) -> None:
        print(f"Round {self.state.round} of {self.state.components.rounds}.")
        for seat in SEATS:
            print(*table.describe_mech(self.state, seat, self.cast), sep="\n")

    def _look(self, words: list[str]) -> None:
        if not words:
            print(*table.describe_field(self.state, self.cast), sep="\n")
        for word in words:
            try:
                node = parse_node(word)
                print(table.describe_node(self.state, node, self.cast))
                print(*route_facts(self.state, node, self.cast))
            except NotationError as error:
                print(f"{sentence(printable(error))}.")
