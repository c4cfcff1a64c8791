"""What the default mode has compiled, what it has not, and why."""

from __future__ import annotations

import itertools
import os
import sys
import weakref
from collections.abc import Collection, Hashable
from typing import NamedTuple, Protocol

from sporec._core.sites.policy import Form

MOST_OUTCOMES = 1024


class Outcome(NamedTuple):
    call: str
    outcome: str  # it starts with "compiled" or "eager"

    def __str__(self) -> str:
        return f"{self.call}: {self.outcome}"


class _Site(Protocol):
    title: str
    forms: dict[Hashable, Form]


_serials = itertools.count()
_sites: weakref.WeakKeyDictionary[_Site, int] = weakref.WeakKeyDictionary()
_outcomes: dict[tuple[int, str], Outcome] = {}  # they outlive their sites


def watch(site: _Site) -> None:
    _sites[site] = next(_serials)


def note(site: _Site, arguments: str, text: str) -> None:
    key, outcome = (_sites[site], arguments), Outcome(site.title + arguments, text)
    if _outcomes.get(key) == outcome:
        return
    _outcomes[key] = outcome
    if len(_outcomes) > MOST_OUTCOMES:
        _outcomes.pop(next(iter(_outcomes.copy())), None)
    if "promotions" in os.environ.get("SPOREC_LOG", ""):
        print(f"sporec: {outcome}", file=sys.stderr)


def _waiting(site: _Site) -> list[Outcome]:
    """A call within one that may be compiled whole is left out."""
    forms = [form for form in list(site.forms.values()) if form.calls and not form.is_shielded]
    calls = sum(form.calls for form in forms if not (form.refusal or form.fixed_compiles or form.open.entries))
    return [Outcome(site.title, f"eager: not hot yet, after {calls} call{'s' * (calls > 1)}")] if calls else []


def outcomes_of(sites: Collection[_Site] | None = None) -> list[Outcome]:
    """Of these sites, or of all."""
    serials = {_sites[site] for site in sites or ()}
    settled = [outcome for (serial, _), outcome in _outcomes.copy().items() if sites is None or serial in serials]
    return settled + [outcome for site in (list(_sites) if sites is None else sites) for outcome in _waiting(site)]
