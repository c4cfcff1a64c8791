"""The confusion matrix, and the rates that come from one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from sporec._core.checks import check_bool, check_int, check_number, one_of
from sporec.nn.metrics._classification import labels_for
from sporec.nn.metrics.metric import Array, Gathered, ratio, require_same_shape

_SUMMED_AXES = {"no_norm": None, "target": 1, "prediction": 0, "all": (0, 1)}


class ConfusionMatrix(Gathered):
    """A row for each true class, and a column for each predicted one. `y_pred` is scores, classes or probabilities."""

    def __init__(self, num_classes: int, normalize: str = "no_norm", threshold: float = 0.5) -> None:
        super().__init__()
        self.num_classes = check_int("num_classes", num_classes)
        self.threshold = check_number("threshold", threshold, -np.inf)
        self.normalize = one_of("normalize", normalize, *_SUMMED_AXES)

    def _measure(self, y_pred: Array, y: Array) -> tuple[Any, ...]:
        if y_pred.shape != y.shape:
            y_pred, y = y_pred.argmax(min(1, y_pred.ndim - 1)), labels_for(y_pred, y)
        elif y_pred.dtype.kind == "f":
            y_pred = y_pred >= self.threshold
        pairs = np.array([y.ravel(), y_pred.ravel()], np.int64)
        size = self.num_classes
        if ((pairs < 0) | (pairs >= size)).any():
            raise ValueError(f"the classes must lie from 0 to {size - 1}, got {pairs.min()} to {pairs.max()}")
        counts = np.bincount(pairs[0] * size + pairs[1], minlength=size * size).reshape(size, size)
        return (counts + self._batches.pop()[0] if self._batches else counts,)  # one matrix, however many batches

    def eval(self) -> Any:
        (counts,) = self._totals()
        axis = _SUMMED_AXES[self.normalize]
        return ratio(counts, 1 if axis is None else counts.sum(axis, keepdims=True))


# Each takes the true positives, false positives, true negatives and false negatives.
_RATES: dict[tuple[str, ...], Callable[[Any, Any, Any, Any], Any]] = {
    ("sensitivity", "recall", "hit_rate", "true_positive_rate", "tpr"): lambda tp, fp, tn, fn: tp / (tp + fn),
    ("specificity", "selectivity", "true_negative_rate", "tnr"): lambda tp, fp, tn, fn: tn / (tn + fp),
    ("precision", "positive_predictive_value", "ppv"): lambda tp, fp, tn, fn: tp / (tp + fp),
    ("negative_predictive_value", "npv"): lambda tp, fp, tn, fn: tn / (tn + fn),
    ("miss_rate", "false_negative_rate", "fnr"): lambda tp, fp, tn, fn: fn / (tp + fn),
    ("fall_out", "false_positive_rate", "fpr"): lambda tp, fp, tn, fn: fp / (tn + fp),
    ("false_discovery_rate", "fdr"): lambda tp, fp, tn, fn: fp / (tp + fp),
    ("false_omission_rate", "for"): lambda tp, fp, tn, fn: fn / (tn + fn),
    ("prevalence_threshold", "pt"): lambda *c: (
        _rate("fpr", c) ** 0.5 / (_rate("tpr", c) ** 0.5 + _rate("fpr", c) ** 0.5)
    ),
    ("threat_score", "critical_success_index", "ts", "csi"): lambda tp, fp, tn, fn: tp / (tp + fn + fp),
    ("accuracy", "acc"): lambda tp, fp, tn, fn: (tp + tn) / (tp + fp + tn + fn),
    ("balanced_accuracy", "ba"): lambda *c: (_rate("tpr", c) + _rate("tnr", c)) / 2,
    ("f1_score", "f1"): lambda tp, fp, tn, fn: 2 * tp / (2 * tp + fp + fn),
    ("matthews_correlation_coefficient", "mcc"): lambda tp, fp, tn, fn: (
        (tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    ),
    ("fowlkes_mallows_index", "fm"): lambda *c: np.sqrt(_rate("ppv", c) * _rate("tpr", c)),
    ("informedness", "bookmaker_informedness", "bm"): lambda *c: _rate("tpr", c) + _rate("tnr", c) - 1,
    ("markedness", "deltap", "mk"): lambda *c: _rate("ppv", c) + _rate("npv", c) - 1,
}
_BY_NAME = {name: rate for names, rate in _RATES.items() for name in names}


def _rate(name: str, counts: Any) -> Any:
    with np.errstate(invalid="ignore", divide="ignore"):
        return _BY_NAME[name](*counts)


class ConfusionMatrixMetric(Gathered):
    """A rate over binary maps of [samples, classes, ...]: of all counts together, or else of each map's own."""

    def __init__(
        self,
        skip_channel: bool = True,
        metric_name: str = "sensitivity",
        calculation_method: bool = False,
        decrease: str = "mean",
    ) -> None:
        super().__init__()
        self.skip_channel = check_bool("skip_channel", skip_channel)
        self.per_sample = check_bool("calculation_method", calculation_method)
        if not isinstance(metric_name, str):
            raise TypeError(f"metric_name must be a string, got {type(metric_name).__name__}")
        self.metric_name = metric_name.lower().replace(" ", "_")
        if self.metric_name not in _BY_NAME:
            raise NotImplementedError(f"there is no rate {metric_name!r}; choose from {[n[0] for n in _RATES]}")
        reductions = (
            ("mean", "sum")
            if calculation_method
            else ("none", "mean", "sum", "mean_batch", "sum_batch", "mean_channel", "sum_channel")
        )
        self.decrease = one_of("decrease", decrease, *reductions)

    def _measure(self, y_pred: Array, y: Array) -> tuple[Any, ...]:
        require_same_shape(y_pred, y)
        if y.ndim < 2 or not np.isin([y_pred, y], (0, 1)).all():
            raise ValueError("y_pred and y must be [samples, classes, ...], with only 0 and 1")
        first = int(not self.skip_channel and y.shape[1] > 1)  # MindSpore reads the flag against its name
        said, true = (x.reshape(*x.shape[:2], -1)[:, first:] == 1 for x in (y_pred, y))
        return (np.array([said & true, said & ~true, ~said & ~true, ~said & true]).sum(-1, np.float64),)

    def eval(self) -> Any:
        counts = np.concatenate(self._gathered()[0], 1)
        if not self.per_sample:
            return _rate(self.metric_name, counts.sum((1, 2))[:, None])
        rates = _rate(self.metric_name, counts)
        known = ~np.isnan(rates)
        if self.decrease == "sum":
            return float(np.nansum(rates))
        return float(ratio(ratio(np.nansum(rates, 1), known.sum(1)).sum(), known.any(1).sum()))
