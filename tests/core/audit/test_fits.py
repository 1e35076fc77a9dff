import numpy as np
import pytest

from mathgraph.core.audit.fits import section_fits
from mathgraph.core.audit.survey import Survey
from mathgraph.core.skills import discover
from tests.course import analysis_of, exercises


@pytest.mark.parametrize("count", [1, 4, 30])
def test_fits_agree_with_the_whole_matrix(count):
    analysis = analysis_of(exercises())
    survey, everyone = Survey(analysis, discover(analysis)), np.arange(len(analysis.curriculum))
    positions, among = everyone[::3], everyone % 4 > 0
    scores = analysis.measure("match").block(positions, everyone) * among
    by_section = [scores[:, survey.section_of == each] for each in range(len(survey.labels))]
    expected = np.column_stack([np.sort(each)[:, -count:].sum(axis=1) for each in by_section])

    fits = section_fits(survey, positions, among, count)
    found = np.zeros_like(expected)
    found[fits.exercise // 3, fits.section] = fits.fit
    np.testing.assert_allclose(found, expected / count, atol=1e-5)
    np.testing.assert_allclose(fits.best().fit, expected.max(axis=1) / count, atol=1e-5)
    np.testing.assert_allclose(fits.score, scores[fits.exercise // 3, fits.closest], atol=1e-5)
