"""The most that an import takes. Each limit is well above what people really bring."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from mathgraph.core.errors import InputError

MEGABYTE = 1_000_000

MAX_UPLOAD_BYTES = 100 * MEGABYTE
MAX_FILE_BYTES = 150 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_FILES = 200_000
MAX_NESTING = 3
MAX_FOLDER_DEPTH = 40
MAX_CELLS = 30_000_000
MAX_EXERCISES = 200_000
# An Excel cell holds no more than 32,767, and every exercise must fit in an export.
MAX_EXERCISE_CHARACTERS = 32_000

# What an import may hold for each exercise that a small host has room for.
_ALLOWANCE = {
    "exercises": 1,
    "XML tags": 25,
    "cells": 150,
    "characters of text": 200,
    "bytes": 2500,
}

_room: ContextVar[int | None] = ContextVar("room", default=None)


class LimitError(InputError):
    """Input past a limit. It ends the whole import, where a damaged file is only skipped."""


@contextmanager
def room_for(exercises: int, share: float = 1) -> Iterator[None]:
    """Add the limits of a host that has memory for only this many exercises, or a share of them."""
    token = _room.set(round(exercises * share) if exercises < MAX_EXERCISES else None)
    try:
        yield
    finally:
        _room.reset(token)


def check_room(count: int, name: str, things: str) -> None:
    if (room := _room.get()) and count > (limit := room * _ALLOWANCE[things]):
        raise LimitError(
            f"{name} has more than {limit:,} {things}, which is all that this server has memory "
            "for. Bring a part of it. On a larger server, raise MATHGRAPH_OPEN_EXERCISES."
        )


def check_upload(size: int, name: str) -> None:
    _check_size(size, MAX_UPLOAD_BYTES, f"{name} is", "an upload")


def check_file(size: int, name: str) -> None:
    _check_size(size, MAX_FILE_BYTES, f"{name} is", "one file")
    check_room(size, name, "bytes")


def check_unpacked(size: int, name: str) -> None:
    _check_size(size, MAX_UNPACKED_BYTES, f"{name} unpacks to", "one import")


def check_files(count: int, name: str) -> None:
    _check_count(count, MAX_FILES, name, "files")


def check_cells(count: int, name: str) -> None:
    _check_count(count, MAX_CELLS, name, "cells")
    check_room(count, name, "cells")


def check_exercises(count: int, name: str) -> None:
    _check_count(count, MAX_EXERCISES, name, "exercises")
    check_room(count, name, "exercises")


def check_nesting(depth: int, name: str) -> None:
    if depth > MAX_NESTING:
        raise LimitError(
            f"{name} is nested too deeply: the limit is {MAX_NESTING} archives inside one "
            "another. Unpack the outer ones first."
        )


def check_folder_depth(depth: int, name: str) -> None:
    _check_count(depth, MAX_FOLDER_DEPTH, name, "folders inside one another")


def check_exercise_length(length: int, place: str) -> None:
    if length > MAX_EXERCISE_CHARACTERS:
        raise LimitError(
            f"{place} is {length:,} characters long; the limit for one exercise is "
            f"{MAX_EXERCISE_CHARACTERS:,}. Shorten it, or split it into several exercises."
        )


def _check_size(size: int, limit: int, subject: str, scope: str) -> None:
    if size > limit:
        raise LimitError(
            f"{subject} {-(-size // MEGABYTE):,} MB; the limit for {scope} is "
            f"{limit // MEGABYTE:,} MB. Split it, or leave out what holds no exercises."
        )


def _check_count(count: int, limit: int, name: str, things: str) -> None:
    if count > limit:
        raise LimitError(
            f"{name} has more than {limit:,} {things}, which is the limit. Split it into parts."
        )
