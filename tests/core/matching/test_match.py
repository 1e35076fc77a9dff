import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from mathgraph.core.analysis import Analysis
from mathgraph.core.cache import Cache
from mathgraph.core.matching import search, shortlists
from mathgraph.core.matching.grades import grade
from mathgraph.core.neighbors import ranked
from tests.benchmarks.labelled import LabelledSet, sets_in

TEXTS = st.text("ab 12x+=/.?", max_size=12) | st.sampled_from(["Add 1 + 2.", "Add 3 + 4.", "?"])


def whole_matrix(analysis):
    everyone = np.arange(len(analysis.contents))
    return analysis.measure("match").block(everyone, everyone)


def assert_consistent(analysis, count):
    match, matrix = analysis.measure("match"), whole_matrix(analysis)
    assert matrix.min() >= 0 and matrix.max() <= 1 and not matrix.diagonal().any()
    assert (matrix == matrix.T).all()
    top = match.top(count)
    for source, row in enumerate(matrix):
        assert (match.row(source) == row).all()
        listed = top.targets[source][top.scores[source] > 0]
        assert listed.tolist() == ranked(row, count).tolist()
        assert (top.scores[source][: len(listed)] == row[listed]).all()
    groups = np.random.default_rng(0).integers(0, 2, (3, len(matrix))).astype(float)
    pooled = match.pooled(csr_array(groups), csr_array(groups[:2]))
    np.testing.assert_allclose(pooled, groups @ matrix @ groups[:2].T, rtol=2e-3, atol=1e-5)
    shares = matrix / matrix.sum(axis=1, keepdims=True).clip(1e-12)
    np.testing.assert_allclose(match.column_sums(), shares.sum(axis=0), atol=2e-3)


@pytest.mark.parametrize("count", [10, 150])
def test_rows_blocks_sums_and_lists_agree(sample, analysis_of, count):
    assert_consistent(analysis_of(sample.contents[:400]), count)


@settings(max_examples=30)
@given(st.lists(TEXTS, min_size=1, max_size=7), st.integers(1, 8), TEXTS)
def test_tiny_and_odd_books_agree_too(analysis_of, texts, count, pasted):
    analysis = analysis_of(texts)
    assert_consistent(analysis, count)
    scores = analysis.measure("match").score_text(pasted)
    assert scores.shape == (len(texts),) and ((scores >= 0) & (scores <= 1)).all()


def test_only_the_content_counts(sample):
    exercises = sample.curriculum.exercises[:300]
    order = random.Random(0).sample(range(300), 300)
    bare = [replace(exercises[at], id=str(at), chapter="", section="", skills=()) for at in order]
    matrices = [
        whole_matrix(Analysis(replace(sample.curriculum, exercises=each), sample.vocabulary))
        for each in (exercises, tuple(bare))
    ]
    assert (matrices[0][np.ix_(order, order)] == matrices[1]).all()


def test_a_copy_comes_first_and_then_the_same_form(sample, analysis_of):
    wanted = r"Find the root of \(7k-12=3k+20\), and check it."
    twin = r"Find the root of \(9m-5=2m+44\), and check it."
    same_numbers = r"Find the root of \(7k+12=3k+20\), and check it."
    top = (
        analysis_of([wanted, same_numbers, twin, wanted, *sample.contents]).measure("match").top(3)
    )
    assert top.targets[0].tolist() == [3, 2, 1]
    assert top.scores[0, 0] == pytest.approx(1, abs=0.002)
    assert grade(top.scores[0, 1]) == "near-duplicate"


def test_the_skill_outweighs_the_story(sample, analysis_of):
    texts = [
        "A beekeeper shares 48 jars of honey equally among 6 shops. How many does each shop get?",
        "A beekeeper has 48 jars of honey and sells 6 to the shops. How many jars are left?",
        "Five divers split 35 pearls evenly. How many pearls does each diver keep?",
        "Solve 2x + 3 = 7.",
        "Solve x^2 - 5x + 6 = 0.",
        "Find y when 9y + 4 = 31.",
    ]
    match = analysis_of(texts + sample.contents).measure("match")
    assert match.row(0)[2] > match.row(0)[1]
    assert match.row(3)[5] > match.row(3)[4]


def test_a_pasted_copy_gets_the_row_of_its_original(sample):
    match = sample.measure("match")
    scores = match.score_text(sample.contents[40])
    assert scores[40] == pytest.approx(1, abs=0.002)
    assert (np.delete(scores, 40) == np.delete(match.row(40), 40)).all()


def test_many_new_texts_rank_as_each_does_alone(sample):
    match = sample.measure("match")
    texts = ["What is 15% of 80?", "Solve 3(x - 2) < 9", sample.contents[7]]
    ranking = match.score_texts_top(texts, 5)
    assert ranking.targets.tolist() == [ranked(match.score_text(t), 5).tolist() for t in texts]
    assert len(match.score_texts_top([], 5).targets) == 0


def test_what_is_not_similar_gets_no_grade(sample, analysis_of):
    assert not grade(
        sample.measure("match").score_text("Who wrote this sonnet, and for whom?").max()
    )
    unrelated = ["Solve 2x + 3 = 7.", "Name the capital of Peru.", "Find the area of the circle."]
    assert not grade(whole_matrix(analysis_of(unrelated)).max())


def test_vectors_have_unit_rows(sample):
    lengths = sample.measure("match").vectors.power(2).sum(axis=1)
    np.testing.assert_allclose(lengths, 1, atol=1e-4)


def test_a_cached_book_gives_the_same_scores(sample, analysis_of, tmp_path):
    first, again = (analysis_of(sample.contents[:80], cache=Cache(tmp_path)) for _ in range(2))
    assert (whole_matrix(first) == whole_matrix(again)).all()


def test_shortlists_find_nearly_all_of_the_exact_lists(sample, analysis_of, monkeypatch):
    exact = analysis_of(sample.contents).measure("match")
    best = exact.top(10).targets
    assert not exact.approximate
    # As in a large bank, a shortlist holds a small part of the book.
    monkeypatch.setattr(search, "EXACT_UP_TO", 100)
    monkeypatch.setattr(shortlists, "TARGETS_PER_CELL", 20)
    match = analysis_of(sample.contents).measure("match")
    found = match.top(10)
    assert match.approximate
    assert 0.95 < np.mean([*map(np.isin, best, found.targets)]) < 1
    assert (found.scores[5] == match.row(5)[found.targets[5]]).all()


def test_it_beats_the_best_off_the_shelf_method_on_labelled_sets(shared_data):
    def score(labelled: LabelledSet):
        return labelled.mean_average_precision(labelled.analysis().measure("match").top(100))

    assert np.mean([*map(score, sets_in(shared_data / "labelled"))]) > 0.62
