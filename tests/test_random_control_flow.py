"""Random functions with branches, loops, aliases and index assignment: compiled, they do what they do eagerly.

They work on small integers, so results must be equal. Each is called with several sizes and numbers, which also takes
it through code in which those are run-time values.
"""

import importlib.util
import os
import random

import numpy as np
import pytest
from support import assert_same

import sporec as ms
from sporec.errors import CompileError

PROGRAMS = int(os.environ.get("SPOREC_TEST_EXAMPLES", "12"))
MATRICES, VECTORS, NUMBERS = ("x", "y", "z"), ("u", "v"), ("n", "m")


class Author:
    """Writes the body of `f(x, y, n, rate)`. Matrices are [rows, 4] with at least 3 rows, and vectors are [4]."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def fill(self, *templates):
        """One of the templates, with each `{kind}` in it written anew."""
        head, *rest = self.random.choice(templates).split("{")
        parts = (part.split("}", 1) for part in rest)
        return head + "".join(getattr(self, kind)() + tail for kind, tail in parts)

    def small(self):
        return str(self.random.randint(-3, 3))

    def place(self):
        return self.fill("0", "1", "-1", "2", "{int_name} % 3", "{vector_name}[0] % 3")

    def span(self):
        return self.fill("1:", ":2", "::2", "::-1", "-2:", "1:{int_name}", "{int_name} % 3:", ":")

    def matrix_name(self):
        return self.random.choice(MATRICES)

    def vector_name(self):
        return self.random.choice(VECTORS)

    def int_name(self):
        return self.random.choice(NUMBERS)

    def number(self):
        return self.fill("{small}", "{int_name}", "len({matrix_name})", "int(rate * 4)", "({int_name} // 2 - {small})")

    def scalar(self):
        return self.fill("{matrix_name}[{place}, {place}]", "{matrix_name}[{span}].sum()", "{vector_name}.max()")

    def vector(self):
        return self.fill(
            "{matrix_name}[{place}]",
            "{matrix_name}[{span}].sum(0) % 7",
            "{vector_name}[::-1]",
            "{vector_name}[[1, 0, 3, 3]]",
            "({vector_name} + {scalar}) % 9",
            "{vector_name} - {number}",
            "items[{small} % 2] + 1",
        )

    def matrix(self):
        return self.fill(
            "{matrix_name}",
            "{matrix_name}[::-1]",
            "{matrix_name}.copy()",
            "({matrix_name} * {matrix_name} + {number}) % 11",
            "{matrix_name} - {vector_name}",
            "{matrix_name}[:, {vector_name} % 4]",
            "({matrix_name} + 1 if {test} else {matrix_name} * 2 % 5)",
        )

    def test(self):
        simple = "{scalar} > {small}", "{scalar} % 2 == 0", "{int_name} < {number}", "rate > 0.6", "len(x) > 4"
        return self.fill(*simple, *simple, "not ({test})", "({test} and {test})", "({test} or {test})")

    def statement(self, depth, in_loop):
        if depth < 2 and self.random.random() < 0.35:
            return self.compound(depth, in_loop)
        return [
            self.fill(
                "{matrix_name} = {matrix}",
                "{vector_name} = {vector}",
                "{matrix_name}, {matrix_name} = {matrix}, {matrix}",
                "{matrix_name} += {number}",
                "m = ({number} + {number}) % 6",
                "m = int({scalar}) % 5",
                "{matrix_name}[{place}] = {vector}",
                "{matrix_name}[{span}] = {scalar} % 9",
                "{matrix_name}[{span}, {place}] += {number}",
                "{matrix_name}[1:] = {matrix_name}[:-1]",
                "{matrix_name}[{matrix_name} > {small}] = {number}",
                "{vector_name}[{place}] = {number}",
                "items[{small} % 2] = {vector}",
                "weight += {vector} % 3",
            )
        ]

    def block(self, depth, in_loop, may_jump=False):
        lines = [line for _ in range(self.random.randint(1, 3)) for line in self.statement(depth, in_loop)]
        if may_jump and self.random.random() < 0.4:
            lines.append(self.fill("return {matrix}, {vector}, m", *["break", "continue"] * in_loop))
        return ["    " + line for line in lines]

    def compound(self, depth, in_loop):
        kind, count = self.random.choice(["if", "if", "for", "while"]), f"count{depth}"
        if kind == "if":
            other = ["else:", *self.block(depth + 1, in_loop)] if self.random.random() < 0.5 else []
            return [self.fill("if {test}:"), *self.block(depth + 1, in_loop, may_jump=True), *other]
        if kind == "for":
            head = self.fill("for _ in range(2):", "for m in range(11):", "for m in range(n):", "for u in x.copy():")
            return [head, *self.block(depth + 1, True)]
        head = [f"{count} = 0", f"while {count} < 3 and {self.test()}:", f"    {count} += 1"]
        return head + self.block(depth + 1, True)

    def source(self):
        start = "z, u, v, m = x + y, x[0] + 1, y.sum(0), 1", "items = [u + 1, v + 1]"
        lines = ["def f(x, y, n, rate, weight):", *(f"    {line}" for line in start)]
        lines += [*self.block(0, False), *self.block(0, False), "    return x, y, z, u, v, m, items"]
        return "\n".join(lines) + "\n"


def arguments(seed, rows, n, rate):
    x, y = np.random.default_rng([seed, rows, n]).integers(-4, 5, (2, rows, 4))
    return [ms.Tensor(x), ms.Tensor(y), n, rate, ms.Parameter(x[0])]


@pytest.mark.parametrize("seed", range(PROGRAMS))
def test_random_function(seed, tmp_path):
    source, path = Author(seed).source(), tmp_path / "drawn.py"
    print(source)
    path.write_text(source, encoding="utf-8")
    spec = importlib.util.spec_from_file_location("drawn", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    compiled = ms.jit(module.f, fullgraph=True)
    for call in [(3, 2, 0.5), (5, 3, 0.75), (6, 4, 1.0)]:
        ours, theirs = arguments(seed, *call), arguments(seed, *call)
        try:
            got = compiled(*ours)
        except CompileError as error:
            assert "copy" in str(error)  # the one refusal: a write to what may be another tensor
            pytest.skip("it writes to a tensor that a run-time branch may have aliased")
        assert_same(got, module.f(*theirs), exact=True)
        assert_same(ours, theirs, exact=True)
