"""The content vectors that `match` compares: features, and with `--semantic` an embedding too."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array, hstack

from mathgraph.core.arrays import Floats, Ints
from mathgraph.core.cache import Cache
from mathgraph.core.incidence import scale_rows
from mathgraph.core.matching.semantic import current_model
from mathgraph.core.matching.space import Space, placed, reader_for, space_of

if TYPE_CHECKING:
    from mathgraph.core.analysis import Analysis

# An embedding mostly hears what a story is about, so it counts less where the operation is known.
MEANING_SHARE, MEANING_SHARE_IN_STORIES = 0.22, 0.02

_MARKUP = re.compile(r"\\left|\\right|\\[()]")


def book_vectors(analysis: "Analysis") -> csr_array:
    space, vectors, _ = placed(analysis)
    if not analysis.semantic:
        return vectors
    meanings = _meanings(analysis, analysis.contents, analysis.curriculum.digest)
    return _with_meanings(space, vectors, meanings)


def new_vectors(analysis: "Analysis", texts: Sequence[str], digest: str) -> tuple[csr_array, Ints]:
    """The vectors and form keys of texts from outside the book.

    Embeddings are stored only with the `digest` of a curriculum, whose deletion removes them.
    """
    space = space_of(analysis)
    vectors, forms = space.place(map(reader_for(analysis).features, texts), len(texts))
    if analysis.semantic:
        vectors = _with_meanings(space, vectors, _meanings(analysis, texts, digest))
    return vectors, forms


def _meanings(analysis: "Analysis", texts: Sequence[str], digest: str) -> Floats:
    store = analysis.cache if digest else Cache()
    return current_model().embed_all([_MARKUP.sub("", text) for text in texts], store, digest)


def _with_meanings(space: Space, vectors: csr_array, meanings: Floats) -> csr_array:
    has_operation = vectors @ space.is_in("operation").astype(np.float32) > 0
    shares = np.where(has_operation, MEANING_SHARE_IN_STORIES, MEANING_SHARE).astype(np.float32)
    parts = scale_rows(vectors, np.sqrt(1 - shares)), csr_array(meanings * np.sqrt(shares)[:, None])
    return hstack(parts, format="csr")
