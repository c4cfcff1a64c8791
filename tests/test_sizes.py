"""The simplifier must never change the value of an expression, and never prove what is false."""

import operator
import pickle

from hypothesis import given, settings
from hypothesis import strategies as st

from sporec.typeinfer import sizes
from sporec.typeinfer.shapes import ravel, unravel

N, SIGNED = sizes.symbol("n"), sizes.symbol("k", signed=True)
ROW, COLUMN = sizes.symbol("i", N.dim), sizes.symbol("j", 4)
OPERATIONS = [
    *((function, function) for function in (operator.add, operator.sub, operator.mul)),
    (sizes.minimum, min),
    (sizes.maximum, max),
    (lambda a, b: sizes.is_negative(a - b), lambda a, b: int(a < b)),
    *((lambda a, b, d=d: (a * 4 + b) // d,) * 2 for d in (2, 3, 4, 12)),
    (lambda a, b: a % 8,) * 2,
    (lambda a, b: a // (sizes.relu(b) + 1), lambda a, b: a // (max(b, 0) + 1)),
]


@settings(max_examples=500)
@given(st.data())
def test_simplifying_keeps_the_value(data):
    n = data.draw(st.integers(1, 9))
    values = {N: n, SIGNED: data.draw(st.integers(-9, 9))}
    values |= {ROW: data.draw(st.integers(0, n - 1)), COLUMN: data.draw(st.integers(0, 3))}
    known = [(3, 3), (-1, -1), *((atom.dim, value) for atom, value in values.items())]
    for _ in range(5):
        symbolic, concrete = data.draw(st.sampled_from(OPERATIONS))
        (a, x), (b, y) = data.draw(st.sampled_from(known[::-1])), data.draw(st.sampled_from(known[::-1]))
        dim, value = symbolic(a, b), concrete(x, y)
        assert sizes.substitute(dim, values) == value
        assert value >= 0 or not sizes.is_nonnegative(dim)
        known.append((dim, value))


def test_a_reshape_and_its_inverse_cancel():
    shape = (5, N.dim, 4)
    flat = sizes.symbol("flat", sizes.product(shape)).dim
    assert ravel(unravel(flat, shape), shape) == flat
    assert unravel(ravel((2, ROW.dim, COLUMN.dim), shape), shape) == (2, ROW.dim, COLUMN.dim)


def test_a_guess_at_a_size_is_positive():
    """Work is divided into tasks by such guesses, and a negative number of tasks would do none of it."""
    other = sizes.symbol("m").dim
    assert all(sizes.likely(N.dim - factor * other) > 0 for factor in range(4))


def test_equal_forms_are_one_object_also_after_pickling():
    n, index = N.dim, sizes.loop_index(6, 0, 1).dim
    assert (n + 1) * (n - 1) is n * n - 1
    assert index is sizes.loop_index(6, 0, 1).dim and index is not sizes.loop_index(6, 0, 2).dim
    assert pickle.loads(pickle.dumps(index // 4 + 1)) is index // 4 + 1
    symbol, size = pickle.loads(pickle.dumps((N, sizes.relu(n - 3))))
    assert symbol is not N and size is sizes.relu(symbol.dim - 3)
