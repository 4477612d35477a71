"""A game in lines of text, for screen readers, scripts and terminals that cannot draw."""

import sys

from tui_salvage.ai.outside import BotError
from tui_salvage.engine import Action, IllegalActionError, NotationError, legal_actions, parse_action
from tui_salvage.engine.actions import parse_node
from tui_salvage.engine.board import NODES, SEATS
from tui_salvage.engine.legality import check_action
from tui_salvage.printable import printable
from tui_salvage.session import Session
from tui_salvage.words import table
from tui_salvage.words.alerts import alerts
from tui_salvage.words.ending import explanation, score_sheet
from tui_salvage.words.names import Cast, percent, sentence
from tui_salvage.words.previews import preview, prompt
from tui_salvage.words.prose import tell_events
from tui_salvage.words.reasons import reason

LONGEST_LINE = 200

HELP = """\
Type an action, such as: move Y2, load d6 d8, load none, retreat, close, press. Or type its number.
look: everything on the field. look Y2: one node and its links.
status: both mecha and the score.
hint: the choices ranked by your chance of winning. That marks the game as assisted.
undo: take back your last decision. That makes the game a practice game.
An empty line repeats the choices. quit leaves; the game is already saved.
To win: carry all three cells, fill the other base's track, or have more points after the last round."""


class PlainGame:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.cast = Cast.of(session.header.players)

    def play(self) -> None:
        session, names = self.session, self.cast.names
        print(f"SALVAGE. First player: {names[0]}, from W. Second player: {names[1]}, from E.")
        print(f"Seed {session.header.seed}. Type help for the commands.")
        while not session.state.result:
            action = self._ask() if session.human_to_act else self._think()
            before = session.state
            if action is None:
                print(self._how_to_go_on())
                return
            for line in tell_events(before, session.play(action).events, self.cast):
                print(line.text)
        print(explanation(session.state, self.cast))
        for heading, *points in score_sheet(session.state):
            print(f"{heading}: {names[0]} {points[0]}, {names[1]} {points[1]}.")
        if session.result_to_share:
            print(f"\n{session.result_to_share}")

    def _think(self) -> Action:
        try:
            return self.session.think()
        except BotError:
            print(self._how_to_go_on())
            raise

    def _how_to_go_on(self) -> str:
        rival = " --level exec:COMMAND" if self.session.needs_rival else ""
        return f"Saved as {printable(self.session.path.stem)}. To go on, run: salvage resume --plain{rival}"

    def _ask(self) -> Action | None:
        """The next legal action that is typed; None when the player leaves."""
        self._list_choices()
        while (line := _read_line()) is not None:
            match line.lower().split():
                case ["quit" | "exit" | "q"]:
                    break
                case []:
                    self._list_choices()
                case ["help" | "?"]:
                    print(HELP)
                case ["hint"]:
                    self._hint()
                case ["undo"]:
                    self._undo()
                case ["status"]:
                    self._print_status()
                case ["look", *nodes]:
                    self._look(nodes)
                case _:
                    if action := self._understand(line):
                        return action
        return None

    def _hint(self) -> None:
        from tui_salvage.ai.coach import rank  # NumPy loads only if it is needed.

        state = self.session.state
        self.session.mark("assisted")
        for action, odds in rank(state):
            print(f"{printable(action)}: {percent(odds)} to win. {sentence(reason(state, action))}.")

    def _undo(self) -> None:
        if self.session.can_undo:
            self.session.undo()
            print("Undone. This is a practice game.")
            self._list_choices()
        else:
            print("There is nothing to undo.")

    def _understand(self, line: str) -> Action | None:
        legal = legal_actions(self.session.state)
        if line.isdecimal():
            if 1 <= int(line) <= len(legal):
                return legal[int(line) - 1]
            print(f"There is no choice {line}. Choose from 1 to {len(legal)}.")
            return None
        try:
            action = parse_action(f"move {line}" if line.upper() in NODES else line)
            check_action(self.session.state, action)
        except (NotationError, IllegalActionError) as error:
            print(f"{sentence(printable(error))}. Nothing has changed.")
            return None
        return action

    def _list_choices(self) -> None:
        state = self.session.state
        who = "" if state.actor == self.cast.you else f"{self.cast.names[state.actor]}: "
        print()
        for alert in alerts(state, self.cast):
            print(f"Alert: {alert.text}.")
        print(f"{who}{prompt(state).rstrip('?')}. {table.describe_gauges(state, state.actor)}")
        for number, action in enumerate(legal_actions(state), start=1):
            choice = preview(state, action)
            consequence = f"Warning: {choice.warning}" if choice.warning else choice.detail
            print(f"{number}. {printable(action)}: {choice.gist.rstrip('!')}. {consequence}".rstrip())

    def _print_status(self) -> None:
        state = self.session.state
        print(f"Round {state.round} of {state.components.rounds}.")
        for seat in SEATS:
            print(*table.describe_mech(state, seat, self.cast), sep="\n")

    def _look(self, words: list[str]) -> None:
        state = self.session.state
        if not words:
            print(*table.describe_field(state, self.cast), sep="\n")
        for word in words:
            try:
                print(table.describe_node(state, parse_node(word), self.cast))
            except NotationError as error:
                print(f"{sentence(printable(error))}.")


def _read_line() -> str | None:
    while True:
        try:
            line = input("> " if sys.stdin.isatty() else "")
        except EOFError:
            return None
        if len(line) <= LONGEST_LINE:
            return line.strip()
        print(f"That line is over {LONGEST_LINE} characters long. Nothing has changed.")
