"""What a page is made of. The shell draws its panels, runs its actions and serves its downloads.

The address holds the whole view. In a panel's HTML:

- `<a href="?key=value">` changes those keys of the address, and an empty value removes one.
- `<a href="{{ view.link('/path', key=value) }}">` opens a page on the same curriculum.
- `<form data-view>` writes its fields into the address as they change, or on submit.
- `<form data-action="name">` runs an action of this page (`page.name` for another page's), then
  draws the panels again. `data-confirm="Question?"` asks first.
- `<form data-upload="/route">` posts its files to a route of the page's blueprint, showing
  progress. The route answers with an `Outcome` as JSON, or raises `InputError`.
- In a figure, a point whose `customdata` is an address (or starts with one) acts as that link.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint

from mathgraph.core.tables import Table
from mathgraph.dashboard.view import View

Form = Mapping[str, str]

EXCEL = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True)
class Panel:
    """A part of a page, drawn again when one of its `keys` changes (any key, by default).

    `render` returns Dash components, and sees only those keys. It runs as a background job:
    when it is slow, the shell shows what `core.progress.report` says, with a Cancel button.
    Panels that `can_wait` are asked for one by one after the others, unless the address has one
    of their `urgent_keys`. A panel that `watches_a_change` is still drawn after Cancel, because
    only it can tell whether the change was stopped in time.
    """

    name: str
    render: Callable[[View], Any]
    keys: tuple[str, ...] | None = None
    can_wait: bool = False
    urgent_keys: tuple[str, ...] = ()
    watches_a_change: bool = False


@dataclass(frozen=True)
class Outcome:
    """What to tell the user after an action, and the address to go to, if any."""

    message: str = ""
    address: str = ""


@dataclass(frozen=True)
class Download:
    filename: str
    content: bytes
    media_type: str


@dataclass(frozen=True)
class Page:
    """`layout` arranges the panels, which are stacked by default.

    Actions change stored data, so the shell refuses them on a read-only deployment. The values
    of a repeated form field arrive joined by newlines. A download that returns a `Table` is
    served as Excel.
    """

    panels: tuple[Panel, ...]
    layout: Callable[[Mapping[str, Any]], Any] | None = None
    actions: Mapping[str, Callable[[View, Form], Outcome]] = field(default_factory=dict)
    downloads: Mapping[str, Callable[[View], Table | Download]] = field(default_factory=dict)
    blueprint: Blueprint | None = None
