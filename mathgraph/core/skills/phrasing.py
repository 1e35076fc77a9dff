"""From the traits that a skill's exercises share to a phrase."""

from typing import NamedTuple

from mathgraph.core.matching.operations import FACTOR, MULTIPLE, REMAINDER, ROUND_DOWN, ROUND_UP
from mathgraph.core.skills.captions import RELATION_SUBJECTS
from mathgraph.core.skills.profiles import FEW, MANY, MOST, USUAL, Profile
from mathgraph.core.skills.steps import DOING
from mathgraph.core.skills.tasks import SMALL_WORDS, VERBS, word_set
from mathgraph.core.skills.topics import (
    EMPTY_WORDS,
    OPERATIONS,
    last_resort,
    says,
    topics_of,
)
from mathgraph.core.skills.traits import DETAIL, OPERATION, SUBJECT, TASK, TERM, VERB, WORD

WORD_PROBLEMS, QUESTIONS = "word problems", "questions"
LEAST_TASK_SHARE = 0.25
# A longer command that few exercises give is about one story, not about a skill.
SHORT_TASK_WORDS = 4

_WEAK_VERBS = word_set("find solve simplify perform use write determine calculate compute")
# These act on the formula itself, so its subject completes them: “factor polynomials”.
_ON_FORMULAS = word_set(
    """add subtract multiply divide solve simplify evaluate expand factor factorize factorise
    round graph sketch order compare estimate approximate model reduce rationalize plot locate
    integrate differentiate"""
)
# These say more than the story's own command: “find the greatest number”.
_TELLING_OPERATIONS = (FACTOR, MULTIPLE, REMAINDER, ROUND_UP, ROUND_DOWN)
# A bare verb makes a poor start for a list of topics.
_LEADS = {"translate": "translate words and symbols", "fill": "fill in"} | dict.fromkeys(
    ("", "find", "determine", "decide", "use", "choose"), QUESTIONS
)


class Name(NamedTuple):
    """`is_formal` when it describes the formulas; `is_vague` when it only lists topics."""

    text: str
    is_formal: bool = False
    is_vague: bool = False


def base_name(profile: Profile, is_broad: bool) -> Name:
    """A broad group is named by its terms, unless most of it has one command."""
    task = _task(profile, MOST if is_broad else LEAST_TASK_SHARE)
    objects, verb, subject = _objects(task), _verb(task, profile), _subject(profile)
    if is_broad and profile.shares[SUBJECT].get(subject, 1) < MOST:
        subject = ""
    is_bare = not subject and verb in (*OPERATIONS, *_WEAK_VERBS)
    says_little = not task or (not objects and (is_bare or _LEADS.get(verb) == QUESTIONS))
    if is_broad and says_little and (topics := topics_of(profile, "", 3, least=0.15)):
        return Name(", ".join(topics), is_vague=True)
    if verb in ("explain", "describe") and len(objects) < 2:
        return _about("explain in words", profile)
    if profile.is_stories:
        return _story(task, subject, profile)
    if verb == "solve" and subject not in RELATION_SUBJECTS:
        verb = ""
    acts_on_formulas = verb and subject and _ON_FORMULAS.issuperset(verb.split()[::2])
    if acts_on_formulas and says(subject, " ".join(objects)):
        return Name(_formal(verb, subject, profile), is_formal=True)
    if not task and subject in RELATION_SUBJECTS and profile.common(DETAIL, USUAL):
        return Name(_formal("", subject, profile).strip(), is_formal=True, is_vague=True)
    return _command(task, profile) if objects else _about(_LEADS.get(verb, verb), profile)


def _story(task: str, subject: str, profile: Profile) -> Name:
    called_for = next(iter(profile.common(OPERATION, USUAL)), "")
    if called_for in _TELLING_OPERATIONS:
        return Name(f"{WORD_PROBLEMS}: {called_for}")
    if len(_objects(task)) < 2 and called_for.endswith(tuple(DOING.values())):
        return Name(f"{WORD_PROBLEMS}: {called_for} {subject}".strip())
    if _objects(task):
        return _command(task, profile)
    often = profile.common(OPERATION, MANY)
    if often and not topics_of(profile, "", 1, least=MANY):
        return Name(f"{WORD_PROBLEMS}: {often[0]}", is_vague=True)
    return _about(WORD_PROBLEMS, profile)


def _formal(verb: str, subject: str, profile: Profile) -> str:
    details = profile.common(DETAIL, USUAL)
    if verb == "simplify" and "order of operations" in details:
        return f"order of operations with {subject}"
    if verb in ("simplify", "evaluate") and subject.startswith(
        ("whole", "integers", "decimals", "mixed")
    ):
        verb = "calculate with"
    name = f"{verb} {subject}"
    news = [each for each in details if _is_news(name, each)]
    return with_qualifier(name, news[0], is_formal=True) if news else name


