"""Counts and lists as they stand in a sentence."""

from collections.abc import Iterable


def counted(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def first_few(items: Iterable[str], most: int = 5) -> str:
    """A list for a message: “a, b, c and 4 more”."""
    listed = list(items)
    rest = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + rest
