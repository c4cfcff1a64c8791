"""The metrics, which MindSpore 1.x keeps in `nn` and 2.x in `train`."""

from sporec.nn.metrics._classification import (
    F1,
    ROC,
    Accuracy,
    Fbeta,
    Precision,
    Recall,
    Top1CategoricalAccuracy,
    Top5CategoricalAccuracy,
    TopKCategoricalAccuracy,
    auc,
)
from sporec.nn.metrics._confusion import ConfusionMatrix, ConfusionMatrixMetric
from sporec.nn.metrics._errors import MAE, MSE, CosineSimilarity, Dice, Loss
from sporec.nn.metrics._images import (
    HausdorffDistance,
    MeanSurfaceDistance,
    OcclusionSensitivity,
    RootMeanSquareDistance,
)
from sporec.nn.metrics._language import BleuScore, Perplexity
from sporec.nn.metrics._lookup import get_metric_fn, names
from sporec.nn.metrics.metric import Metric, rearrange_inputs

__all__ = [
    "F1", "MAE", "MSE", "ROC", "Accuracy", "BleuScore", "ConfusionMatrix", "ConfusionMatrixMetric", "CosineSimilarity",
    "Dice", "Fbeta", "HausdorffDistance", "Loss", "MeanSurfaceDistance", "Metric", "OcclusionSensitivity", "Perplexity",
    "Precision", "Recall", "RootMeanSquareDistance", "Top1CategoricalAccuracy", "Top5CategoricalAccuracy",
    "TopKCategoricalAccuracy", "auc", "get_metric_fn", "names", "rearrange_inputs",
]  # fmt: skip
