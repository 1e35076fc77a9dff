"""Changes that may outlast a request. An action or upload starts one, and a panel watches it."""

import secrets
from collections.abc import Callable
from concurrent.futures import wait
from typing import Any

from mathgraph.core.errors import InputError
from mathgraph.core.progress import Cancelled, report
from mathgraph.dashboard.components import fragment
from mathgraph.dashboard.jobs import Job
from mathgraph.dashboard.page import Outcome, Panel
from mathgraph.dashboard.view import View, change

KEY = "errand"
PATIENCE_SECONDS = 4.0
MOST_REMEMBERED = 100

_errands: dict[str, Job] = {}


def run(work: Callable[[], Outcome]) -> Outcome:
    """The outcome of quick work; for slow work, the address at which `PANEL` shows its progress."""
    errand = Job(lambda: _attempt(work), secrets.token_urlsafe(12))
    if wait([errand.outcome], PATIENCE_SECONDS).done:
        if isinstance(result := errand.outcome.result(), InputError):
            raise result
        return result
    for token in list(_errands)[:-MOST_REMEMBERED]:
        _errands.pop(token, None)
    _errands[errand.token] = errand
    return Outcome(address=change(**{KEY: errand.token}))


def _attempt(work: Callable[[], Outcome]) -> Outcome | InputError:
    """An error is kept without its traceback, which would keep the user's file in memory."""
    try:
        return work()
    except InputError as error:
        return InputError(str(error))
    except Cancelled:
        return Outcome("Cancelled. Nothing was changed.")


def _watch(view: View) -> Any:
    if not view.get(KEY):
        return None
    if (errand := _errands.get(view.get(KEY))) is None:
        return fragment("errand.html", is_elsewhere=True)
    try:
        while wait([errand.outcome], 0.1).not_done:
            report(errand.step, errand.share)
    except Cancelled:
        errand.cancelled = True
    result = errand.outcome.result()
    if isinstance(result, InputError):
        return fragment("errand.html", problem=str(result), address=change(**{KEY: ""}))
    address = result.address or "?"
    if address.startswith("?"):
        address += f"&{KEY}="
    return fragment("errand.html", message=result.message, address=address)


PANEL = Panel(KEY, _watch, keys=(KEY,), watches_a_change=True)
