"""One thing that an editor should look at, and the kinds there are."""

from dataclasses import dataclass

TITLES = {
    "duplicate": "Duplicate",
    "near-duplicate": "Near duplicate",
    "unpracticed": "Assessed, not practiced",
    "untested": "Never tested",
    "no-example": "No worked example",
    "never-revisited": "Never revisited",
    "long-gap": "Long gap",
    "misplaced": "Fits elsewhere",
    "term-before-definition": "Term used too early",
    "standard-gap": "Thin standard",
    "blocked-practice": "Blocked practice",
}


@dataclass(frozen=True)
class Finding:
    """`weight` runs from 0 to 1: how sure the finding is, and how much it matters.

    `subject` is the term or standard concerned, if any. `nearest` are exercises to compare
    with, which are not themselves at fault.
    """

    kind: str
    section: int
    exercises: tuple[int, ...]
    headline: str
    evidence: str
    fix: str
    weight: float
    subject: str = ""
    nearest: tuple[int, ...] = ()

    @property
    def title(self) -> str:
        return TITLES[self.kind]
