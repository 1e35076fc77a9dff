"""Keeping a threaded server's memory small."""

import ctypes
import platform

M_ARENA_MAX = -8


def share_heaps() -> None:
    """glibc gives each thread a heap of its own, and seldom returns one: a fifth more memory."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 2)
