"""A match in lines of text."""

from typing import NamedTuple

from tui_salvage.ai.outside import BotError
from tui_salvage.choices.match.concession import rival_concedes
from tui_salvage.cli.plain.prompt import PlainGame, confirms, how_to_go_on, seed_note
from tui_salvage.engine import Action, NotationError, Seat, legal_actions, other, parse_action
from tui_salvage.engine.actions import parse_node
from tui_salvage.engine.board import NODES, SEATS
from tui_salvage.engine.legality import check_action
from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable
from tui_salvage.session.match import Session
from tui_salvage.session.news import closing_news
from tui_salvage.settings import load_settings
from tui_salvage.words.match import table
from tui_salvage.words.match.alerts import alerts
from tui_salvage.words.match.concession import EITHER_WAY, RESIGNING, offer_to_concede
from tui_salvage.words.match.ending import explanation, score_sheet
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.previews import preview, prompt
from tui_salvage.words.match.prose import tell_events
from tui_salvage.words.match.reasons import reason
from tui_salvage.words.match.remarks import fresh_remark
from tui_salvage.words.match.routes import describe_reach, route_facts
from tui_salvage.words.names import percent, sentence

HELP = """\
Type an action, such as: move Y2, load d6 d8, load none, retreat, close, press. Or type its number.
look: everything on the field. look Y2: one node, its links and your route there.
reach: where each mecha can be in one, two and three turns, and the odds of a clash.
status: both mecha and the score.
hint: the choices ranked by your chance of winning. That marks the game as assisted.
undo: take back your last decision. That makes the game a practice game.
resign, then yes: give up the game. accept: take a rival's offer to concede.
An empty line repeats the choices. quit leaves; the game is already saved.
To win: carry all three cells, fill the other base's track, or have more points after the last round."""


class Resignation(NamedTuple):
    seat: Seat


class PlainMatch(PlainGame[Action | Resignation]):
    HELP = HELP
    session: Session

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.cast = Cast.of(session.header.players)
        self._has_heard_offer = False

    def _play_on(self) -> None:
        session, names = self.session, self.cast.names
        first, second = map(self.cast.in_full, SEATS)
        print(f"SALVAGE. First player: {first}, from W. Second player: {second}, from E.")
        print(f"{seed_note(session)}Type help for the commands.")
        self._print_remark()
        while not session.state.result:
            action = self._ask() if session.human_to_act else self._think()
            before = session.state
            if action is None:
                print(how_to_go_on(self.session))
                return
            step = session.resign(action.seat) if isinstance(action, Resignation) else session.play(action)
            for line in tell_events(before, step.events, self.cast):
                print(line.text)
            self._print_remark()
        print(explanation(session.state, self.cast))
        for heading, *points in score_sheet(session.state):
            print(f"{heading}: {names[0]} {points[0]}, {names[1]} {points[1]}.")
        print(*closing_news(session), sep="\n")
        if session.result_to_share:
            print(f"\n{session.result_to_share}")

    def _print_remark(self) -> None:
        if (remark := fresh_remark(self.session.steps, self.cast)) and _wants_remarks():
            print(f'{self.cast.names[remark.seat]} says: "{remark.text}"')

    def _think(self) -> Action:
        try:
            return self.session.think()
        except BotError:
            print(how_to_go_on(self.session))
            raise

    def _hint(self) -> None:
        from tui_salvage.ai.coach.ranking import rank  # NumPy loads only if it is needed.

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

    def _resign(self) -> Resignation | None:
        if self.session.is_contract:
            print("To give up a contract, type: concede")
        elif confirms(f"{RESIGNING} If you are sure, type: yes"):
            return Resignation(self.session.state.actor)
        else:
            print("Nothing has changed. The game goes on.")
        return None

    def _accept(self) -> Resignation | None:
        if rival_concedes(self.session):
            return Resignation(other(self.session.state.actor))
        print("There is no offer to accept.")
        return None

    def _understand(self, line: str) -> Action | Resignation | None:
        match line.lower():
            case "resign":
                return self._resign()
            case "accept":
                return self._accept()
            case "reach":
                print(*describe_reach(self.session.state, self.cast), sep="\n")
            case "hint":
                self._hint()
            case "undo":
                self._undo()
            case _:
                action = parse_action(f"move {line}" if line.upper() in NODES else line)
                check_action(self.session.state, action)
                return action
        return None

    def _list_choices(self) -> None:
        state = self.session.state
        who = "" if state.actor == self.cast.you else f"{self.cast.names[state.actor]}: "
        print()
        for alert in alerts(state, self.cast):
            print(f"Alert: {alert.text}.")
        if not self._has_heard_offer and rival_concedes(self.session):
            self._has_heard_offer = True
            print(f"{offer_to_concede(state, self.cast)}. {EITHER_WAY}")
            print("Type accept, now or at a later move while your lead is safe, or just play on.")
        print(f"{who}{prompt(state).rstrip('?')}. {table.describe_gauges(state, state.actor)}")
        self._offer((action, self._describe(action)) for action in legal_actions(state))

    def _describe(self, action: Action) -> str:
        choice = preview(self.session.state, action)
        consequence = f"Warning: {choice.warning}" if choice.warning else choice.detail
        return f"{printable(action)}: {choice.gist.rstrip('!')}. {consequence}"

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
                node = parse_node(word)
                print(table.describe_node(state, node, self.cast))
                print(*route_facts(state, node, self.cast))
            except NotationError as error:
                print(f"{sentence(printable(error))}.")


def _wants_remarks() -> bool:
    """Settings that cannot be read leave the default, as on the screens."""
    try:
        return load_settings().remarks == "on"
    except SalvageError:
        return True
