"""What `salvage arena --json` prints. docs/balance.md lists the keys."""

from tui_salvage.ai.arena.figures import MOB_MEASURES
from tui_salvage.ai.arena.tally import Comparison, MatchTotals
from tui_salvage.engine import Components


def counts(tally: MatchTotals, components: Components) -> dict[str, object]:
    return {
        "games": tally.games,
        "wins": tally.wins,
        "first_player_wins": tally.first_player_wins,
        "endings": tally.endings,
        "decisions": tally.decisions,
        "rounds": dict(sorted(tally.lengths.items())),
        "mods": {
            mod: {
                "offered": tally.whole("picked", mod),
                "picked": tally.part("picked", mod),
                "installer_wins": tally.part("installer_wins", mod),
            }
            for mod in components.mods
        },
        "mobs": {
            mob: {measure: tally.part(measure, mob) for measure in MOB_MEASURES} for mob in components.mobs
        },
    }


def compared(comparison: Comparison, baseline: Components, variant: Components) -> dict[str, object]:
    return {
        "variant": counts(comparison.variant, variant),
        "differences": list(comparison.differences().values()),
        "only_in_baseline": _lacking(baseline, variant),
        "only_in_variant": _lacking(variant, baseline),
    }


def _lacking(these: Components, those: Components) -> dict[str, list[str]]:
    return {
        "mods": [mod for mod in these.mods if mod not in those.mods],
        "mobs": [mob for mob in these.mobs if mob not in those.mobs],
    }
