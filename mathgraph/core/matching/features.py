"""What `match` compares: families of features, all read from an exercise's content alone."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from mathgraph.core.matching.formula_features import describe, runs
from mathgraph.core.matching.parsed import Parsed
from mathgraph.core.matching.reading import FORMULA, WORD, Piece
from mathgraph.core.matching.words import CUES, FILLER, NUMBER_WORDS, TASKS, stem
from mathgraph.core.vocabulary import Vocabulary

TERMS, FORMULAS, WORDING, OPERATION = "terms", "formulas", "wording", "operation"
NUMBER, LINKING, KEY, STORY = "number", "linking", "key", "story"


class Family(NamedTuple):
    """A family's squared length in an exercise's vector is `weight * length² ** growth`.

    With a `growth` of 0 it always counts the same; with 1, it counts by how much it holds.
    """

    evidence: str
    weight: float
    growth: float


FAMILIES = {
    "terms": Family(TERMS, 2.2, 0.7),
    "topics": Family(TERMS, 2.6, 0.6),
    "key letters": Family(WORDING, 0.45, 1.0),
    "story letters": Family(WORDING, 0.75, 0.5),
    "linking words": Family(WORDING, 1.0, 0.75),
    "key pairs": Family(WORDING, 1.1, 0.7),
    "phrases": Family(WORDING, 0.4, 1.0),
    "question phrases": Family(WORDING, 0.6, 0.5),
    "sentences": Family(WORDING, 1.45, 0.55),
    "traits": Family(FORMULAS, 2.0, 0.75),
    "shapes": Family(FORMULAS, 1.1, 0.65),
    "nesting": Family(FORMULAS, 1.05, 0.65),
    "symbol runs": Family(FORMULAS, 0.45, 0.65),
    "symbols": Family(FORMULAS, 0.7, 0.45),
    "values": Family(FORMULAS, 0.75, 0.4),
    "number kinds": Family(FORMULAS, 1.1, 0.55),
    "operation": Family(OPERATION, 1.7, 0.0),
    "steps": Family(OPERATION, 1.3, 0.0),
}


class Features(NamedTuple):
    """Near-identical exercises have the same `form`: their words, and their formulas' shapes."""

    families: dict[str, list[str]]
    form: str


@lru_cache(maxsize=1 << 14)
def _letter_runs(word: str) -> list[str]:
    padded = f"<{word.lower()}>"
    return [padded[at : at + 4] for at in range(len(padded) - 3)]


class FeatureReader:
    """Key words are the vocabulary's, and the cues to a task. The other words tell the story."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        written = " ".join(form for term in vocabulary.terms.values() for form in term.forms)
        key_words = CUES | set(map(stem, re.findall(r"[^\W\d_]+", written)))
        self._roles = (
            dict.fromkeys(key_words, KEY)
            | dict.fromkeys(FILLER, LINKING)
            | dict.fromkeys(map(stem, NUMBER_WORDS), NUMBER)
        )

    def role(self, word: str) -> str:
        return self._roles.get(stem(word), STORY)

    def features(self, text: str) -> Features:
        return self.features_of(Parsed.of(text), self.vocabulary.terms_in(text))

    def features_of(self, parsed: Parsed, terms: Iterable[str]) -> Features:
        found: dict[str, list[str]] = {family: [] for family in FAMILIES}
        found["terms"] = list(terms)
        found["topics"] = list(filter(None, map(self.vocabulary.topic_of, found["terms"])))
        alone = len(parsed.sentences) == 1
        form = [self._add_sentence(found, sentence, alone) for sentence in parsed.sentences]
        if parsed.operation:
            found["operation"] = [parsed.operation]
            found["steps"] = [f"{parsed.operation} {parsed.has_many_numbers}"]
        return Features(found, " ".join(form) + parsed.unread)

    def _add_sentence(self, found: dict[str, list[str]], sentence: list[Piece], alone: bool) -> str:
        """Adds a sentence's features, and gives its form."""
        words: list[str] = []
        form: list[str] = []
        keys: list[str] = []
        masked = ["^"]
        for kind, text, _, _ in sentence:
            if kind == FORMULA:
                formula = describe(text)
                for family, names in formula.features.items():
                    found[family] += names
                word = mask = formula.mask
                form.append(formula.shape)
            elif kind == WORD:
                word = mask = stemmed = stem(text)
                role = self._roles.get(word, STORY)
                if role == KEY:
                    keys.append(word)
                    found["key letters"] += _letter_runs(text)
                elif role == LINKING:
                    found["linking words"].append(word)
                elif role == NUMBER:
                    found["values"].append(word)
                    word = mask = "#"
                elif words and text[0].isupper():
                    word = mask = "_"
                else:
                    mask = "_"
                    found["story letters"] += _letter_runs(text)
                if role != NUMBER or masked[-1] != "#":
                    form.append("n" if role == NUMBER else stemmed)
            else:
                continue
            words.append(word)
            if mask != masked[-1]:
                masked.append(mask)
        phrases = runs(masked, 2) + runs(masked, 3)
        found["phrases"] += phrases
        if alone or sentence[-1].text == "?" or words[0] in TASKS:
            found["question phrases"] += phrases
        found["key pairs"] += runs(keys, 2)
        found["sentences"].append(" ".join(words))
        return " ".join(form)
