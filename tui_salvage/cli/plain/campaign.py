"""A campaign in lines of text."""

import re
from collections.abc import Iterable, Iterator

from tui_salvage import engine
from tui_salvage.ai.campaign.money import after
from tui_salvage.assets import read_text
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.flow import Concede, Settle
from tui_salvage.campaign.notation import KINDS, parse_action, usage
from tui_salvage.choices.campaign.desk import FIRST_TAB, TABS, Desk
from tui_salvage.choices.campaign.page import Choice, MakeMember, Page, Replay, UsualTurnaround, forgone
from tui_salvage.cli.plain.boarding import PlainBoarding
from tui_salvage.cli.plain.match import PlainMatch, Resignation
from tui_salvage.cli.plain.prompt import PlainGame, goes_ahead, how_to_go_on
from tui_salvage.cli.reports.logs import print_prose
from tui_salvage.core.actions import IllegalActionError
from tui_salvage.printable import printable
from tui_salvage.session.campaign import CampaignSession
from tui_salvage.words.campaign import standing
from tui_salvage.words.campaign.names import TITLE, date, explanation, glossary, new_terms
from tui_salvage.words.campaign.prose import tell_campaign, tell_step
from tui_salvage.words.campaign.story import ending, fates
from tui_salvage.words.match.manual import read_out
from tui_salvage.words.names import joined, sentence

HELP = """\
Type the number of a choice. usual leaves the rest of a turnaround to the crew.
Pages: contracts, crew, ledger, workshop, shop, history. back leaves a list or a page.
status: the days, the money and what Launch needs. look: this page again. log: everything so far.
actions lists what you can also type in full, such as: take match, heal 2, answer 1.
terms explains the campaign's words. rules workshop: the manual on a topic.
In a match, concede gives it up. quit leaves; the campaign is already saved."""


class _ConcededError(Exception):
    pass


class _PlainContractMatch(PlainMatch):
    HELP = f"""{PlainMatch.HELP}
In a campaign there is no undo, resign or accept. concede: a loss, with a forfeit and a critical."""

    def _understand(self, line: str) -> engine.Action | Resignation | None:
        match line.lower().split():
            case ["concede", "match"]:
                raise _ConcededError
            case ["concede"]:
                print("That is a loss, with a forfeit and a critical. If you are sure, type: concede match")
                return None
        return super()._understand(line)


def _page_lines(page: Page) -> Iterator[str]:
    for name, *cells in page.table.rows:
        facts = [
            f"{heading} {cell.text}".strip()
            for heading, cell in zip(page.table.headings[1:], cells, strict=False)
            if cell.text
        ]
        yield f"{name.text}: {', '.join(facts)}."
    yield from page.notes


def _describe(page: Page, choice: Choice) -> str:
    figures = [" ".join(pair).strip() for pair in zip(page.columns, choice.figures, strict=False)]
    label = choice.label + " (advised)" * choice.is_advised
    label = label if label.endswith("?") else f"{label.rstrip('.')}."
    return joined(label, f"{sentence(', '.join(figures))}." * bool(figures), choice.explanation)


