"""Term lists as files: a plain list, or the fuller format that the built-in vocabulary explains."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from mathgraph.core.errors import InputError
from mathgraph.core.limits import MEGABYTE
from mathgraph.core.vocabulary.finding import Vocabulary
from mathgraph.core.vocabulary.glossary import glossary_terms
from mathgraph.core.vocabulary.notation import NOTATIONS
from mathgraph.core.vocabulary.terms import Rule, Term
from mathgraph.core.vocabulary.words import folded

BUILT_IN = Path(__file__).parents[1] / "data" / "vocabulary.txt"
HEADING = "[Mathgraph vocabulary]"
EXACT_HEADING = "[Mathgraph vocabulary, exact words only]"
MOST_BYTES = 2 * MEGABYTE

_TABLE_HEADING = re.compile(r'"?(?:term|word)"?[,;\t]', re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)#.*")
_RULE = re.compile(r"(?:(.+) )?(only|not) (after|before|with)")


def default_vocabulary(glossary: Iterable[str] = ()) -> Vocabulary:
    """The built-in vocabulary, with those terms of a book's glossary that it lacks."""
    known = _built_in()
    added = glossary_terms(glossary, known)
    return Vocabulary([*known.terms.values(), *added]) if added else known


@cache
def _built_in() -> Vocabulary:
    return parse_terms(BUILT_IN.read_text(encoding="utf-8"), BUILT_IN.name)


def read_terms(path: Path | str) -> Vocabulary:
    try:
        with open(path, "rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"The term list {path} cannot be read: {error.strerror}.") from error
    return parse_terms(list_text(data, str(path)), str(path))


def list_text(data: bytes, name: str) -> str:
    """The text of a term list: of a workbook or a table headed “term”, the first column."""
    from mathgraph.core.readers.delimited import text_lines
    from mathgraph.core.readers.filetypes import WORKBOOKS, refuse_other_content, suffix_of
    from mathgraph.core.readers.sheets import read_sheets

    if len(data) > MOST_BYTES:
        raise InputError(f"{name} is over {MOST_BYTES // MEGABYTE} MB, the limit for a term list.")
    if suffix_of(name) not in WORKBOOKS:
        refuse_other_content(data, name)
        if data.startswith(b"PK\x03\x04"):
            raise InputError(f"{name} is not a term list. Save it as plain text, one term a line.")
        text = "".join(text_lines(data, name)).lstrip("\ufeff")
        if not _TABLE_HEADING.match(text):
            return text
    rows = read_sheets(data, name)[0].rows
    has_heading = len(rows[0]) > 1 and rows[0][0].strip().lower() in ("term", "word")
    return "\n".join(" ".join(row[0].split()) for row in rows[has_heading:])


def parse_terms(text: str, name: str) -> Vocabulary:
    uncommented = (_COMMENT.sub("", line) for line in text.splitlines())
    lines = [(number, line) for number, line in enumerate(uncommented, 1) if line.strip()]
    heading = lines[0][1].strip() if lines else ""
    if heading in (HEADING, EXACT_HEADING):
        vocabulary = Vocabulary(_full_terms(lines[1:], name), heading == EXACT_HEADING)
    else:
        terms: dict[str, Term] = {}
        for _, line in lines:
            term = " ".join(line.split())
            terms.setdefault(folded(term), Term(term, "", (term,)))
        vocabulary = Vocabulary(terms.values(), exact=True)
    if not vocabulary.terms:
        raise InputError(f"The term list {name} holds no terms. Write one term a line.")
    return vocabulary


def listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def _full_terms(lines: list[tuple[int, str]], name: str) -> list[Term]:
    terms: list[Term] = []
    topic = ""
    for number, line in lines:
        head, _, rest = line.strip().partition(":")
        if line.startswith("["):
            topic = line.strip().strip("[]")
        elif not line[0].isspace():
            head = head.strip()
            terms.append(Term(head, topic, (head, *listed(rest))))
        elif not terms:
            raise InputError(f"{name}, line {number}: an indented rule needs a term above it.")
        else:
            terms[-1] = _with_rule(terms[-1], head, listed(rest), f"{name}, line {number}")
    return terms


def _with_rule(term: Term, head: str, items: tuple[str, ...], place: str) -> Term:
    if head == "formula":
        if unknown := [item for item in items if item not in NOTATIONS]:
            raise InputError(
                f"{place}: “{unknown[0]}” is not a notation. These are: {', '.join(NOTATIONS)}."
            )
        return term._replace(notations=term.notations + items)
    rule = _RULE.fullmatch(head)
    if not rule or not items:
        raise InputError(
            f"{place}: an indented line is a rule, such as “not after: kitchen”. It starts with "
            "“only” or “not”, then “after”, “before” or “with”; or with “formula”."
        )
    forms = listed(rule[1]) if rule[1] else term.forms
    if unknown := [form for form in forms if form not in term.forms]:
        raise InputError(f"{place}: “{unknown[0]}” is not a form of “{term.name}”.")
    return term._replace(rules=(*term.rules, Rule(forms, rule[2] == "only", rule[3], items)))


def as_text(vocabulary: Vocabulary) -> str:
    """A file that `parse_terms` reads back."""
    terms = vocabulary.terms.values()
    if vocabulary.exact and all(term == Term(term.name, "", (term.name,)) for term in terms):
        lines = list(vocabulary.terms)
    else:
        lines = [EXACT_HEADING if vocabulary.exact else HEADING, *_full_lines(terms)]
    return "".join(f"{line}\n" for line in lines)


def _full_lines(terms: Iterable[Term]) -> Iterator[str]:
    topic = ""
    for term in terms:
        if term.topic != topic:
            topic = term.topic
            yield f"\n[{topic}]"
        yield f"{term.name}: {', '.join(term.forms[1:])}" if term.forms[1:] else term.name
        for forms, required, place, phrases in term.rules:
            subject = "" if forms == term.forms else f"{', '.join(forms)} "
            yield f"    {subject}{'only' if required else 'not'} {place}: {', '.join(phrases)}"
        if term.notations:
            yield f"    formula: {', '.join(term.notations)}"
