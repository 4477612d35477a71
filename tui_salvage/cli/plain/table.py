"""What a match and a puzzle share in lines of text: the table, and the actions on it."""

from collections.abc import Sequence

from tui_salvage.choices.match.habit import sensible_actions
from tui_salvage.cli.plain.prompt import Choice, PlainGame
from tui_salvage.engine import Action, Load, State, legal_actions, parse_action
from tui_salvage.engine.board import NODES, SEATS
from tui_salvage.engine.foresight import best_load, load_odds
from tui_salvage.engine.legality import check_action
from tui_salvage.printable import printable
from tui_salvage.words.match import table
from tui_salvage.words.match.catalogue import catalogue, search
from tui_salvage.words.match.manual import read_out_rules
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.previews import preview, prompt
from tui_salvage.words.match.routes import describe_reach, route_facts
from tui_salvage.words.match.stakes import alerts, clash_outlook
from tui_salvage.words.names import listed, percent

LOOKING = """\
Type an action, such as: move Y2, load d6 d8, load none, retreat, close, press. Or type its number.
more: every load, where only the sensible ones are listed.
look: everything on the field. look Y2: one node, its links and your route there. look hound: any card or die.
reach: where each mecha can be in one, two and three turns.
status: both mecha, the score and who would win a clash. rules: the rules in short, and their topics."""


class PlainTable(PlainGame[Action | Choice]):
    cast: Cast
    _state: State

    @property
    def state(self) -> State:
        return self._state

    def _understand(self, line: str) -> Action | Choice | None:
        match line.lower().split():
            case ["reach"]:
                print(*describe_reach(self.state, self.cast), sep="\n")
            case ["more"]:
                self._offer_actions(legal_actions(self.state))
            case ["rules", *topic]:
                print(read_out_rules(" ".join(topic), self.state.box_in_play))
            case _:
                return self._legal_action(line)
        return None

    def _legal_action(self, text: str) -> Action:
        action = parse_action(f"move {text}" if text.upper() in NODES else text)
        check_action(self.state, action)
        return action

    def _worded(self, text: str) -> str:
        """A hook to change a line of the list of choices."""
        return text

    def _list_choices(self) -> None:
        state, actions = self.state, sensible_actions(self.state)
        for alert in alerts(state, self.cast):
            print(f"Alert: {alert.text}.")
        who = "" if state.actor == self.cast.you else f"{self.cast.names[state.actor]}: "
        print(self._worded(f"{who}{prompt(state).rstrip('?')}. {table.describe_gauges(state, state.actor)}"))
        self._offer_actions(actions)
        if len(actions) < len(legal_actions(state)):
            print("You may type any other load. more lists them all.")

    def _offer_actions(self, actions: Sequence[Action]) -> None:
        """List the actions. A clash's loads risk much the same, so only the surest is told in full."""
        state = self.state
        surest = Load(best_load(state)) if state.phase in ("attack", "defend") else None

        def describe(action: Action) -> str:
            if surest and isinstance(action, Load) and action != surest:
                return f"{percent(load_odds(state, action.dice))}."
            choice = preview(state, action)
            consequence = f"Warning: {choice.warning}" if choice.warning else choice.detail
            return self._worded(f"{choice.gist.rstrip('!')}. {consequence}")

        self._offer((action, f"{printable(action)}: {describe(action)}") for action in actions)

    def _print_status(self) -> None:
        state = self.state
        print(f"Round {state.round} of {state.components.rounds}.")
        for seat in SEATS:
            print(*table.describe_mech(state, seat, self.cast), sep="\n")
            print(f"Strength {state.mechs[seat].rig.strength}. {clash_outlook(state, seat)}")

    def _look(self, words: list[str]) -> None:
        state, nodes = self.state, [node for word in words for node in NODES if node == word.upper()]
        if not words:
            print(*table.describe_field(state, self.cast), sep="\n")
        elif len(nodes) < len(words):
            self._look_up(" ".join(words))
        else:
            for node in nodes:
                print(table.describe_node(state, node, self.cast))
                print(*route_facts(state, node, self.cast))

    def _look_up(self, query: str) -> None:
        """Print the rule of the piece that best matches, and name the other matches."""
        if found := search(catalogue(self.state.box_in_play), query.replace("-", " ")):
            print(f"{found[0].name}. {found[0].rule}")
        else:
            print(f"There is no node or card like {printable(query)!r}.")
        if others := [entry.name for entry in found[1:]]:
            print(f"See also: {listed(others)}.")
