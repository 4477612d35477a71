"""The contract board, what Launch needs, and the starting values that a contract's game is given."""

from typing import NamedTuple

from msgspec.structs import replace

from tui_salvage import engine
from tui_salvage.boarding import rules as boarding
from tui_salvage.boarding.contracts import roll_contract
from tui_salvage.boarding.generation import generate
from tui_salvage.boarding.wreck import REWARD, Objective
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.state import BoardingPosting, MatchPosting, Posting, State
from tui_salvage.campaign.turn import Turn
from tui_salvage.core.chance import Seeded, game_dice
from tui_salvage.engine import Components
from tui_salvage.engine.components import LONGEST_NAME, Mod, Refit, card_name

CORES, MATCH_CORES = 3, 2
VAULT_FROM, LAUNCH_FROM, SECOND_RIVAL_MOD_FROM = 4, 8, 5
LAUNCH_RIVAL_MODS = 3
LAUNCH_SEATS, LAUNCH_GRADE, LAUNCH_OFFLINE = 2, 2, 1
_BROKEN = " (broken)"
_USUAL_JOBS: tuple[Objective, ...] = ("data", "cargo", "seal", "purge")


class LaunchNeeds(NamedTuple):
    """How far short of Launch the crew is. With nothing but zeros, it can go once the bench is clear."""

    cores: int
    seats: int
    structure: int
    stress: int
    parts: int
    contracts: int


def launch_needs(state: State) -> LaunchNeeds:
    mecha = state.mended
    shortfalls = (
        CORES - len(state.cores),
        LAUNCH_SEATS - len(state.seated),
        mecha.structure.grade - LAUNCH_GRADE,
        mecha.stress.grade - LAUNCH_GRADE,
        len(mecha.offline) - LAUNCH_OFFLINE,
        LAUNCH_FROM - 1 - state.turnaround,
    )
    return LaunchNeeds(*(max(0, shortfall) for shortfall in shortfalls))


def is_launch_in_reach(state: State) -> bool:
    """Whether there is time for it, if every contract is won."""
    needs = launch_needs(state)
    return max(needs.cores, needs.contracts) < state.contracts_from(state.hour)


def unowned_mods(state: State) -> list[str]:
    return [key for key in state.box.components.mods if key not in state.mecha.mods]


def post_board(turn: Turn) -> None:
    state = turn.state
    number = state.turnaround + 1
    seat = engine.board.SEATS[sum(isinstance(e.posting, MatchPosting) for e in state.engagements) % 2]

    def rival_mods(count: int) -> tuple[str, ...]:
        drawn: list[str] = []
        for _ in range(count):
            drawn.append(turn.pick([key for key in unowned_mods(state) if key not in drawn]))
        return tuple(drawn)

    has_core = state.cores.count("match") < MATCH_CORES
    mods = rival_mods(1 + (number >= SECOND_RIVAL_MOD_FROM))
    first = roll_contract(state.box.catalogue, unowned_mods(state), turn, number, _USUAL_JOBS)
    has_vault = number >= VAULT_FROM and "vault" not in state.cores
    others = [job for job in _USUAL_JOBS if job != first.objective]
    board: list[Posting] = [
        MatchPosting(state.box.terms.match_reward, has_core, seat, mods),
        BoardingPosting(REWARD, False, first),
        BoardingPosting(
            REWARD,
            has_vault,
            roll_contract(
                state.box.catalogue, unowned_mods(state), turn, number, ["vault"] if has_vault else others
            ),
        ),
    ]
    if number >= LAUNCH_FROM:
        board.append(MatchPosting(0, False, seat, rival_mods(LAUNCH_RIVAL_MODS), is_launch=True))
    turn.emit(ev.Posted(tuple(board)))


def players_of(state: State, driver: str) -> tuple[str, str]:
    """Who sits where in the match under way."""
    posting, rival = state.engagements[-1].posting, state.box.terms.rival
    assert isinstance(posting, MatchPosting)
    return (rival, driver) if posting.seat else (driver, rival)


def match_terms(state: State) -> tuple[Components, tuple[Refit, Refit]]:
    """The cards and refits of the match under way. Fitted cards score nothing, and idle ones do nothing."""
    engagement, box = state.engagements[-1], state.box.components
    posting = engagement.posting
    assert isinstance(posting, MatchPosting)
    cards = dict(box.mods)
    for key in (*state.mecha.fitted, *posting.rival_mods):
        cards[key] = replace(cards[key], points=0)
    for key in engagement.idle:
        name = card_name(key, cards[key])[: LONGEST_NAME - len(_BROKEN)]
        cards[key] = Mod(name=name + _BROKEN, flavour="It takes up a slot until the workshop mends it.")
    ours, theirs = state.mecha.refit, Refit(mods=posting.rival_mods)
    return replace(box, mods=cards), (theirs, ours) if posting.seat else (ours, theirs)


def set_up_match(state: State, seed: int) -> engine.Step:
    components, refits = match_terms(state)
    return engine.set_up(components, game_dice(seed, 0), refits)


def set_up_job(state: State) -> boarding.Step:
    engagement = state.engagements[-1]
    assert isinstance(engagement.posting, BoardingPosting)
    contract, seed = engagement.posting.contract, engagement.seed
    layout = generate(state.box.catalogue, contract, Seeded(f"{seed}/wreck"))
    return boarding.set_up(
        state.box.catalogue, contract, layout, list(state.crew.values()), game_dice(seed, 0)
    )
