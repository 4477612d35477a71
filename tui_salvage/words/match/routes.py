"""Looking ahead, in words: a mecha's route to a node, its reach, and the odds of a meeting."""

from tui_salvage.engine import Close, Install, Move, Node, Press, Retreat, State, other
from tui_salvage.engine.board import NODES, SEATS
from tui_salvage.engine.lookahead import TURNS_AHEAD, Closing, Leg, Lookahead, Route, look_ahead, meeting_odds
from tui_salvage.words.match.names import Cast, mod_name
from tui_salvage.words.match.stakes import clash_outlook
from tui_salvage.words.names import counted, listed, percent


def route_facts(state: State, node: Node, cast: Cast) -> list[str]:
    """Sentences on reaching a node: the actor's route, its result, any surer route, and the rival's."""
    if state.result:
        return []
    mine, theirs = (look_ahead(state, seat) for seat in (state.actor, other(state.actor)))
    return list(filter(None, (*_own_route(mine, node, cast), _rivals_route(theirs, node, cast))))


def _own_route(ahead: Lookahead, node: Node, cast: Cast) -> list[str]:
    who = cast.names[ahead.seat]
    if node == ahead.state.mechs[ahead.seat].at:
        return [f"{who}: here now.", _closing(ahead.closing(), None)]
    route = ahead.route(node)
    if route is None:
        return [f"{who}: no route to {node}.", "There is no way there before the game ends."]
    detour = ahead.detour(route)
    surer = f"Surer: {_way(detour, ahead.state)} ({percent(detour.odds)})." if detour else ""
    return [f"{who}: {_way(route, ahead.state)}.", _outcome(ahead, route), surer]


def _outcome(ahead: Lookahead, route: Route) -> str:
    if route.legs[-1].collapses:
        return "That ends in a collapse."
    odds = "Sure to get through" if route.odds > 1 - 1e-9 else f"{percent(route.odds)} to get through"
    fuel = f"{route.fuel[0]} to {route.fuel[-1]}" if len(route.fuel) > 1 else route.fuel[0]
    if route.wins:
        then = "That wins the game."
    else:
        then = "The run closes there." if route.legs[-1].closes else _closing(ahead.closing(route), route)
    return f"{odds}, {fuel} FUEL left. {then}"


def _way(route: Route, state: State) -> str:
    *earlier, last = route.legs
    nodes = ", ".join([*(_leg(leg, state) for leg in earlier), last.at])
    return counted(route.turns, "turn") + (f", by {nodes}" if earlier else f" to {nodes}")


def _leg(leg: Leg, state: State) -> str:
    match leg.action:
        case Install(mod):
            return f"installing {mod_name(state.components, mod)}"
        case Close():
            return "closing now"
        case Press():
            return "pressing on"
        case Retreat():
            name = f"pulling back to {leg.at}"
        case Move():
            name = leg.at
        case None:
            name = "winning here"
    return name + " (collapse)" * leg.collapses + " (close)" * leg.closes


def _closing(closing: Closing | None, route: Route | None) -> str:
    if closing is None:
        return "The run cannot close" + (" from there." if route else ".")
    later = closing.turns - (route.turns if route else 0)
    if not later:
        return "The run can close there." if route else "The run can close now."
    is_riskier = closing.odds < (route.odds if route else 1) - 1e-9
    risk = f" ({percent(closing.odds)}{' in all' * bool(route)})" * is_riskier
    when = f"{counted(later, 'turn')} later" if route else f"in {counted(later, 'turn')}"
    return f"The run can close {when}, at {closing.at}{risk}."


def _rivals_route(ahead: Lookahead, node: Node, cast: Cast) -> str:
    who = cast.names[ahead.seat]
    if node == ahead.state.mechs[ahead.seat].at:
        odds = meeting_odds(ahead.state, other(ahead.seat))
        how = "rebooting" if odds is None else f"{percent(odds)} to beat in a clash"
        return f"{who}: there now, {how}."
    route = ahead.route(node)
    return f"{who}: {counted(route.turns, 'turn')} away." if route else ""


def describe_reach(state: State, cast: Cast) -> list[str]:
    lines = []
    for seat in SEATS:
        reach = look_ahead(state, seat).reach()
        for turns in range(1, TURNS_AHEAD + 1):
            nodes = [
                node + " (collapsing)" * reach[node].legs[-1].collapses
                for node in NODES
                if node in reach and reach[node].turns == turns
            ]
            lines.append(
                f"{cast.names[seat]}, in {counted(turns, 'turn')}: {listed(nodes) or 'nowhere new'}."
            )
    return lines + [f"{cast.names[seat]}: {clash_outlook(state, seat)}" for seat in SEATS]
