"""One kernel for the templates of one form. What they agree on is a literal, and the rest are arguments.

Only integer arithmetic, and where a number comes from, can change by this. So results keep their bits.
"""

from __future__ import annotations

import struct
from collections import defaultdict
from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import Any, TypeAlias

from sporec.codegen.cpu.reciprocals import reciprocal
from sporec.codegen.cpu.templates import (
    HOLE,
    Argument,
    Division,
    Float,
    Integer,
    Quotients,
    Sum,
    Template,
    Variant,
    grouped,
)

MOST_VARIANTS = 10  # in one kernel: compile time grows faster than a function's length, and one core does all of it

Member: TypeAlias = int  # a template's position among those that are merged
_UNUSED = Argument(None, 0)


def mergeable(templates: Sequence[Template]) -> list[list[int]]:
    """The positions of the templates, in groups that each become one kernel."""
    groups: dict[tuple[Any, ...], list[int]] = defaultdict(list)
    combinations: dict[tuple[str, ...], dict[tuple[Any, ...], int]] = defaultdict(dict)
    for at, template in enumerate(templates):
        seen = combinations[template.form]
        rank = seen.setdefault(tuple(variant.form for variant in template.variants), len(seen))
        groups[template.form, rank // MOST_VARIANTS].append(at)
    return list(groups.values())


def merge(templates: Sequence[Template]) -> tuple[list[str], list[list[Argument]]]:
    """The kernel's lines, which read `args`, and the arguments that make it do the work of each template."""
    merger = _Merger()
    lines = merger.lines(dict(enumerate(templates)))
    return lines, [[slot.get(member, _UNUSED) for slot in merger.slots] for member in range(len(templates))]


def _agreed(values: Mapping[Member, Any]) -> bool:
    return len(set(values.values())) == 1


def _bits(text: str) -> int:
    bits: int = struct.unpack("q", struct.pack("d", float(text)))[0]
    return bits


class _Merger:
    def __init__(self) -> None:
        self.slots: list[dict[Member, Argument]] = []  # what each member passes, if it reads that argument
        self._heads: list[dict[str, str]] = []  # the arguments that are named, in the kernel and in each open variant
        self._suffixes = 0

    def lines(self, templates: Mapping[Member, Template]) -> list[str]:
        self._heads.append({})
        columns = zip(*(template.holes for template in templates.values()), strict=True)
        body: list[str] = []
        for line in next(iter(templates.values())).text.splitlines():
            text, *pieces = line.split(HOLE)
            for piece in pieces:
                text += self._filled(dict(zip(templates, next(columns), strict=True))).replace("\n", "\n" + text)
                text += piece
            body += text.splitlines() if text.strip() else []
        return [*(f"{name} = {value}" for name, value in self._heads.pop().items()), *body]

    def _filled(self, holes: Mapping[Member, Any]) -> str:
        match next(iter(holes.values())):
            case Argument():
                return f"args[{self._slot(holes)}]"
            case Integer():
                return self._integer({member: hole.value for member, hole in holes.items()})
            case Float(text):
                if _agreed(holes):
                    return text
                bits = {member: _bits(hole.text) for member, hole in holes.items()}
                return self._passed(bits, "f", "float_from_bits({})")
            case Division(numerator):
                return self._division(numerator, {member: hole.divisor for member, hole in holes.items()})
            case Sum():
                return self._sum(holes)
            case Quotients():
                return "\n".join(self._quotients(holes))
        return "\n".join(self._variants(holes))

    def _slot(self, arguments: Mapping[Member, Argument]) -> int:
        """The first argument that no member needs for something else."""
        for at, slot in enumerate(self.slots):
            if all(slot.get(member, argument) == argument for member, argument in arguments.items()):
                slot.update(arguments)
                return at
        self.slots.append(dict(arguments))
        return len(self.slots) - 1

    def _passed(self, values: Mapping[Member, int], prefix: str = "a", reading: str = "{}") -> str:
        at = self._slot({member: Argument(None, value) for member, value in values.items()})
        name = f"{prefix}{at}"
        if not any(name in head for head in self._heads):
            self._heads[-1][name] = reading.format(f"args[{at}]")
        return name

    def _integer(self, values: Mapping[Member, int]) -> str:
        return str(next(iter(values.values()))) if _agreed(values) else self._passed(values)

    def _division(self, numerator: str, divisors: Mapping[Member, int]) -> str:
        if not _agreed(divisors):
            return f"quotient({numerator}, {self._passed({member: reciprocal(d) for member, d in divisors.items()})})"
        divisor = next(iter(divisors.values()))
        return grouped(numerator) if divisor == 1 else f"{grouped(numerator)} // {divisor}"

    def _sum(self, sums: Mapping[Member, Sum]) -> str:
        terms = {term for own in sums.values() for term in own.factors}
        text = ""
        for term in sorted(terms, key=lambda term: (not term, term)):
            factor = self._integer({member: own.factors.get(term, 0) for member, own in sums.items()})
            sign, factor = "-" if factor.startswith("-") else "+", factor.removeprefix("-")
            text += f" {sign} " + (factor if not term else term if factor == "1" else f"{term} * {factor}")
        return "-" + text[3:] if text.startswith(" -") else text[3:] or "0"

    def _quotients(self, holes: Mapping[Member, Quotients]) -> list[str]:
        longest = max(holes.values(), key=lambda hole: len(hole.divisors))
        lines = []
        for at, divisor in enumerate(longest.divisors):
            divisors = {member: hole.divisors[at] for member, hole in holes.items() if at < len(hole.divisors)}
            lines.append(f"{longest.name(divisor)} = {self._division(longest.numerator, divisors)}")
        return lines

    def _variants(self, holes: Mapping[Member, Variant]) -> list[str]:
        arms: dict[tuple[str, ...], dict[Member, Template]] = defaultdict(dict)
        for member, hole in holes.items():
            arms[hole.template.form][member] = hole.template
        choice = self._integer({member: at for at, arm in enumerate(arms.values()) for member in arm})
        mark = next(iter(holes.values())).mark
        lines: list[str] = []
        for at, arm in enumerate(arms.values()):
            if not (body := self.lines(arm)):
                continue
            suffix = self._next_suffix()  # a variable has one type, so each arm needs names of its own
            body = [line.replace(mark, suffix) for line in body]
            if len(arms) == 1:
                return body
            lines += [f"{'elif' if lines else 'if'} {choice} == {at}:", *("    " + line for line in body)]
        return lines

    def _next_suffix(self) -> str:
        rounds, letter = divmod(self._suffixes, len(ascii_lowercase))
        self._suffixes += 1
        return ascii_lowercase[letter] * (rounds + 1)
