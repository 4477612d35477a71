"""Reads an action, such as `take match` or `mend twin-feed check+time`. `str(action)` writes it."""

from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec.structs import fields

from tui_salvage.campaign.actions import crew, debts, flow, incidents, trade, workshop
from tui_salvage.campaign.actions.base import Action
from tui_salvage.core.actions import miswritten, split_verb

KINDS: tuple[type[Action], ...] = (
    flow.Begin, flow.Take, flow.Wait, flow.Settle, flow.Concede, flow.GiveUp,
    incidents.Answer,
    debts.PayMinimums, debts.Repay, debts.Payer, debts.Surrender,
    crew.Heal, crew.Treat, crew.Calm, crew.Train, crew.Learn, crew.Hire,
    trade.Buy, trade.Sell, trade.Give, trade.SellSalvage,
    workshop.Repair, workshop.Diagnose, workshop.Mend, workshop.Abandon,
    workshop.Fit, workshop.Unfit, workshop.SellMod, workshop.Discard,
)  # fmt: skip
VERBS = {kind.verb: kind for kind in KINDS}
_WRITTEN: dict[type[Action], str] = {
    debts.PayMinimums: "minimums [N ...]",
    crew.Hire: "hire N CLASS [stats=3,1,0,-3|rolled] [skill=KEY] [gear=KEY] [rerolls=N] [buy=KEY,KEY]",
}


def _words_for(kind: object) -> Iterator[str]:
    """The words that a Literal, or a union of them, allows."""
    if get_origin(kind) is Literal:
        yield from get_args(kind)
    elif get_origin(kind) is not tuple:
        for part in get_args(kind):
            yield from _words_for(part)


def usage(kind: type[Action]) -> str:
    """How an action is written, such as `train N STR|PRE|TGH|AGI`."""
    words = [kind.verb]
    for field in fields(kind):
        word = "N" if field.name in ("who", "to") else "|".join(_words_for(field.type)) or field.name.upper()
        words.append(word if field.required else f"[{word}]")
    return _WRITTEN.get(kind, " ".join(words))


def parse_action(text: str) -> Action:
    """Read an action in any letter case and spacing."""
    kind, words = split_verb(text, VERBS, 0, "'take match' and 'heal 2'")
    try:
        return msgspec.convert(_arguments(kind, words), kind, strict=False)
    except ValueError as error:
        raise miswritten(usage(kind)) from error


def _arguments(kind: type[Action], words: list[str]) -> dict[str, Any]:
    if kind is debts.PayMinimums:
        return {"first": words}
    if kind is crew.Hire:
        return _hiring(words)
    if len(words) > len(fields(kind)):
        raise ValueError("too many words")
    return {
        field.name: word.upper() if field.name == "stat" else word
        for field, word in zip(fields(kind), words, strict=False)
    }


def _hiring(words: list[str]) -> dict[str, Any]:
    who, role, *rest = words
    options: dict[str, Any] = dict(word.split("=") for word in rest)
    if options.keys() - set(crew.Hire.__struct_fields__[2:]):
        raise ValueError("no such option")
    if options.get("stats", "rolled") != "rolled":
        options["stats"] = [int(stat) for stat in options["stats"].split(",")]
    if "buy" in options:
        options["buy"] = list(filter(None, options["buy"].split(",")))
    if "name" in options:
        options["name"] = options["name"].capitalize()
    return {"who": who, "role": role, **options}
