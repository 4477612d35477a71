"""A match in lines of text."""

import sys
from contextlib import closing
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tui_salvage.ai.outside import BotError
from tui_salvage.choices.match.interruptions import TUTORS, rival_concedes, tutors_threshold
from tui_salvage.cli.plain.coach import explain, print_hint
from tui_salvage.cli.plain.prompt import confirms, how_to_go_on, seed_note
from tui_salvage.cli.plain.table import LOOKING, PlainTable
from tui_salvage.engine import Action, Seat, State, other
from tui_salvage.engine.board import SEATS
from tui_salvage.errors import SalvageError
from tui_salvage.session.coach import Coach
from tui_salvage.session.match import Session
from tui_salvage.session.news import closing_news, coachs_news, record_news
from tui_salvage.settings import load_settings, save_changes
from tui_salvage.words.match.coaching import objection
from tui_salvage.words.match.digest import digests, latest_turns
from tui_salvage.words.match.ending import EITHER_WAY, RESIGNING, explanation, offer_to_concede, score_sheet
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.prose import tell_events, tell_game
from tui_salvage.words.match.remarks import Remark, concession, fresh_remark
from tui_salvage.words.names import listed

HELP = f"""{LOOKING}
hint: the choices ranked by your chance of winning. That marks the game as assisted.
explain: a hint that plays out the best choice and the next best. explain move Y2: the best and that one.
tutor mistake: warn me before a mistake, in every game. Also tutor blunder, doubtful or off.
log: each turn so far, in short. log 3: round 3 in full.
undo: take back your last decision. That makes the game a practice game.
resign, then yes: give up the game. accept: take a rival's offer to concede.
An empty line repeats the choices. quit leaves; the game is already saved.
To win: carry all three cells, raid the other base often enough, or have more points after the last round.
To learn the game, run: salvage tutorial --plain"""


class Resignation(NamedTuple):
    seat: Seat


class PlainMatch(PlainTable[Resignation]):
    HELP = HELP
    session: Session

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.cast = Cast.of(session.header.players)
        self._has_heard_offer = False
        self.settings = load_settings()[0]
        self._questioned: tuple[State, Action] | None = None

    @property
    def state(self) -> State:
        return self.session.state

    def _play_on(self) -> None:
        with closing(Coach(self.session.header)) as self.coach:
            self._play_to_the_end()

    def _play_to_the_end(self) -> None:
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
        news = record_news(session)
        print(*closing_news(session, news), *coachs_news(session, news, self.coach), sep="\n")
        if session.result_to_share:
            print(f"\n{session.result_to_share}")

    def _print_remark(self) -> None:
        self._quote(fresh_remark(self.session.steps, self.cast))

    def _quote(self, remark: Remark | None) -> None:
        if remark and self.settings.remarks == "on":
            print(f'{self.cast.names[remark.seat]} says: "{remark.text}"')

    def _think(self) -> Action:
        try:
            return self.session.think()
        except BotError:
            print(how_to_go_on(self.session))
            raise

    def _hint(self) -> None:
        self.session.mark("assisted")
        print_hint(self.coach, self.state, self.cast)

    def _explain(self, text: str) -> None:
        action = self._legal_action(text) if text else None
        self.session.mark("assisted")
        explain(self.coach, self.state, action, self.cast)

    def _choose(self, line: str) -> Action | Resignation | None:
        """The choice that a line makes, unless the tutor objects to it for the first time."""
        choice, least = super()._choose(line), tutors_threshold(self.session, self.settings.tutor)
        if not (isinstance(choice, Action) and least) or (self.state, choice) == self._questioned:
            return choice
        self.session.mark("assisted")
        if text := self.coach.ask(self.state, partial(objection, action=choice, least_cost=least)).result():
            self._questioned = self.state, choice
            print(f"Tutor: {text} Type it again to go on, or choose another, or type hint.")
        return None if text else choice

    def _set_tutor(self, level: str) -> None:
        if level in TUTORS:
            before, self.settings = self.settings, replace(self.settings, tutor=level)
            try:
                save_changes(before, self.settings)
            except SalvageError as error:
                print(f"{error}. The change lasts until you quit.")
        else:
            print(f"Type tutor, then {listed(list(TUTORS), 'or')}.")
        print(f"Tutor: {self.settings.tutor}. {TUTORS[self.settings.tutor]}")

    def _print_log(self, round: str) -> None:
        turns = list(latest_turns(list(tell_game(self.session.steps, self.cast))))
        told = [
            " ".join(line.text for line in lines)
            if round
            else f"Round {turn.round}, {self.cast.names[turn.seat]}: {digests(lines)[0]}."
            for turn, lines in reversed(turns)
            if round in ("", str(turn.round))
        ]
        print("\n".join(told) or "The log has no such round yet.")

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
        match line.lower().split():
            case ["resign"]:
                return self._resign()
            case ["accept"]:
                return self._accept()
            case ["hint"]:
                self._hint()
            case ["explain", *words]:
                self._explain(" ".join(words))
            case ["undo"]:
                self._undo()
            case ["log", *round]:
                self._print_log(" ".join(round))
            case ["tutor", *level]:
                self._set_tutor(" ".join(level))
            case _:
                return super()._understand(line)
        return None

    def _list_choices(self) -> None:
        print()
        if not self._has_heard_offer and rival_concedes(self.session):
            self._has_heard_offer = True
            self._quote(concession(self.session.steps, self.cast, other(self.state.actor)))
            print(f"{offer_to_concede(self.state, self.cast)}. {EITHER_WAY}")
            print("Type accept, now or at a later move while your chances stay as good, or just play on.")
        super()._list_choices()
        # While the player reads. A script would only wait for it, and may never reach the end.
        if sys.stdin.isatty():
            self.coach.think_ahead(self.session.steps)