def qualifiers(
    profile: Profile, is_formal: bool, is_vague: bool, with_props: bool
) -> dict[str, tuple[float, float]]:
    """What could be added to a name: its share of the exercises, and how well it reads.

    A vague name gains nothing from a plain word, or from having whole numbers.
    """
    worths = {VERB: 0.8, DETAIL: 1.0} if is_formal else {WORD: 0.2, TERM: 0.8, DETAIL: 0.7}
    return {
        name: (share, worth if is_formal else worth * profile.rarity(family, name))
        for family, worth in (worths | {SUBJECT: 0.9 if is_formal else 0.5}).items()
        for name, share in profile.shares[family].items()
        if name not in EMPTY_WORDS
        and not (is_vague and (family == WORD or name == "whole numbers"))
        and (name not in VERBS or family == VERB)
        and (with_props or (family != WORD and name not in profile.props))
    }


def with_qualifier(name: str, qualifier: str, is_formal: bool) -> str:
    separator = "," if is_formal or ":" in name else ":"
    return f"{name}{separator} {qualifier}"


def _is_news(name: str, detail: str) -> bool:
    implied = detail == "variables" or (detail == "exponents" and "nomial" in name)
    return not implied and not says(name, detail)


def _objects(task: str) -> list[str]:
    """The words of a command that say what it is about."""
    skipped = (SMALL_WORDS, EMPTY_WORDS, _WEAK_VERBS, OPERATIONS, ("evaluate",))
    return [word for word in task.split()[1:] if not any(word in each for each in skipped)]


def _task(profile: Profile, least: float) -> str:
    def worth(task: str) -> tuple[float, int]:
        verb = 0.3 if task.split()[0] in _WEAK_VERBS else 0.7
        said = verb + len(_objects(task)) ** 0.7 + 0.3 * (task.split()[1:2] == ["and"])
        return profile.shares[TASK][task] * said, -len(task)

    tasks = (task for task in profile.common(TASK, least) if _is_general(task, profile))
    return max(tasks, key=worth, default="")


def _is_general(task: str, profile: Profile) -> bool:
    """Whether a command is about the skill, and not about one or two of its stories."""
    terms = " ".join(term for term in profile.common(TERM, 0.25) if term not in profile.props)
    are_terms = [says(terms, word) for word in _objects(task)]
    share, (verb, *rest) = profile.shares[TASK][task], task.split()
    if profile.holders[TASK][task] < FEW:
        is_plain = len(rest) < SHORT_TASK_WORDS and task.replace(" ", "").isalpha()
        is_repeated = share * profile.size > 1.5
        return (is_repeated or profile.size < FEW) and (is_plain or all(are_terms))
    is_aside = share < MOST and verb != "solve" and profile.is_stories
    return not is_aside or any(are_terms)


def _verb(task: str, profile: Profile) -> str:
    """“Simplify” says less than the one operation that the formulas share."""
    verb = task.partition(" ")[0]
    if verb and verb not in (*_WEAK_VERBS, *OPERATIONS):
        return " ".join(task.split()[:3]) if task.split()[1:2] == ["and"] else verb
    shares = profile.shares[VERB]
    used = [each for each in OPERATIONS if shares.get(each, 0) >= LEAST_TASK_SHARE]
    go_together = len(used) == 1 or tuple(used) in (OPERATIONS[:2], OPERATIONS[2:])
    if go_together and sum(shares[each] for each in used) >= USUAL:
        return " and ".join(used)
    return "simplify" if verb in ("perform", "calculate", "compute") else verb


def _subject(profile: Profile) -> str:
    shares = profile.shares[SUBJECT]
    first, second, *_ = *sorted(shares, key=lambda name: -shares[name]), "", ""
    if shares.get(second, 0) >= 0.33 and "expressions" not in (first, second):
        return f"{first} and {second}"
    return first if shares.get(first, 0) >= 0.3 else ""


def _about(lead: str, profile: Profile) -> Name:
    topics = ", ".join(topics_of(profile, lead, 2) or last_resort(profile))
    if not topics and lead in (WORD_PROBLEMS, QUESTIONS):
        return Name(f"mixed {lead}", is_vague=True)
    return Name(with_qualifier(lead, topics, is_formal=False) if topics else lead, is_vague=True)


def _command(task: str, profile: Profile) -> Name:
    """“Find the area” needs “rectangle”, but not a prop or a term that half the book uses."""
    if len(_objects(task)) > 1:
        return Name(task)
    for term in profile.common(TERM, USUAL):
        is_specific = profile.holders[TERM][term] <= max(profile.book_size / 25, 2 * FEW)
        if is_specific and term not in VERBS | EMPTY_WORDS | profile.props and not says(task, term):
            return Name(with_qualifier(task, term, is_formal=False))
    return Name(task, is_vague=True)
