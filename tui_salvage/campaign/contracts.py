"""The contract board, what Launch needs, and the starting values that a contract's game is given."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tui_salvage import engine
from tui_salvage.boarding import rules as boarding
from tui_salvage.boarding.catalogue import Catalogue
from tui_salvage.boarding.debrief import STRANGE_TECH
from tui_salvage.boarding.generation import generate, packs, roll_contract
from tui_salvage.boarding.wreck import Contract, Objective
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.mecha import GAUGES, Mecha
from tui_salvage.campaign.state import BoardingPosting, MatchPosting, State
from tui_salvage.campaign.terms import HOURS_A_GRADE, HOURS_A_PART, YARD_SPEED
from tui_salvage.campaign.turn import Turn
from tui_salvage.core.chance import Seeded, drawn, game_dice
from tui_salvage.engine import Components
from tui_salvage.engine.components import LONGEST_NAME, Mod, Refit, Rig, assemble, card_name

CORES, MATCH_CORES = 3, 2
SECOND_RIVAL_MOD_FROM = 5
LAUNCH_RIVAL_MODS, MOST_RIVAL_MODS = 4, 5
SHALLOW, DEEP = -2, 4
"""The depths of the two boardings, from the contract's number."""
DRAWS, CLEARLY_MORE = 4, 20
MEDIUM_FROM, HIGH_FROM = 29, 38
REWARD_STEP, STEPS_A_POINT, BASE_STEPS, LEAST_STEPS = 5, 0.7, -6, 6
"""A boarding's reward is in steps of 5cr, and rises with its danger."""
_HARDSHIPS = {"purge": 8, "seal": 3, "darkness": 7, "partial darkness": 3, "vacuum": 3, "fires": 3}
LAUNCH_SEATS, LAUNCH_GRADE, LAUNCH_OFFLINE = 2, 2, 1
_BROKEN = " (broken)"
_USUAL_JOBS: tuple[Objective, ...] = ("data", "cargo", "seal", "purge")

Risk = Literal["low", "medium", "high"]


class LaunchNeeds(NamedTuple):
    """How far short of Launch the crew is. With nothing but zeros, it can go once the bench is clear."""

    cores: int
    seats: int
    structure: int
    strain: int
    parts: int


def launch_needs(state: State) -> LaunchNeeds:
    mecha = state.mended
    shortfalls = (
        CORES - len(state.cores),
        LAUNCH_SEATS - len(state.seated) * (not state.liens_due),
        mecha.structure.grade - LAUNCH_GRADE,
        mecha.strain.grade - LAUNCH_GRADE,
        len(mecha.offline) - LAUNCH_OFFLINE,
    )
    return LaunchNeeds(*(max(0, shortfall) for shortfall in shortfalls))


def cores_to_come(state: State) -> list[int]:
    """The earliest contract at which each missing core could be won, one a contract."""
    *matches, vault = state.box.terms.cores_from
    gates = matches[state.cores.count("match") :] + [vault] * ("vault" not in state.cores)
    contracts = accumulate(sorted(gates), lambda last, gate: max(last + 1, gate), initial=state.turnaround)
    return list(contracts)[1:]


def has_time_for_matches(state: State, hour: int) -> bool:
    """Whether Launch and the matches for its cores fit in, if the bench is clear only from that hour."""
    return MATCH_CORES - state.cores.count("match") < state.contracts_from(hour)


def hours_to_launch(state: State) -> int:
    """The least time for the repairs that Launch needs and that are not yet on the bench."""
    grades = sum(grade for gauge in GAUGES if (grade := state.mended.wear(gauge).grade) > LAUNCH_GRADE)
    return (HOURS_A_GRADE * grades + HOURS_A_PART * launch_needs(state).parts) // YARD_SPEED


def is_launch_in_reach(state: State) -> bool:
    """Whether there is time for Launch, if every contract is won and all that can be sold is."""
    before_launch = max(cores_to_come(state), default=state.turnaround) - state.turnaround
    is_in_time = max(before_launch, _seats_cannot_be_bought(state)) < state.contracts_from(state.hour)
    # A failed attempt cannot be taken off the bench.
    free_at = max((work.ready_at for work in state.bench if not work.succeeds), default=state.hour)
    return is_in_time and has_time_for_matches(state, free_at + hours_to_launch(state))


def _seats_cannot_be_bought(state: State) -> bool:
    """Whether the seats for Launch must wait for another contract's pay."""
    box, sheets = state.box, state.crew.values()
    goods = [item.key for sheet in sheets for item in sheet.gear if not item.issued]
    goods += [sheet.suit for sheet in sheets if sheet.suit]
    worth = sum(box.catalogue.goods(key).cost or 0 for key in goods) + sum(map(box.value, state.mecha.mods))
    means = state.wallet + worth // 2 + box.terms.salvage_sale * sum(state.stores.values())
    to_clear = max(0, LAUNCH_SEATS - goods.count(STRANGE_TECH))
    debts = sorted(berth.sheet.debt for who, berth in state.berths.items() if state.cap(who))
    return state.phase == "dock" and sum(debts[:to_clear]) > means


def unowned_mods(state: State) -> list[str]:
    return [key for key in state.box.components.mods if key not in state.mecha.mods]


