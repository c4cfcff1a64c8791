"""Compiling a Model ahead of training."""

import pytest
from test_model import dataset, make, state

import sporec as ms
from sporec import nn

pytestmark = pytest.mark.usefixtures("with_promotion")


def test_building_changes_nothing_about_a_run():
    results = []
    for is_built in (False, True):
        net, _, model = make(dropout=0.5)
        data = dataset(noisy=True)
        if is_built:
            net.set_train(False)
            model.build(data, epoch=2)
            assert not net.training
            model.build(valid_dataset=dataset())
        model.train(2, data)
        results.append(state(model))
    assert results[0] == results[1]


def test_building_finds_errors():
    with pytest.raises(ValueError, match="3"):
        ms.Model(nn.Dense(3, 2), nn.MSELoss()).build(dataset())
    with pytest.raises(ValueError, match="needs metrics"):
        ms.Model(nn.Dense(2, 2)).build(valid_dataset=dataset())
    with pytest.raises(ValueError, match="needs a train_dataset"):
        ms.Model(nn.Dense(2, 2)).build()
