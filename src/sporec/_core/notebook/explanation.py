"""`explain`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, overload

from sporec._core.autodiff.api import Transformed
from sporec._core.jit import pipeline
from sporec._core.jit.function import as_compiled
from sporec._core.jit.recompile_reasons import positional_names
from sporec._core.notebook.dataflow import Box, boxes_of
from sporec._core.notebook.listing import Listing, listings_of
from sporec._core.sites.calls import sites_in
from sporec._core.sites.outcomes import Outcome, outcomes_of
from sporec.context import get_context
from sporec.frontend.fallback import in_python
from sporec.runtime.platform import selected_platform


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'s' * (count != 1)}"


@dataclass(frozen=True, repr=False)
class Explanation(pipeline.Explanation):
    call: str
    device: str
    recompiled: str | None  # why a call last had to compile again
    listings: list[Listing]
    boxes: list[Box]
    promotions: list[Outcome]  # what the default mode has done with the function's calls

    @property
    def summary(self) -> str:
        return f"{counted(len(self.kernels), f'{self.device} kernel')}, {counted(len(self.fallbacks), 'fallback')}"

    def __repr__(self) -> str:
        head = [f"{self.call}: {self.summary}", *(f"fallback: {step}" for step in self.fallbacks)]
        head += [f"last recompiled because {self.recompiled}"] if self.recompiled else []
        head += [f"default mode: {outcome}" for outcome in self.promotions]
        fused = [f"{box.title} ({box.note}): {', '.join(box.operations)}" for box in self.boxes if box.kind == "kernel"]
        parts = ["\n".join(head), *map(str, self.listings), "\n".join(fused), self.graph, self.source]
        return "\n\n".join(part.rstrip() for part in parts if part)

    def _repr_html_(self) -> str:
        from sporec._core.notebook import page  # with Pygments, which few programs need

        notes = [f"Fallback: {step}" for step in self.fallbacks]
        notes += [f"Last recompiled because {self.recompiled}."] if self.recompiled else []
        notes += [f"Default mode: {outcome}" for outcome in self.promotions]
        return page.whole(
            self.call,
            self.summary,
            page.notes(notes),
            page.columns(page.listings(self.listings), page.graph(self.boxes)),
            page.folded("Typed graph", page.plain(self.graph)),
            page.folded(f"{self.device} source", page.python(self.source)),
        )


@dataclass(frozen=True, repr=False)
class Promotions:
    """What the default mode has compiled so far, what it has not, and why."""

    promotions: list[Outcome]

    @property
    def summary(self) -> str:
        compiled = sum(item.outcome.startswith("compiled") for item in self.promotions)
        return f"{counted(compiled, 'call')} compiled, with promotion={get_context('promotion')!r}"

    def __repr__(self) -> str:
        return "\n".join([f"default mode: {self.summary}", *map(str, self.promotions)])

    def _repr_html_(self) -> str:
        from sporec._core.notebook import page

        return page.whole("default mode", self.summary, page.notes(list(map(str, self.promotions))))


def _promotions_of(f: Any) -> list[Outcome]:
    sites = [f._site()] if isinstance(f, Transformed) else [site for (key, _), site in sites_in(f) if key is None]
    return outcomes_of(sites)


@overload
def explain() -> Promotions: ...
@overload
def explain(f: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Explanation: ...
def explain(f: Callable[..., Any] | None = None, /, *args: Any, **kwargs: Any) -> Explanation | Promotions:
    """Compile a function or cell for these arguments, without running it, and return the graph and the kernels.

    With no arguments, say which calls the default mode has compiled, which it has not, and why.
    """
    if f is None:
        if args or kwargs:
            raise TypeError("explain needs a function or a cell ahead of its arguments")
        return Promotions(outcomes_of())
    function = as_compiled(f)
    device = selected_platform().label
    try:
        compiled = function.compile(args, kwargs, explain=True)
    except Exception as error:  # the user's code can raise any; only those with an offer stop here
        if not (offer := in_python(error)):
            raise
        call = function.describe_call(args, kwargs)
        return Explanation(
            "", "", [], [offer.fallback], {}, call, device, function.recompiled, [], [], _promotions_of(f)
        )
    return Explanation(
        **vars(compiled.explanation),
        call=function.describe_call(args, kwargs),
        device=device,
        recompiled=function.recompiled,
        listings=listings_of(compiled),
        boxes=boxes_of(compiled, positional_names(function.body)),
        promotions=_promotions_of(f),
    )
