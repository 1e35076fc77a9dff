from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array, vstack

from mathgraph.core.matching import search, shortlists
from mathgraph.core.matching.nearest import exact_nearest
from mathgraph.core.measures import ranking


@pytest.fixture
def factors(sample, monkeypatch):
    """The sample's rows, searched as a large bank's are."""
    rows = sample.measure("match").factors
    monkeypatch.setattr(search, "EXACT_UP_TO", 10)
    monkeypatch.setattr(shortlists, "TARGETS_PER_CELL", 20)
    return rows


def test_the_same_bank_gets_the_same_lists(factors):
    first, again = (search.nearest(factors, factors, 10, "") for _ in range(2))
    assert (first.targets == again.targets).all()


def test_rows_from_another_bank_find_their_nearest(factors):
    sources, targets = factors[::2], factors[1::2]
    found, exact = search.nearest(sources, targets, 5, ""), exact_nearest(sources, targets, 5)
    assert np.mean([*map(np.isin, exact.targets, found.targets)]) > 0.95


def test_two_large_sides_are_searched_through_shortlists(factors, monkeypatch):
    monkeypatch.setattr(search, "EXACT_BOTH_WAYS_UP_TO", 10)
    sides = factors[::4], factors[np.arange(factors.shape[0]) % 4 > 0]
    together = search.nearest_both_ways(*sides, 5, "")
    for found, pair in zip(together, [sides, sides[::-1]], strict=True):
        assert np.mean([*map(np.isin, exact_nearest(*pair, 5).targets, found.targets)]) > 0.95


def test_lists_longer_than_a_cell_are_full_and_without_repeats(factors):
    rows = vstack([factors, csr_array((1, factors.shape[1]), dtype=np.float32)], format="csr")
    found = search.nearest(rows, rows, 400, "")
    assert all(len({*listed} - {own}) == 400 for own, listed in enumerate(found.targets))


def test_many_copies_are_searched_in_bounded_groups(factors, monkeypatch):
    monkeypatch.setattr(shortlists, "LARGEST_GROUP", 50)
    monkeypatch.setattr(shortlists, "MOST_FILED", 100)
    rows = factors[np.r_[np.zeros(600, int), 1:100]]
    groups = list(shortlists.shortlists(rows, rows, 11))
    assert sorted(np.concatenate([group for group, _ in groups])) == list(range(699))
    assert max(len(group) * len(listed) for group, listed in groups) <= 50 * 200
    assert search.nearest(rows, rows, 3, "").targets[:600].max() < 600


@given(st.integers(1, 30), st.integers(1, 30), st.integers(1, 12), st.integers(1, 200))
def test_both_ways_at_once_is_each_way_alone(height, width, count, cells_at_once):
    cells = np.random.default_rng(count).integers(0, 2, (height + width, 4)).astype(np.float32) / 2
    a, b = csr_array(cells[:height]), csr_array(cells[height:])
    with patch.object(ranking, "CELLS_AT_ONCE", cells_at_once):
        together = search.nearest_both_ways(a, b, count, "")
    for found, sides in zip(together, [(a, b), (b, a)], strict=True):
        alone = search.nearest(*sides, count, "")
        assert (found.targets == alone.targets)[alone.scores > 0].all()
        assert found.scores.tolist() == alone.scores.tolist()
