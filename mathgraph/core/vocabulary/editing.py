"""A designer's changes to the vocabulary.

Each decision about a term is an edit of its own, keyed by the term's name. So nobody overwrites
anybody else, and any decision can be undone alone.
"""

from collections.abc import Iterable, Sequence

from mathgraph.core.edits import Edit, of_kind
from mathgraph.core.errors import InputError
from mathgraph.core.vocabulary.files import listed, parse_terms
from mathgraph.core.vocabulary.finding import Vocabulary
from mathgraph.core.vocabulary.terms import Term

OFF = "term-off"
ADDED = "term-added"
MERGED = "term-merged"
# The key is "" for the list that replaces the vocabulary, and the file's name for one that adds.
IMPORTED = "term-list"
KINDS = (IMPORTED, ADDED, MERGED, OFF)

ADDED_TOPIC = "Added by you"
LONGEST_TERM = 80


def changes_in(edits: Iterable[Edit]) -> list[Edit]:
    return [edit for edit in edits if edit.kind in KINDS]


def edited(vocabulary: Vocabulary, edits: Iterable[Edit]) -> Vocabulary:
    # Sorted, so that the same decisions give the same vocabulary in whatever order they were made.
    changes = sorted(changes_in(edits), key=lambda edit: edit.key)
    if not changes:
        return vocabulary
    for edit in of_kind(changes, IMPORTED):
        imported = parse_terms(edit.value["text"], edit.value["name"])
        vocabulary = _extended(vocabulary, imported) if edit.key else imported
    terms = _with_added(vocabulary.terms, of_kind(changes, ADDED))
    off = {edit.key for edit in of_kind(changes, OFF)}
    moved: dict[str, str] = {}
    for edit in of_kind(changes, MERGED):
        name, target = edit.key, edit.value["into"]
        while target in moved:
            target = moved[target]
        if name != target and name in terms and target in terms and name not in off:
            terms[target] = terms[target].joined(terms.pop(name))
            moved[name] = target
    return Vocabulary((term for term in terms.values() if term.name not in off), vocabulary.exact)


def _extended(vocabulary: Vocabulary, imported: Vocabulary) -> Vocabulary:
    new = [
        term._replace(topic=term.topic or ADDED_TOPIC)
        for term in imported.terms.values()
        if not vocabulary.term_for(term.name)
    ]
    return Vocabulary([*vocabulary.terms.values(), *new], vocabulary.exact)


def _with_added(terms: dict[str, Term], edits: list[Edit]) -> dict[str, Term]:
    """These come first, so that they win a form that another term has too."""
    added = {}
    for edit in edits:
        term = terms.get(edit.key) or Term(edit.key, ADDED_TOPIC, (edit.key,))
        added[edit.key] = term.joined(Term(edit.key, "", tuple(edit.value["forms"])))
    return added | {name: term for name, term in terms.items() if name not in added}


def adding(typed: str, vocabulary: Vocabulary, edits: Sequence[Edit]) -> Edit:
    """The edit for “term, form, form”. A known term gains the forms."""
    forms = listed(" ".join(typed.lower().split()))
    if not forms:
        raise InputError("Type the term to add.")
    for form in forms:
        if len(form) > LONGEST_TERM:
            raise InputError(f"A term can have at most {LONGEST_TERM} characters.")
        if not any(map(str.isalpha, form)) or not set(form).isdisjoint("#[:\\"):
            raise InputError(f"“{form}” cannot be a term. Type a word or a phrase, without LaTeX.")
    name = vocabulary.term_for(forms[0]) or forms[0]
    if name in vocabulary.terms and all(vocabulary.term_for(form) == name for form in forms):
        raise InputError(f"“{forms[-1]}” already counts, as the term “{name}”.")
    earlier = [f for edit in of_kind(edits, ADDED) if edit.key == name for f in edit.value["forms"]]
    new = [form for form in forms if form != name and vocabulary.term_for(form) != name]
    return Edit(ADDED, name, value={"forms": list(dict.fromkeys(earlier + new))})


def switching_off(term: str, vocabulary: Vocabulary) -> Edit:
    return Edit(OFF, _known(term, vocabulary))


def merging(term: str, into: str, vocabulary: Vocabulary) -> Edit:
    term, into = _known(term, vocabulary), _known(into, vocabulary)
    if term == into:
        raise InputError(f"Choose another term to merge “{term}” into.")
    return Edit(MERGED, term, value={"into": into})


def importing(text: str, name: str, replace: bool) -> Edit:
    count = len(parse_terms(text, name).terms)
    value = {"name": name, "text": text, "count": count}
    return Edit(IMPORTED, "" if replace else name[-LONGEST_TERM:], value=value)


def _known(typed: str, vocabulary: Vocabulary) -> str:
    name = typed if typed in vocabulary.terms else vocabulary.term_for(typed)
    if not name:
        raise InputError(f"“{typed}” is not in the vocabulary. Add it, or switch it on, first.")
    return name


def described(edit: Edit) -> str:
    if edit.kind == IMPORTED:
        verb = "Added the list" if edit.key else "Replaced the vocabulary with"
        return f"{verb} {edit.value['name']} (terms: {edit.value['count']:,})"
    if edit.kind == MERGED:
        return f"Merged “{edit.key}” into “{edit.value['into']}”"
    if edit.kind == OFF:
        return f"Switched off “{edit.key}”"
    forms = ", ".join(edit.value["forms"])
    return f"Added {forms} as “{edit.key}”" if forms else f"Added “{edit.key}”"
