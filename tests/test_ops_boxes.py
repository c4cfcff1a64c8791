"""Bounding boxes, against plain loops."""

import numpy as np
import pytest
from support import sample
from table import case, table_test

import sporec as ms
from sporec import ops


def boxes(*leading, seed=0):
    corners = abs(sample((*leading, 4), seed=seed))
    return np.concatenate([corners[..., :2] / 2, corners[..., :2] / 2 + corners[..., 2:] + 0.3], -1)


BOXES, SCORES = boxes(12), sample((12,))
MEANS, STDS = (0.1, 0.2, 0.3, 0.4), (1.0, 2.0, 3.0, 4.0)


def overlap(a, b, rim=0, of_second=False):
    def area(x1, y1, x2, y2):
        return max(x2 - x1 + rim, 0) * max(y2 - y1 + rim, 0)

    shared = area(*np.maximum(a, b)[:2], *np.minimum(a, b)[2:])
    return shared / (area(*b) if of_second else area(*a) + area(*b) - shared)


def overlaps(**how):
    return lambda anchors, truths: np.array([[overlap(a, b, 1, **how) for a in anchors] for b in truths], "f4")


def encoded(anchors, truths):
    sides, true_sides = (x[:, 2:] - x[:, :2] + 1 for x in (anchors, truths))
    shifts = (truths[:, :2] + true_sides / 2 - anchors[:, :2] - sides / 2) / sides
    return ((np.hstack([shifts, np.log(true_sides / sides)]) - MEANS) / STDS).astype("f4")


def greedy(scores, clash, limit=99, least=-np.inf):
    kept = []
    for at in np.argsort(-scores, kind="stable"):
        if len(kept) < limit and scores[at] > least and not any(clash(other, at) for other in kept):
            kept.append(at)
    return np.array(kept, "i4")


def suppressed(boxes, scores, *limits):
    return greedy(scores, lambda a, b: overlap(boxes[a], boxes[b]) > 0.3, *limits)


def masked(rows):
    rows, numbers = rows[np.argsort(-rows[:, 4])], np.arange(len(rows), dtype="i4")
    return rows, numbers, np.isin(numbers, suppressed(rows[:, :4], rows[:, 4]))


def combined(boxes, scores, length=8, clips=True):
    table, counts = np.zeros((len(boxes), length, 6), "f4"), np.zeros(len(boxes), "i4")
    for image, own in enumerate(np.broadcast_to(boxes, (*scores.shape, 4))):
        found = [
            (scores[image, at, label], label, *own[at, label])
            for label in range(scores.shape[2])
            for at in suppressed(own[:, label], scores[image, :, label], 2, 0.5)
        ]
        counts[image] = len(best := sorted(found, reverse=True)[:length])
        table[image, : len(best)] = best
    return table[..., 2:].clip(0, 1) if clips else table[..., 2:], table[..., 0], table[..., 1], counts


def best_boxes(boxes, scores):
    return ops.NonMaxSuppressionV3()(boxes, scores, 4, 0.3, -1.0)


test_table = table_test(
    [
        case("iou", ops.iou, overlaps(), BOXES * 4, boxes(3) * 4),
        case("iof", ops.IOU("iof"), overlaps(of_second=True), BOXES * 4, boxes(3) * 4),
        case(
            "check_valid",
            ops.check_valid,
            lambda *_: np.array([True, False, False, False]),
            np.array([[0, 0, 19, 9], [0, 0, 9, 19], [-1, 0, 2, 2], [0, 0, 19.5, 9]], "f4"),
            np.array([5, 10, 2], "f4"),
        ),
        case("BoundingBoxEncode", ops.BoundingBoxEncode(MEANS, STDS), encoded, BOXES, boxes(12, seed=1)),
        case(
            "BoundingBoxDecode",
            ops.BoundingBoxDecode((1, 2), MEANS, STDS),
            lambda *_: np.minimum(boxes(12, seed=1), np.array([2, 1, 2, 1], "f4")),
            BOXES,
            encoded(BOXES, boxes(12, seed=1)),
        ),
        case("NMSWithMask", ops.NMSWithMask(0.3), masked, np.column_stack([BOXES, SCORES])),
        case(
            "NonMaxSuppressionV3",
            best_boxes,
            lambda *_: suppressed(BOXES, SCORES, 4, -1),
            BOXES[:, [2, 1, 0, 3]],
            SCORES,
            smooth=False,
        ),
        case("no boxes", best_boxes, suppressed, BOXES[:0], SCORES[:0], smooth=False),
        case(
            "NonMaxSuppressionWithOverlaps",
            lambda table, scores: ops.NonMaxSuppressionWithOverlaps()(table, scores, 9, 0.5, -1.0),
            lambda table, scores: greedy(scores, lambda kept, new: table[new, kept] >= 0.5, 9, -1),
            sample((12, 12)),
            SCORES,
            smooth=False,
        ),
        case(
            "CombinedNonMaxSuppression",
            lambda *args: ops.CombinedNonMaxSuppression()(*args, 2, 8, 0.3, 0.5),
            combined,
            boxes(2, 9, 1),
            sample((2, 9, 3)),
        ),
        case(
            "boxes for each class",
            lambda *args: ops.CombinedNonMaxSuppression(True, False)(*args, 2, 8, 0.3, 0.5),
            lambda *args: combined(*args, 6, False),
            boxes(2, 9, 3),
            sample((2, 9, 3)),
        ),
    ]
)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (ValueError, lambda x: ops.iou(x, x[:, :3])),
        (TypeError, lambda x: ops.iou(x.int(), x)),
        (ValueError, lambda x: ops.bounding_box_encode(x, x, (0.0, 0.0))),
        (ValueError, lambda x: ops.NMSWithMask()(x)),
        (ValueError, lambda x: ops.NonMaxSuppressionV3()(x, x[:, 0], 3, 1.5, 0.0)),
    ],
)
def test_wrong_arguments(error, call):
    with pytest.raises(error):
        call(ms.Tensor(BOXES))
