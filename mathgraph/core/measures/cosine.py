"""Mcos: `C = U Uᵀ` with a zero diagonal, where `U` is `X` with rows of unit length.

From John, McTavish and Passonneau, “Semantic Graphs for Mathematics Word Problems based on
Mathematics Terminology” (G-EDM 2015), like the two walks.
"""

from functools import partial

import numpy as np
from scipy.sparse import csr_array, eye_array

from mathgraph.core import sparse
from mathgraph.core.incidence import document_frequencies
from mathgraph.core.measures.factored import FactoredMatrix, TermMeasure


def unit_rows(incidence: csr_array) -> csr_array:
    """`U` without the terms of a single exercise, which would only add to the diagonal."""
    unit = sparse.unit_rows(incidence.astype(float))
    return unit[:, np.flatnonzero(document_frequencies(incidence) > 1)]


def build(incidence: csr_array) -> FactoredMatrix:
    unit = unit_rows(incidence)
    identity = eye_array(unit.shape[1], format="csr")
    return FactoredMatrix(incidence, unit, identity, unit, rows_sum_to_one=False)


load = partial(TermMeasure, build=build)
