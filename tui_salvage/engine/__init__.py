"""The match: its pieces, rules and exact odds. No I/O.

`set_up` lays out a game, `legal_actions` lists the choices and `decide` plays one.
Each gives a `Step`, whose events `fold` back into the same state.
"""

from tui_salvage.core.actions import IllegalActionError, NotationError
from tui_salvage.core.chance import Chance, Scripted, Seeded, game_dice, players_luck
from tui_salvage.core.step import fold
from tui_salvage.engine.actions import Action, Close, Install, Load, Move, Press, Retreat, parse_action
from tui_salvage.engine.board import Node, Seat, other
from tui_salvage.engine.components import Components
from tui_salvage.engine.events import Event
from tui_salvage.engine.legality import legal_actions
from tui_salvage.engine.rules import Step, decide, decisions, resign, set_up
from tui_salvage.engine.state import Mech, Result, State, unbox
