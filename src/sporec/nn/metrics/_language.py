"""Metrics of text."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from sporec._core.checks import check_bool, check_int, one_of
from sporec.nn.metrics.metric import Array, Averaged, Gathered, ratio


class Perplexity(Averaged):
    """`y_pred` has the probabilities of the words on its last axis."""

    def __init__(self, ignore_label: int | None = None) -> None:
        super().__init__()
        if not isinstance(ignore_label, int | None):
            raise TypeError(f"ignore_label must be an int, got {type(ignore_label).__name__}")
        self.ignore_label = ignore_label

    def _measure(self, y_pred: Array, y: Array) -> tuple[Any, ...]:
        if y_pred.size != y.size * y_pred.shape[-1]:
            raise RuntimeError(f"y needs a label for each row of y_pred, got {list(y.shape)} and {list(y_pred.shape)}")
        labels = y.ravel().astype(np.int64)
        kept = np.flatnonzero(labels != self.ignore_label)
        chances = y_pred.reshape(y.size, -1)[kept, labels[kept]].astype(np.float64)
        return -np.log(np.maximum(chances, 1e-10)).sum(), len(kept)

    def eval(self) -> float:
        return math.exp(super().eval())


def _grams(words: Sequence[Any], length: int) -> Counter[tuple[Any, ...]]:
    return Counter(tuple(words[at : at + length]) for at in range(len(words) - length + 1))


class BleuScore(Gathered):
    """BLEU over a corpus. Each candidate is a list of words, and has a list of references."""

    _inputs = ("candidates", "references")

    def __init__(self, n_gram: int = 4, smooth: bool = False) -> None:
        super().__init__()
        self.n_gram = one_of("n_gram", check_int("n_gram", n_gram), 1, 2, 3, 4)
        self.smooth = check_bool("smooth", smooth)

    def _prepare(self, inputs: tuple[Any, ...]) -> list[Any]:
        return list(inputs)

    def _measure(self, candidates: Sequence[Any], references: Sequence[Any]) -> tuple[Any, ...]:
        if len(candidates) != len(references):
            raise ValueError(f"there are {len(candidates)} candidates, but references for {len(references)}")
        matched = np.zeros(self.n_gram)
        possible = np.zeros(self.n_gram)
        wanted_length = 0
        for words, allowed in zip(candidates, references, strict=True):
            wanted_length += min((abs(len(other) - len(words)), len(other)) for other in allowed)[1]
            for at in range(self.n_gram):
                own = _grams(words, at + 1)
                most = Counter[tuple[Any, ...]]()
                for other in allowed:
                    most |= _grams(other, at + 1)
                matched[at] += (own & most).total()
                possible[at] += own.total()
        return matched, possible, wanted_length

    def eval(self) -> float:
        matched, possible, wanted_length = self._totals()
        if not matched[0]:
            return 0.0
        brevity = math.exp(min(0, 1 - wanted_length / possible[0]))
        return float(brevity * ratio(matched + self.smooth, possible + self.smooth).prod() ** (1 / self.n_gram))
