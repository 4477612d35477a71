"""`salvage components`: check a components file and print its cards, or write one to start from."""

from argparse import Namespace
from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from tui_salvage.assets import builtin_components
from tui_salvage.components import load_components, write_starter
from tui_salvage.engine import Components
from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable
from tui_salvage.words.match.cards import house_rules
from tui_salvage.words.match.catalogue import Entry, mob_entry, mod_entry
from tui_salvage.words.match.manual import variable_words
from tui_salvage.words.names import counted

_SELDOM_SET = {
    "cell_points": "Points for a cell",
    "scrap_points": "Points for scrap",
    "die_points": "Points for dice",
    "mod_slots": "Mod slots",
    "starting_dice": "Starting dice",
    **{f"face_{face}": f"The node die's {face}" for face in range(1, 7)},
}
"""These are listed only where they differ from the printed game."""


def run(args: Namespace) -> int:
    if args.file and args.format and not args.write:
        args.usage_error("give a FILE or a --format, not both")
    if not args.write:
        print("\n".join(_lines(load_components(args.file, args.format))))
    elif args.file is None:
        raise SalvageError("--write needs a file: `salvage components --write my-cards.toml`")
    else:
        write_starter(args.file, args.format)
        print(f"Wrote {printable(args.file)}. Edit it, then give it to `salvage play --components`.")
    return 0


def _lines(components: Components) -> Iterator[str]:
    start = components.start
    yield (
        f"{counted(components.rounds, 'round')}, a base track of {components.base_track},"
        f" {counted(components.power_points, 'point')} for each POWER."
    )
    words, printed = variable_words(components), variable_words(builtin_components())
    yield from (f"{label}: {words[key]}." for key, label in _SELDOM_SET.items() if words[key] != printed[key])
    if deal := components.deal:
        mobs_dealt = f"{deal.weak} weak, {deal.medium} medium and {deal.strong} strong mobs"
        yield f"Each game deals {counted(deal.mods, 'mod')}, and {mobs_dealt}."
    yield f"At the start: FUEL {start.fuel}, HP {start.hp}, POWER {start.power}, strength {start.strength}."
    yield from (f"House rule: {rule}." for rule in house_rules(components).values())
    yield from _deck("mod", [mod_entry(components, key) for key in components.mods])
    mobs = [mob_entry(components, key) for key in components.mobs]
    yield from _deck(
        "mob", [mob._replace(summary=f"{components.mobs[mob.key].rank}, {mob.summary}") for mob in mobs]
    )


def _deck(kind: str, cards: list[Entry]) -> Iterator[str]:
    yield f"\n{counted(len(cards), kind)}"
    labels = [f"{card.name} ({printable(card.key)})" for card in cards]
    width = max(map(cell_len, labels), default=0)
    for label, card in zip(labels, cards, strict=True):
        yield f"  {set_cell_size(label, width)}  {card.summary}"
