import zlib

import numpy as np
import pytest

from mathgraph.core.cache import Cache
from mathgraph.core.errors import InputError
from mathgraph.core.matching import semantic
from mathgraph.core.matching.reasons import explain
from mathgraph.core.progress import reporting_to

TEXTS = ["Shade a quarter.", "Colour one fourth", "Name the polygon.", "Toss a coin twice."]


@pytest.fixture
def embedded(monkeypatch):
    """A stand-in model, to which the first two texts mean the same. Gives the texts that it saw."""
    seen = []

    def embed(self, text):
        seen.append(text)
        meaning = TEXTS[0] if text == TEXTS[1] else text
        vector = np.random.default_rng(zlib.crc32(meaning.encode())).normal(size=64)
        return (vector / np.linalg.norm(vector)).astype(np.float32)

    monkeypatch.setattr(semantic, "require_extra", lambda: None)
    monkeypatch.setattr(semantic.Model, "embed", embed)
    return seen


def model_folder(path):
    path.mkdir()
    (path / "tokenizer.json").write_text("{}")
    (path / "model.onnx").write_text("not a model")
    return str(path)


def test_the_model_is_used_only_when_asked_for(analysis_of, embedded):
    plain = analysis_of(TEXTS).measure("match").row(0)
    assert not embedded
    analysis, steps = analysis_of(TEXTS, semantic=True), []
    with reporting_to(lambda step, share: steps.append(step)):
        scores = analysis.measure("match").row(0)
    assert scores[1] > plain[1] + 0.1 and scores.min() >= 0
    assert "Reading for meaning" in steps
    assert explain(analysis, TEXTS[0], TEXTS[1], (0, 1)).reasons[0] == "Similar meaning"
    assert analysis.measure("match").score_text(TEXTS[2])[2] == pytest.approx(1, abs=0.002)


def test_each_text_is_embedded_once_until_its_book_is_deleted(analysis_of, embedded, tmp_path):
    options = {"semantic": True, "cache": Cache(tmp_path)}
    first = analysis_of(TEXTS[:3], **options)
    first.measure("match").row(0)
    analysis_of(TEXTS, **options).measure("match").row(0)
    assert embedded == TEXTS
    options["cache"].evict(first.curriculum.digest)
    analysis_of(TEXTS[:2], **options).measure("match").row(0)
    assert embedded == TEXTS + TEXTS[:2]


def test_another_books_texts_are_stored_but_a_pasted_one_is_not(analysis_of, embedded, tmp_path):
    for _ in range(2):
        match = analysis_of(TEXTS[:1], semantic=True, cache=Cache(tmp_path)).measure("match")
        match.score_texts_top(TEXTS[1:3], 1, "another book")
        match.score_text(TEXTS[3])
    assert embedded == TEXTS + TEXTS[3:]


def test_another_model_never_meets_cached_results(analysis_of, embedded, tmp_path, monkeypatch):
    for name in ("one", "other"):
        monkeypatch.setenv("MATHGRAPH_MODEL", model_folder(tmp_path / name))
        analysis_of(TEXTS, semantic=True, cache=Cache(tmp_path / "cache")).measure("match").row(0)
    assert embedded == TEXTS * 2


def test_without_the_extra_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(semantic, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install .mathgraph\[semantic\]"):
        semantic.require_extra()


def test_a_missing_or_damaged_model_is_reported(tmp_path):
    pytest.importorskip("onnxruntime")
    with pytest.raises(InputError, match="MATHGRAPH_MODEL names"):
        semantic.Model(str(tmp_path)).embed("text")
    with pytest.raises(InputError, match="could not be loaded"):
        semantic.Model(model_folder(tmp_path / "damaged")).embed("text")


def test_the_real_model_hears_a_paraphrase():
    hub = pytest.importorskip("huggingface_hub")
    if not hub.try_to_load_from_cache(semantic.HUB_MODEL, "onnx/model.onnx"):
        pytest.skip("the model has not been downloaded")
    texts = ["How likely is heads?", "What is the chance of tails?", "Measure the angle. " * 200]
    first, second, third = semantic.Model("").embed_all(texts, Cache())
    assert first @ first == pytest.approx(1, abs=1e-5)
    assert first @ second > first @ third + 0.2
