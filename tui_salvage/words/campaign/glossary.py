"""Explains each of the campaign's terms once, where it first appears."""

import re
import tomllib
from collections.abc import Collection, Iterable, Mapping
from functools import cache

from tui_salvage.assets import read_text


@cache
def glossary() -> Mapping[str, str]:
    return tomllib.loads(read_text("campaign/glossary.toml"))


def new_terms(texts: Iterable[str], known: Collection[str]) -> list[str]:
    """The terms in these texts that have yet to be explained. A lower-case term may start a sentence."""
    text = "\n".join(texts)
    return [
        term
        for term in glossary()
        if term not in known and re.search(rf"\b(?:{term}|{term[0].upper()}{term[1:]})s?\b", text)
    ]


def explanation(term: str) -> str:
    return f"{term[0].upper()}{term[1:]}: {glossary()[term]}"
