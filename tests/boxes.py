"""Components files that are legal, however odd."""

from pathlib import Path

DEEP_SEA = Path(__file__).parent / "samples" / "deep-sea.toml"

_LONG = "Overcharged Experimental Plasma Lance X"
_WIDE = "光" * 39
_RANKS = ("weak", "medium", "strong")

ODD_BOXES = {
    "one round, no cards": "rounds = 1",
    "one of everything": """
        rounds = 4
        base_track = 1
        power_points = 0
        start = { fuel = 1, hp = 1, strength = 0 }
        mods.debt = { points = -20, fuel = -20, hp = -20, power = -20 }
        mobs.gnat = { rank = "weak", threat = 99, on_engage = { hp = -20 } }
    """,
    "long and wide": "\n".join(
        [
            "rounds = 6\nbase_track = 9\nstart = { fuel = 20, hp = 20, power = 20, strength = 20 }",
            *(
                f'mods."{name}{n}" = {{ points = -20, fuel = 20, hp = 10, power = 20, extra_die = 20 }}'
                for name in (_LONG, _WIDE)
                for n in range(4)
            ),
            *(
                f'mobs."{name}{n}" = {{ rank = "{rank}", threat = 30, flavour = "{"海" * 200}" }}'
                for name in (_LONG, _WIDE)
                for n, rank in enumerate(_RANKS)
            ),
        ]
    ),
}


def written(folder, text, encoding="utf-8"):
    path = folder / "cards.toml"
    path.write_bytes(text.encode(encoding))
    return path
