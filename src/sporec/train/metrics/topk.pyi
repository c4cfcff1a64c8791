# Written by tools/generate_api.py. Do not edit.
from sporec.nn.metrics._classification import (
    Accuracy as Accuracy,
    F1 as F1,
    Fbeta as Fbeta,
    Precision as Precision,
    ROC as ROC,
    Recall as Recall,
    Top1CategoricalAccuracy as Top1CategoricalAccuracy,
    Top5CategoricalAccuracy as Top5CategoricalAccuracy,
    TopKCategoricalAccuracy as TopKCategoricalAccuracy,
    auc as auc,
)
from sporec.nn.metrics._confusion import (
    ConfusionMatrix as ConfusionMatrix,
    ConfusionMatrixMetric as ConfusionMatrixMetric,
)
from sporec.nn.metrics._errors import (
    CosineSimilarity as CosineSimilarity,
    Dice as Dice,
    Loss as Loss,
    MAE as MAE,
    MSE as MSE,
)
from sporec.nn.metrics._images import (
    HausdorffDistance as HausdorffDistance,
    MeanSurfaceDistance as MeanSurfaceDistance,
    OcclusionSensitivity as OcclusionSensitivity,
    RootMeanSquareDistance as RootMeanSquareDistance,
)
from sporec.nn.metrics._language import BleuScore as BleuScore, Perplexity as Perplexity
from sporec.nn.metrics._lookup import get_metric_fn as get_metric_fn, names as names
from sporec.nn.metrics.metric import Metric as Metric, rearrange_inputs as rearrange_inputs