def post_board(turn: Turn) -> None:
    """Post a match, a shallow boarding, a deep one or the Vault, and Launch once the cores are in."""
    state = turn.state
    number, seat = state.turnaround + 1, engine.board.SEATS[len(state.matches) % 2]
    is_out_for_revenge = bool(state.matches and state.matches[-1].won)
    arsenal = _rival_arsenal(turn)
    count = 1 + (number >= SECOND_RIVAL_MOD_FROM) + is_out_for_revenge + state.rival_edge
    *matches_from, vault_from = state.box.terms.cores_from
    has_core = state.cores.count("match") < sum(number >= first for first in matches_from)
    shallow = _boarding(turn, max(1, number + SHALLOW), _USUAL_JOBS)
    if number >= vault_from and "vault" not in state.cores:
        deep = replace(_boarding(turn, max(1, number + SHALLOW), ["vault"]), has_core=True)
    else:
        deep = replace(
            _riskier_than(turn, shallow, number + DEEP), has_strange_tech=_is_strange_tech_on_offer(state)
        )
    match = MatchPosting(state.box.terms.match_reward, has_core, seat, arsenal[: max(0, count)])
    launch = MatchPosting(0, False, seat, arsenal[: LAUNCH_RIVAL_MODS + state.rival_edge], is_launch=True)
    turn.emit(ev.Posted((match, shallow, deep, *[launch] * (len(state.cores) == CORES))))


def _is_strange_tech_on_offer(state: State) -> bool:
    """Whether the deep boarding holds a piece: from when the cores are in hand until it is won."""
    won = [engagement.posting for engagement in state.engagements if engagement.won]
    is_taken = any(isinstance(posting, BoardingPosting) and posting.has_strange_tech for posting in won)
    return len(state.cores) == CORES and not is_taken


def _rival_arsenal(turn: Turn) -> tuple[str, ...]:
    """All the mods that the rival could bring. It keeps those from its last match that it still has."""
    unowned, last = unowned_mods(turn.state), [match.posting for match in turn.state.matches[-1:]]
    kept = [key for one in last if isinstance(one, MatchPosting) for key in one.rival_mods if key in unowned]
    others = [key for key in unowned if key not in kept]
    return (*kept, *drawn(turn, others, max(0, MOST_RIVAL_MODS - len(kept))))


def _boarding(turn: Turn, depth: int, objectives: Sequence[Objective]) -> BoardingPosting:
    catalogue = turn.state.box.catalogue
    mods = {key: turn.state.box.eqp(key) for key in unowned_mods(turn.state)}
    contract = roll_contract(catalogue, mods, turn, depth, objectives)
    reward = REWARD_STEP * max(LEAST_STEPS, round(STEPS_A_POINT * danger(catalogue, contract)) + BASE_STEPS)
    return BoardingPosting(reward, False, replace(contract, reward=reward))


def _riskier_than(turn: Turn, other: BoardingPosting, depth: int) -> BoardingPosting:
    """A boarding with another objective. It is drawn again, a few times, until it pays clearly more."""
    for _ in range(DRAWS):
        posting = _boarding(turn, depth, [job for job in _USUAL_JOBS if job != other.key])
        if posting.reward >= other.reward + CLEARLY_MORE:
            break
    return posting


def danger(catalogue: Catalogue, contract: Contract) -> int:
    """How hard a boarding is, in points: the hostiles' HP, and more for a hard objective or condition."""
    hp = sum(catalogue.hostiles[key].hp for pack in packs(catalogue, contract) for key in pack)
    return hp + _HARDSHIPS.get(contract.objective, 0) + _HARDSHIPS.get(contract.condition, 0)


def risk(catalogue: Catalogue, contract: Contract) -> Risk:
    points = danger(catalogue, contract)
    return "low" if points < MEDIUM_FROM else "medium" if points < HIGH_FROM else "high"


def players_of(state: State, driver: str) -> tuple[str, str]:
    """Who sits where in the match under way."""
    posting, rival = state.engagements[-1].posting, state.rival
    assert isinstance(posting, MatchPosting)
    return (rival, driver) if posting.seat else (driver, rival)


def starting_rig(state: State, mecha: Mecha) -> Rig:
    """The numbers that a mecha would start a match with. A Battered mod is counted as working."""
    cards, faults = state.box.components.mods, mecha.faults
    working = [cards[key] for key in mecha.fitted if key not in faults or faults[key].state == "battered"]
    return assemble(state.box.components.start, working, mecha.refit)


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


def deal_key(state: State) -> str:
    """The key of the match's fair deal. It is fair between two sound mecha, so that damage still counts."""
    return f"contract/{state.engagements[-1].seed}"


def set_up_match(state: State, seed: int) -> engine.Step:
    components, refits = match_terms(state)
    return engine.set_up(components, game_dice(seed, 0), refits)


def set_up_job(state: State) -> boarding.Step:
    engagement = state.engagements[-1]
    assert isinstance(engagement.posting, BoardingPosting)
    contract, seed = engagement.posting.contract, engagement.seed
    layout = generate(state.box.catalogue, contract, Seeded(f"{seed}/wreck"))
    crew = list(state.crew.values())
    return boarding.set_up(state.box.catalogue, contract, layout, crew, game_dice(seed, 0))
