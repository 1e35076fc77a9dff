"""Names that a teacher recognizes: a command, what it acts on, and what sets this skill apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from mathgraph.core.analysis import Analysis
from mathgraph.core.arrays import Ints
from mathgraph.core.outline import numbered
from mathgraph.core.skills.model import membership
from mathgraph.core.skills.phrasing import base_name, qualifiers, with_qualifier
from mathgraph.core.skills.profiles import Profile, profiles
from mathgraph.core.skills.tasks import word_set
from mathgraph.core.skills.topics import says, worded

# A qualifier tells namesakes apart if it is this much commoner in one than in the others.
LEAST_CONTRAST = 0.35
_CAPITALS = {
    word.lower(): word
    for word in word_set(
        "GCF HCF LCD LCM Cartesian Celsius Fahrenheit Gaussian Poisson Pythagorean"
    )
}


@dataclass
class _Draft:
    profile: Profile
    name: str
    is_formal: bool
    is_vague: bool


def name_skills(
    analysis: Analysis, skill_of: Ints, given: Mapping[int, str], is_broad: bool = False
) -> tuple[str, ...]:
    """Distinct names. Those in `given` are the designer's, and stay as they are."""
    drafts, places = _drafts(analysis, skill_of, is_broad), _places(analysis, skill_of)
    for namesakes in _namesakes(drafts):
        _contrast(namesakes, with_props=True)
    places_of = defaultdict(set)
    for draft, place in zip(drafts, places, strict=True):
        places_of[draft.name].add(place)
    names = dict(given)
    for skill, (draft, place) in enumerate(zip(drafts, places, strict=True)):
        name = re.sub(r"\w+", lambda word: _CAPITALS.get(word[0], word[0]), draft.name)
        is_shared = len(places_of[draft.name]) > 1 and place
        names.setdefault(skill, f"{name} ({place})" if is_shared else name)
    # Two edits can come to give one name, so the designer's are numbered too if need be.
    distinct = dict(zip(names, _numbered(names.values()), strict=True))
    return tuple(distinct[skill] for skill in range(len(distinct)))


def same_names(analysis: Analysis, group_of: Ints) -> Ints:
    """A number for each group, shared by those that no mathematics tells apart.

    “Divide” and “Find the quotient” over the same fractions are two wordings of one skill.
    """
    drafts = _drafts(analysis, group_of, is_broad=False)
    return numbered(at if draft.is_vague else draft.name for at, draft in enumerate(drafts))[1]


def _drafts(analysis: Analysis, skill_of: Ints, is_broad: bool) -> list[_Draft]:
    drafts = [_Draft(each, *base_name(each, is_broad)) for each in profiles(analysis, skill_of)]
    for _ in range(2):
        for namesakes in _namesakes(drafts):
            _contrast(namesakes, with_props=False)
    return drafts


def _places(analysis: Analysis, skill_of: Ints) -> list[str]:
    """The section that has most of each skill."""
    counts = membership(skill_of) @ membership(analysis.outline.section_of).T
    labels = analysis.outline.section_labels()
    return [labels[section] for section in counts.argmax(axis=1)]


def _namesakes(drafts: Iterable[_Draft]) -> list[list[_Draft]]:
    by_name = defaultdict(list)
    for draft in drafts:
        by_name[draft.name].append(draft)
    return [each for each in by_name.values() if len(each) > 1]


def _contrast(namesakes: list[_Draft], with_props: bool) -> None:
    """Add to each name what its skill has and its namesakes lack."""
    offers = [
        qualifiers(draft.profile, draft.is_formal, draft.is_vague, with_props)
        for draft in namesakes
    ]
    totals: defaultdict[str, float] = defaultdict(float)
    for offer in offers:
        for text, (share, _) in offer.items():
            totals[text] += share
    for draft, offer in zip(namesakes, offers, strict=True):
        strengths = {
            text: contrast * worth
            for text, (share, worth) in offer.items()
            if (contrast := share - (totals[text] - share) / (len(offers) - 1)) >= LEAST_CONTRAST
            and not says(draft.name, text)
        }
        if strengths:
            best = worded(max(strengths, key=strengths.__getitem__), draft.profile)
            draft.name = with_qualifier(draft.name.removeprefix("mixed "), best, draft.is_formal)


def _numbered(names: Iterable[str]) -> list[str]:
    copies: Counter[str] = Counter()
    distinct = []
    for name in names:
        unique = name
        while copies[unique.casefold()]:
            copies[name.casefold()] += 1
            unique = f"{name} ({copies[name.casefold()]})"
        copies[unique.casefold()] += 1
        distinct.append(unique)
    return distinct