class PlainCampaign(PlainGame[Choice]):
    HELP = HELP
    session: CampaignSession

    def __init__(self, session: CampaignSession) -> None:
        super().__init__()
        self.session, self.desk = session, Desk(session)
        past = tell_campaign(session.steps) if session.steps[1:] else ()
        self._explained = new_terms((line.text for line in past), known=())

    def _play_on(self) -> None:
        session = self.session
        difficulty = session.state.box.terms.difficulty
        print(f"SALVAGE: {TITLE}, on {difficulty}. Seed {session.header.seed}. Type help for the commands.")
        if session.steps[1:]:
            print("This campaign is under way. To start another, run: salvage campaign --new")
        self._play(self.desk.actions())
        self.desk.refresh()
        while not session.is_over:
            if not (self._play_contract() if session.state.phase == "contract" else self._take_a_choice()):
                return
        state = session.state
        print("", ending(state)[1], *fates(state), standing.reckoning(state), sep="\n")

    def _play_contract(self) -> bool:
        """Play the contract under way. Returns whether the player goes on."""
        contract = self.session.contract()
        action = Settle()
        try:
            (PlainBoarding(contract) if contract.kind == "job" else _PlainContractMatch(contract)).play()
        except _ConcededError:
            action = Concede()
        if not (contract.is_over or isinstance(action, Concede)):
            return False
        print()
        self._play(self.desk.actions((action,)))
        self.desk.turn_to(FIRST_TAB)
        return True

    def _take_a_choice(self) -> bool:
        choice = self._ask()
        if choice is None:
            print(how_to_go_on(self.session))
        elif choice.opens:
            if not self.desk.open(choice.opens):
                print("There is nothing there.")
        elif isinstance(choice.does, Replay):
            number = choice.does.contract
            print_prose(f"Contract {number}", self.session.game.contracts[number - 1])
        elif isinstance(choice.does, MakeMember):
            self._explain_hiring(choice.does.who)
        # The advised choice never asks, so that a script of 1s plays to the end.
        elif choice.does is not None and (choice.is_advised or goes_ahead(choice.warning)):
            self._play(self.desk.actions(choice.does))
            self.desk.refresh()
        return choice is not None

    def _play(self, actions: Iterable[Action]) -> None:
        for action in actions:
            before = self.session.state
            for line in tell_step(before, self.session.play(action)):
                print(line.text)
                self._explain([line.text])

    def _explain(self, texts: Iterable[str]) -> None:
        for term in new_terms(texts, self._explained):
            self._explained.append(term)
            print(f"({explanation(term)})")

    def _explain_hiring(self, who: int) -> None:
        catalogue = self.session.state.box.catalogue
        example = f"hire {who} expert stats=-3,3,0,1 skill=engineering gear=torch buy=armax,pistol"
        print(f"Type, for example: {example}")
        print("Stats are STR, PRE, TGH and AGI: 3,1,0,-3 or 2,2,-1,-2 in any order, or stats=rolled.")
        print("rerolls=1 rolls another flaw, for debt. gear is the class's free choice.")
        for name, keys in (
            ("Classes", catalogue.classes),
            ("Skills", catalogue.skills),
            ("For sale", catalogue.for_sale()),
        ):
            print(f"{name}: {printable(', '.join(keys))}.")

    def _list_choices(self) -> None:
        page, state = self.desk.page, self.session.state
        print(f"\n{page.title}, {date(state.hour)}. {' '.join(standing.standing(state))}")
        for line in _page_lines(page):
            print(line)
        self._explain([*standing.standing(state), *page.texts(), *(c.explanation for c in page.choices)])
        # With no cursor to start on it, the advice comes first.
        choices = sorted(page.choices, key=lambda choice: not choice.is_advised)
        self._offer((choice, _describe(page, choice)) for choice in choices)

    def _choose(self, line: str) -> Choice | None:
        choice = super()._choose(line)
        if choice and choice.objection:
            print(f"Not now: {choice.objection.rstrip('.')}. Nothing has changed.")
            return None
        return choice

    def _print_status(self) -> None:
        state = self.session.state
        print(*standing.standing(state), f"Mecha: {standing.match_start(state, state.mecha)}.", sep="\n")

    def _look(self, words: list[str]) -> None:
        if words and words[0].capitalize() in TABS:
            self.desk.turn_to(words[0].capitalize())
        self._list_choices()

    def _understand(self, line: str) -> Choice | None:
        match word := line.lower():
            case _ if word.capitalize() in TABS:
                self._look([word])
            case "back":
                self.desk.go_back()
                self._list_choices()
            case "log":
                print(*(told.text for told in tell_campaign(self.session.steps)), sep="\n")
            case _ if word.partition(" ")[0] == "rules":
                print(read_out(read_text("help/campaign.md"), word.removeprefix("rules").strip()))
            case "terms":
                print(*map(explanation, glossary()), sep="\n")
            case "actions":
                print(*(usage(kind) for kind in KINDS if not issubclass(kind, Settle)), sep="\n")
                print("N is a member's number or name. Goods, mods and injuries are written like twin-feed.")
            case "usual":
                self.desk.turn_to(FIRST_TAB)
                return Choice(word, does=UsualTurnaround())
            case _ if named := [choice for choice in self._offered.values() if choice.label.lower() == word]:
                return named[0]
            case _:
                action, state = parse_action(self._in_notation(word)), self.session.state
                if objection := action.objection(state):
                    raise IllegalActionError(f"cannot {action}: {objection}")
                same = (choice for choice in self._offered.values() if choice.does == (action,))
                costs = forgone(state, after(state, (action,))) if action.price(state) else ()
                return next(same, Choice(word, does=(action,), warning=joined(*costs)))
        return None

    def _in_notation(self, line: str) -> str:
        """A typed line as notation. A member may be named, and a sum may end in cr."""
        numbers = {sheet.name.lower(): str(who) for who, sheet in self.session.state.crew.items()}
        return " ".join(numbers.get(word, re.sub(r"(?<=\d)cr$", "", word)) for word in line.split())
