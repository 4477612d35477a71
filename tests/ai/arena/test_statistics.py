from random import Random

import pytest

from tui_salvage.ai.arena.statistics import Sums, mean, share, wilson
from tui_salvage.ai.arena.tally import Comparison, MatchFigures


def sums_of(ratios):
    sums = Sums()
    for ratio in ratios:
        sums.count(ratio)
    return sums


def compare(pairs):
    comparison = Comparison()
    for pair in pairs:
        comparison.count(
            *(MatchFigures(1, 1, {("beaten", mob): r for mob, r in game.items()}) for game in pair)
        )
    return list(comparison.differences().values())


def test_wilsons_interval_has_its_known_values():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_fights_that_go_alike_within_a_game_count_as_one_trial():
    for fights in (1, 10):
        found = share(sums_of([(fights, fights)] * 30 + [(0, fights)] * 70))
        assert found.interval == pytest.approx(wilson(0.3, 100))


def test_a_mean_needs_some_games_for_its_interval():
    assert mean(sums_of([(10, 1), (20, 1)])).interval is None
    assert mean(sums_of([(10, 1), (20, 1)] * 50)).interval == pytest.approx((14.02, 15.98), abs=0.01)


def test_pairing_finds_a_change_that_two_separate_series_would_hide():
    won, lost = {"rat": (1, 1)}, {"rat": (0, 1)}
    (found,) = compare([(won, won)] * 490 + [(lost, lost)] * 490 + [(lost, won)] * 20)
    assert found.change == pytest.approx(0.02)
    assert found.margin < 0.01
    assert found.exceeds_noise


def test_many_fights_in_a_few_games_prove_nothing():
    (found,) = compare([({"rat": (0, 50)}, {"rat": (50, 50)})] * 3)
    assert not found.exceeds_noise


def test_unrelated_series_of_one_game_are_seldom_flagged_and_mostly_covered():
    luck = Random(1)

    def game():
        fights = {str(mob): luck.randint(1, 5) for mob in range(20)}
        return {mob: (count * (luck.random() < 0.4), count) for mob, count in fights.items()}

    reports = [compare((game(), game()) for _ in range(60)) for _ in range(40)]
    assert sum(any(found.exceeds_noise for found in report) for report in reports) <= 3
    covered = [abs(found.change) <= found.margin for report in reports for found in report]
    assert 0.93 < sum(covered) / len(covered) < 0.98


def test_the_error_of_a_change_is_mcnemars():
    """Of 100 pairs, 10 are won only by the baseline and 30 only by the variant."""
    pairs = [(1, 0)] * 10 + [(0, 1)] * 30 + [(1, 1)] * 60
    (found,) = compare([({"rat": (before, 1)}, {"rat": (after, 1)}) for before, after in pairs])
    assert (found.change, found.margin) == pytest.approx((0.2, 1.96 * (40 + 2) ** 0.5 / 100), abs=1e-4)
