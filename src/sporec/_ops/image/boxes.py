"""Bounding boxes: their overlaps, their encoding against anchors, and non-maximum suppression."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from sporec._core.checks import check_number, one_of
from sporec._core.tensors.tensor import Tensor
from sporec._core.tensors.trace import call, followed, require
from sporec._ops.array.creation import iota, zeros_like
from sporec._ops.array.indexing import along_axis, masked_select
from sporec._ops.array.shaping import concat, padded, reshape, sliced, swapaxes
from sporec._ops.array.sorting import order_of, taken
from sporec._ops.image.warping import image_sizes
from sporec._ops.math.arithmetic import clamp, maximum, minimum, where
from sporec._ops.math.elementary import exp, log
from sporec._ops.math.reductions import all_, argmax, sum_
from sporec._ops.operands import Operand, as_dim, as_tensor, dims, expanded, promoted, require_shape, widened
from sporec._ops.registry import operator, operator_class
from sporec._ops.requirements import check_all
from sporec._ops.spellings import as_class
from sporec.errors import DTypeError, ShapeError
from sporec.typeinfer import sizes
from sporec.typeinfer.dtypes import int32

_NO_SHIFT, _NO_SCALE = (0.0,) * 4, (1.0,) * 4


def _rows(boxes: Tensor, name: str, width: int = 4) -> Tensor:
    """Checked to be a matrix of floats, and in float32 or better."""
    if not boxes.dtype.is_float:
        raise DTypeError(f"{name} must hold floats, got {boxes._type}")
    return widened(require_shape(boxes, (image_sizes(boxes, name, 2)[0], width), name))[0]


def _area(sides: Tensor) -> Tensor:
    return sides[..., 0] * sides[..., 1]


def _overlap(first: Tensor, second: Tensor, mode: str = "iou", rim: int = 0) -> Tensor:
    """A `rim` of 1 counts the pixel at the far corner as inside."""
    sides = minimum(first[..., 2:], second[..., 2:]) - maximum(first[..., :2], second[..., :2])
    shared = _area(maximum(sides + rim, 0))
    own, other = (_area(box[..., 2:] - box[..., :2] + rim) for box in (first, second))
    return where(shared == 0, 0, shared / (own + other - shared if mode == "iou" else other))


@as_class("IOU", "mode")
@operator(as_method=False)
def iou(anchor_boxes: Tensor, gt_boxes: Tensor, mode: str = "iou") -> Tensor:
    """As [truth, anchor], the intersection over the union; or with "iof", over the true box."""
    anchors, truths = _rows(anchor_boxes, "anchor_boxes"), _rows(gt_boxes, "gt_boxes")
    return as_tensor(_overlap(anchors, truths[:, None], one_of("mode", mode, "iou", "iof"), 1), anchor_boxes.dtype)


@operator("CheckValid", as_method=False)
def check_valid(bboxes: Tensor, img_metas: Tensor) -> Tensor:
    """Whether each (x1, y1, x2, y2) lies in an image of (height, width, ratio)."""
    boxes, metas = (widened(x)[0] for x in promoted(bboxes, require_shape(img_metas, (3,), "img_metas")))
    boxes = _rows(boxes, "bboxes")
    return all_((boxes[:, :2] >= 0) & (boxes[:, 2:] <= metas[1::-1] * metas[2] - 1), 1)


def _centres_and_sides(boxes: Tensor) -> tuple[Tensor, Tensor]:
    return (boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2] + 1


def _four(name: str, values: Sequence[float], like: Tensor) -> Tensor:
    if not isinstance(values, tuple | list):
        raise TypeError(f"{name} must be a tuple of 4 floats, got {type(values).__name__}")
    return require_shape(Tensor([check_number(name, value, -math.inf) for value in values], like.dtype), (4,), name)


@as_class("BoundingBoxEncode", "means", "stds")
@operator(as_method=False)
def bounding_box_encode(
    anchor_box: Tensor, groundtruth_box: Tensor, means: Sequence[float] = _NO_SHIFT, stds: Sequence[float] = _NO_SCALE
) -> Tensor:
    """The standardised shifts and log scales that turn each anchor into its true box."""
    centres, sides = _centres_and_sides(_rows(anchor_box, "anchor_box"))
    truths = _rows(require_shape(groundtruth_box, dims(anchor_box), "groundtruth_box"), "groundtruth_box")
    true_centres, true_sides = _centres_and_sides(truths)
    deltas = concat([(true_centres - centres) / sides, log(true_sides / sides)], 1)
    return as_tensor((deltas - _four("means", means, deltas)) / _four("stds", stds, deltas), anchor_box.dtype)


@as_class("BoundingBoxDecode", "max_shape", "means", "stds", "wh_ratio_clip")
@operator(as_method=False)
def bounding_box_decode(
    anchor_box: Tensor,
    deltas: Tensor,
    max_shape: Sequence[int] | None,
    means: Sequence[float] = _NO_SHIFT,
    stds: Sequence[float] = _NO_SCALE,
    wh_ratio_clip: float = 0.016,
) -> Tensor:
    """Undoes `bounding_box_encode`, within an image of (height, width)."""
    centres, sides = _centres_and_sides(_rows(anchor_box, "anchor_box"))
    deltas = _rows(require_shape(deltas, dims(anchor_box), "deltas"), "deltas")
    deltas = deltas * _four("stds", stds, deltas) + _four("means", means, deltas)
    limit = abs(math.log(check_number("wh_ratio_clip", wh_ratio_clip, math.ulp(0))))
    centres = centres + sides * deltas[:, :2]
    reach = (sides * exp(clamp(deltas[:, 2:], -limit, limit)) - 1) / 2
    boxes = concat([centres - reach, centres + reach], 1)
    if max_shape is not None:
        if len(max_shape) != 2:
            raise ShapeError(f"max_shape must be a height and a width, got {max_shape}")
        boxes = minimum(maximum(boxes, 0), _four("max_shape", [*max_shape[::-1]] * 2, boxes))
    return as_tensor(boxes, anchor_box.dtype)


@followed
def _survivors(alive: Tensor, limit: Tensor, clashes: Callable[[Tensor], Tensor]) -> Tensor:
    """The last axis is in falling order of score. Each round keeps the first box alive, and ends its rivals."""
    kept = zeros_like(alive)
    places = iota(dims(alive)[-1])
    rounds = zeros_like(limit)
    while (rounds < limit) & alive.any():
        best = argmax(padded(alive, [(0, 1)], False), -1, True)  # the pad is for an axis of no boxes
        kept = kept | (alive & (places == best))
        alive = alive & (places != best) & ~clashes(best)
        rounds = rounds + 1
    return kept


def _rivals(boxes: Tensor, threshold: Tensor) -> Callable[[Tensor], Tensor]:
    """For boxes as [..., box, 4], which of them overlap the one at a position by more than the threshold."""
    check_all((threshold >= 0) & (threshold <= 1), ValueError, "iou_threshold must lie between 0 and 1")
    with_spare = padded(boxes, [(0, 1), (0, 0)], 0)
    return lambda best: _overlap(boxes, _boxes_at(with_spare, best)) > threshold


def _boxes_at(boxes: Tensor, places: Tensor) -> Tensor:
    return along_axis(boxes, expanded(places[..., None], (*dims(places), 4)), boxes.ndim - 2)


def _one(value: Operand) -> Tensor:
    return reshape(as_tensor(value), ())


def _upright(boxes: Tensor) -> Tensor:
    """Either pair of opposite corners may have been given."""
    return concat([minimum(boxes[..., :2], boxes[..., 2:]), maximum(boxes[..., :2], boxes[..., 2:])], -1)


@operator_class("NMSWithMask")
def _nms_with_mask(bboxes: Tensor, *, iou_threshold: float = 0.5) -> tuple[Tensor, Tensor, Tensor]:
    """The rows (x1, y1, x2, y2, score) in falling order of score, their numbers, and which survive suppression."""
    rows = _rows(bboxes, "bboxes", 5)
    rows, places = taken(rows, order_of(rows[:, 4], 0, True)), iota(dims(rows)[0])
    kept = call(_survivors, places >= 0, _one(rows.shape[0]), _rivals(rows[:, :4], _one(iou_threshold)))
    return as_tensor(rows, bboxes.dtype), as_tensor(places, int32), kept


def _selected(scores: Tensor, order: Tensor, limit: Operand, least: Operand, clashes: Any) -> Tensor:
    check_all(_one(limit) >= 0, ValueError, "max_output_size cannot be negative")
    kept = call(_survivors, taken(scores, order) > _one(least), _one(limit), clashes)
    return as_tensor(masked_select(order, kept), int32)


@operator_class("NonMaxSuppressionV3")
def _non_max_suppression(
    boxes: Tensor, scores: Tensor, max_output_size: Operand, iou_threshold: Operand, score_threshold: Operand
) -> Tensor:
    """The positions of the boxes that survive suppression, best first."""
    boxes = _upright(_rows(boxes, "boxes"))
    order = order_of(require_shape(scores, dims(boxes)[:1], "scores"), 0, True)
    return _selected(scores, order, max_output_size, score_threshold, _rivals(taken(boxes, order), _one(iou_threshold)))


@operator_class("NonMaxSuppressionWithOverlaps")
def _suppression_by_overlaps(
    overlaps: Tensor, scores: Tensor, max_output_size: Operand, overlap_threshold: Operand, score_threshold: Operand
) -> Tensor:
    """The positions of the boxes that survive suppression, best first, from a matrix of their overlaps."""
    overlaps = require_shape(overlaps, image_sizes(scores, "scores", 1) * 2, "overlaps")
    order = order_of(scores, 0, True)

    def clashes(best: Tensor) -> Tensor:
        return taken(reshape(overlaps, (-1,)), order * scores.shape[0] + taken(order, best)) >= _one(overlap_threshold)

    return _selected(scores, order, max_output_size, score_threshold, clashes)


@operator_class("CombinedNonMaxSuppression")
def _combined_suppression(
    boxes: Tensor,
    scores: Tensor,
    max_output_size_per_class: Operand,
    max_total_size: Operand,
    iou_threshold: Operand,
    score_threshold: Operand,
    *,
    pad_per_class: bool = False,
    clip_boxes: bool = True,
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Suppression within each class. For each image the best boxes, their scores, their classes and their count."""
    batch, count, classes = image_sizes(scores, "scores", 3)
    variants = image_sizes(boxes, "boxes")[2]
    require().zero((variants - 1) * (variants - classes), "boxes {} need 1 box, or 1 for each class", boxes._type)
    boxes = expanded(
        swapaxes(require_shape(boxes, (batch, count, variants, 4), "boxes"), 1, 2), (batch, classes, count, 4)
    )
    each, length = as_dim(max_output_size_per_class), as_dim(max_total_size)
    require().at_least(sizes.minimum(each, length), 1, "the numbers of boxes to keep must be positive")
    length = sizes.minimum(length, each * classes) if pad_per_class else length
    order = order_of(scores := swapaxes(scores, 1, 2), 2, True)
    scores = along_axis(scores, order, 2)
    boxes = _boxes_at(boxes, order)
    rivals = _rivals(_upright(widened(boxes)[0]), _one(iou_threshold))
    kept = call(_survivors, scores > _one(score_threshold), _one(max_output_size_per_class), rivals)
    scores = padded(reshape(where(kept, scores, -math.inf), (batch, classes * count)), [(0, length)], -math.inf)
    best = sliced(order_of(scores, 1, True), 1, 0, length)
    scores = along_axis(scores, best, 1)
    boxes = _boxes_at(padded(reshape(boxes, (batch, classes * count, 4)), [(0, length), (0, 0)], 0), best)
    found = scores > -math.inf
    labels = as_tensor(best // maximum(as_tensor(kept.shape[2]), 1), scores.dtype)
    boxes = where(found[..., None], clamp(boxes, 0, 1) if clip_boxes else boxes, 0)
    return boxes, where(found, scores, 0), where(found, labels, 0), sum_(found, 1, dtype=int32)
