"""The names that containers give. The expected ones are MindSpore 2.10's, since its checkpoints hold them."""

import pytest

import sporec as ms
from sporec import nn


def leaf():
    return nn.Dense(1, 1, has_bias=False)


def nested():
    return nn.SequentialCell(leaf())


def holder(**children):
    cell = nn.Cell()
    for name, child in children.items():
        setattr(cell, name, child)
    return cell


def names(net):
    return [name.removesuffix(".weight") for name in net.parameters_dict()]


@pytest.mark.parametrize("container", [nn.CellList, nn.SequentialCell])
@pytest.mark.parametrize(
    ("first", "appended", "want"),
    [
        ([], [leaf, leaf], ["0", "1"]),
        ([leaf], [nested, leaf], ["x.0", "x.1.0", "x.2"]),
        ([], [nested] * 4, ["0.0", "0.1.0", "0.2.0", "0.3.0"]),
        ([], [lambda: holder(b=nested())] * 2, ["0.b.0", "0.b.1.b.0"]),
        ([lambda: holder(r=nn.SequentialCell(nested())), nn.ReLU], [leaf], ["x.0.r.0.0", "x.0.r.0.2"]),
        ([nn.ReLU, lambda: holder(r=nested())], [leaf], ["x.1.r.0", "x.2"]),
    ],
)
def test_appending(container, first, appended, want):
    net = holder(x=container([make() for make in first]))
    for make in appended:
        net.x.append(make())
    assert names(net) == want
    assert names(holder(outer=net)) == [path.removesuffix(".weight") for path, _ in net.parameters_and_names("outer")]


def test_other_ways_to_add_cells():
    net = holder(x=nn.CellList())
    net.x.extend([nested(), nested()])
    assert names(net) == ["0.0", "1.0"]
    net.x += [leaf()]
    assert names(net) == ["x.0.0", "x.1.0", "x.2"]
    assert names(holder(tail=net.x[1:])) == ["tail.0.0", "tail.1"]


def test_an_inserted_child_is_renamed_only_to_avoid_a_clash():
    net = nn.Cell()
    net.insert_child_to_cell("a", leaf())
    net.insert_child_to_cell("b", leaf())
    assert list(net.parameters_dict()) == ["weight", "b.weight"]


def test_checkpoints_go_by_these_names(tmp_path):
    source, target = holder(x=nn.CellList()), holder(x=nn.CellList())
    for net in (source, target) * 2:
        net.x.append(nested())
    ms.save_checkpoint(source, tmp_path / "net.ckpt")
    stored = ms.load_checkpoint(tmp_path / "net.ckpt")
    assert list(stored) == ["0.0.weight", "0.1.0.weight"]
    assert ms.load_param_into_net(target, stored) == ([], [])
    assert target.x[1][0].weight.item() == source.x[1][0].weight.item()
