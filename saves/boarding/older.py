"""Reads the catalogues of formats 1 and 2, whose hostiles have no glyphs and say nothing of their packs."""

from msgspec.structs import replace

from tui_salvage.boarding.catalogue import Catalogue

# What those releases had in their code. It stays as it is when the built-in catalogue changes.
_AS_RELEASED: dict[str, dict[str, object]] = {
    "scavenger": {"glyph": "S", "depths": (1, 1)},
    "crawler": {"glyph": "C", "depths": (1, 1)},
    "sentry": {
        "glyph": "T",
        "depths": (4, 8),
        "objectives": ("data", "cargo", "seal", "purge"),
        "guards": True,
    },
    "brute": {"glyph": "B", "depths": (1,), "objectives": ("vault",), "guards": True},
}


def brought_up_to_date(catalogue: Catalogue) -> Catalogue:
    """The catalogue with the glyphs and packs that it was played with, if it names no packs of its own."""
    if any(breed.depths for breed in catalogue.hostiles.values()):
        return catalogue
    hostiles = {key: replace(breed, **_AS_RELEASED.get(key, {})) for key, breed in catalogue.hostiles.items()}
    return replace(catalogue, hostiles=hostiles)
