# Written by tools/generate_api.py. Do not edit.
from sporec.nn.metrics import *
from sporec.train.metrics import (
    accuracy as accuracy,
    confusion_matrix as confusion_matrix,
    dice as dice,
    error as error,
    fbeta as fbeta,
    loss as loss,
    metric as metric,
    precision as precision,
    recall as recall,
    roc as roc,
    topk as topk,
)
