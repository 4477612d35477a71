"""The number of each listed choice. A choice keeps it from turn to turn, and from member to member."""

from collections.abc import Hashable, Mapping, Sequence

from tui_salvage.choices.boarding.offers import END, EXIT, ONWARD, Offer

ON_SCREEN = {ONWARD: 7, EXIT: 8, END: 9}
IN_PLAIN_MODE = {END: 1, ONWARD: 2, EXIT: 3}
"""A printed list starts from 1, and only ending a turn is always on it."""


class Keys:
    """Three subjects have `fixed` numbers. The others take the rest of 1 to 9 as they come up."""

    def __init__(self, fixed: Mapping[str, int]) -> None:
        self._fixed: Mapping[Hashable, int] = dict(fixed.items())
        self._subjects: dict[int, Hashable] = {key: None for key in range(1, 10) if key not in fixed.values()}
        """What each number last stood for. The one that has gone longest unused comes first."""

    def deal(self, offers: Sequence[Offer], room: int = 9) -> dict[int, Offer]:
        """As many of the offers as there is room for, by number. Ending a turn is the first to give way."""
        dealt = {self._fixed[offer.subject]: offer for offer in offers if offer.subject in self._fixed}
        others = [offer for offer in offers if offer.subject not in self._fixed]
        listed = others[: min(len(self._subjects), max(0, room - len(dealt) + 1))]
        known = {subject: key for key, subject in self._subjects.items()}
        kept = {known[offer.subject]: offer for offer in listed if offer.subject in known}
        free = (key for key in self._subjects if key not in kept)
        kept |= dict(zip(free, (offer for offer in listed if offer.subject not in known), strict=False))
        for key, offer in kept.items():
            del self._subjects[key]
            self._subjects[key] = offer.subject
        if len(dealt) + len(kept) > room:
            dealt.pop(self._fixed[END], None)
        return dict(sorted((dealt | kept).items()))
