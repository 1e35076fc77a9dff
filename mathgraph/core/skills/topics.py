"""What a skill's exercises are about, in the terms that most of them use."""

from mathgraph.core.skills.profiles import FEW, MANY, MOST, NEARLY_ALL, Profile
from mathgraph.core.skills.steps import DOING
from mathgraph.core.skills.tasks import SMALL_WORDS, VERBS, word_set, words_of
from mathgraph.core.skills.traits import TERM, WORD

LEAST_SECOND_SHARE = 0.33

# Words that name nothing: “find the value”, “solve the problem”, “perform the operation”.
EMPTY_WORDS = word_set(
    """answer answers exercise exercises expression expressions number numbers operation
    operations problem problems value values variable variables result amount total check
    necessary situation form simplified question questions part applications application strategy
    information scenario blank blanks"""
) | {"number word"}
OPERATIONS = ("add", "subtract", "multiply", "divide")
# Terms that stand in stories on any topic. They name a skill only if most of it has them.
_LOOSE_TERMS = word_set("table line shape sum difference product round estimate survey random") | {
    *OPERATIONS
}
_WORDING = DOING | {
    "negative": "negative numbers",
    "proportional": "proportional relationships",
    "foot": "feet",
    "inch": "inches",
    "round": "rounding",
    "estimate": "estimating",
}
_WORDING |= {
    term: f"{term}s"
    for term in word_set(
        "decimal equation exponent fraction function integer proportion ratio triangle"
    )
    | {"mixed number", "improper fraction", "ordered pair", "square root", "whole number"}
}
_NUMBER_KINDS = word_set("negative positive integer decimal fraction") | {
    "mixed number",
    "whole number",
}
_THEMES = {
    "time": word_set("second minute hour day week month year"),
    "weight": word_set("weight mass ounce pound ton gram kilogram"),
    "capacity": word_set("capacity cup pint quart gallon liter milliliter"),
    "length": word_set("length height distance inch foot yard mile centimeter meter kilometer"),
    "money": word_set("money cost price"),
}


def topics_of(profile: Profile, name: str, most: int, least: float = 0.25) -> list[str]:
    """The most telling terms that the name lacks. Kinds of number come last, and props never."""
    terms = [term for term in profile.common(TERM, least) if _is_topic(term, profile)]
    terms = [term for term in terms if term not in _NUMBER_KINDS]
    if profile.is_stories:
        # Stories are full of terms by the way, so a second one must be common.
        first = _distinct(terms, name, 1)
        terms = [
            term
            for term in terms
            if term in first or profile.shares[TERM][term] >= LEAST_SECOND_SHARE
        ]
        if profile.shares[TERM].get("expression", 0) >= MOST:
            terms.insert(0, "algebraic expressions")
    topics = _distinct(terms, name, most)
    usual = profile.common(TERM, NEARLY_ALL if topics else MANY)
    kinds = [term for term in usual if term in _NUMBER_KINDS]
    return [worded(each, profile) for each in _distinct(topics + kinds[:1], name, most)]


def _is_topic(term: str, profile: Profile) -> bool:
    share = profile.shares[TERM][term]
    is_repeated = profile.size == 1 or round(share * profile.size) > 1
    is_aside = term in _LOOSE_TERMS and share < MOST and profile.is_stories
    return is_repeated and term not in profile.props and not is_aside


def _distinct(offered: list[str], name: str, most: int) -> list[str]:
    topics: list[str] = []
    for topic in offered:
        is_empty = topic in EMPTY_WORDS or (topic in VERBS and topic not in OPERATIONS)
        if len(topics) < most and not is_empty and not says(" ".join([name, *topics]), topic):
            topics = [each for each in topics if not says(topic, each)] + [topic]
    return topics


def worded(term: str, profile: Profile) -> str:
    """In the plural where the exercises say so: “angles”, but “simple interest”."""
    is_plural = f"{term}s" in profile.shares[WORD] and term not in ("mean", "percent")
    return _WORDING.get(term, f"{term}s" if is_plural else term)


def last_resort(profile: Profile) -> list[str]:
    """What the props are about; in another language than English, plain words."""
    props = profile.common(TERM, MANY)
    themes = [theme for theme, terms in _THEMES.items() if not terms.isdisjoint(props)]
    if "expression" in props:
        return ["expressions"]
    units = {"unit"}.union(*(terms for theme, terms in _THEMES.items() if theme != "money"))
    if not themes and sum(profile.shares[TERM].get(each, 0) for each in sorted(units)) >= MOST:
        return ["measurement"]
    if themes or profile.shares[TERM] or profile.size < FEW:
        return themes[:1]
    return _distinct(profile.common(WORD, MOST), "", 2)


def says(name: str, phrase: str) -> bool:
    """Whether the name has every word of the phrase, whatever their endings."""
    stems = tuple(_stems(name))
    return all(any(each.startswith(stem) for each in stems) for stem in _stems(phrase))


def _stems(phrase: str) -> set[str]:
    return {word.removesuffix("s")[:4] for word in words_of(phrase) if word not in SMALL_WORDS}
