"""What tests/released/write.py had release 0.1.0 store, and how a test uses each thing."""

import numpy as np
from support import sample

import sporec as ms
from sporec import dataset, mint, nn, ops
from sporec.common import initializer
from sporec.experimental import optim


def tensor(*shape):
    return ms.Tensor(sample(shape))


def convolutional():
    return nn.SequentialCell(
        nn.Conv2d(2, 4, 3, has_bias=True),
        nn.BatchNorm2d(4),
        nn.ReLU(),
        nn.MaxPool2d(2, 2),
        nn.Conv2d(4, 4, 3, group=4),
        nn.AvgPool2d(2, 1),
    )


class SelfAttention(nn.Cell):
    def __init__(self):
        super().__init__()
        self.attention = nn.MultiheadAttention(8, 2, batch_first=True)

    def construct(self, x):
        return self.attention(x, x, x, need_weights=False)[0]


def control_flow(x, index):
    while x.sum() > 1:
        x = x / 2 if x[0] > 1 else x - 1
    return x[index]


class Counter(nn.Cell):
    def __init__(self):
        super().__init__()
        self.total = ms.Parameter(ms.Tensor([1.0, 2.0]), "total")

    def construct(self, x):
        self.total += x
        return self.total * 1


# By file: what makes the program, the shapes that it is exported for, and the inputs of each call, in order.
BUNDLES = {
    "convolution_static.spx": (convolutional, [(2, 2, 6, 6)], [[sample((2, 2, 6, 6))]]),
    "convolution_open.spx": (convolutional, [(None, 2, None, 6)], [[sample((1, 2, 4, 6))], [sample((3, 2, 9, 6))]]),
    "attention_open.spx": (SelfAttention, [(None, None, 8)], [[sample((1, 3, 8))], [sample((2, 17, 8))]]),
    "control_flow_open.spx": (
        lambda: control_flow,
        [(None,), ()],
        [[np.float32([8, 3]), np.array(1)], [np.float32([0.5, 7, 9]), np.array(-1)]],
    ),
    "counter_static.mindir": (Counter, [(2,)], [[sample((2,))], [sample((2,))]]),
}


def checkpoint_entries():
    dtypes = ["bool", "int8", "uint8", "int32", "int64", "float16", "float32", "float64"]
    entries = {dtype: ms.Tensor(sample((2, 3), dtype)) for dtype in dtypes}
    return entries | {"bfloat16": tensor(2, 3).astype(ms.bfloat16), "scalar": tensor()}


def training_data():
    return dataset.NumpySlicesDataset((sample((12, 3)), sample((12, 2))), ["x", "y"], shuffle=True).batch(4)


def training(seed):
    ms.set_seed(seed)
    dataset.config.set_seed(seed)
    net = nn.SequentialCell(nn.Dense(3, 8), nn.Dropout(p=0.3), nn.Dense(8, 2))
    optimizer = nn.Adam(net.trainable_params(), 0.05)
    return net, optimizer, ms.Model(net, nn.MSELoss(), optimizer)


@ms.jit
def squares(x):
    return (x * x).sum()


def _called_once(function):
    function(tensor(2, 3))
    return function


def _stepped(optimizer):
    optimizer(tuple(ops.ones_like(weight) for weight in optimizer.parameters))
    return optimizer


def _weights():
    return nn.Dense(3, 2).trainable_params()


def _schedule():
    optimizer = optim.SGD(_weights(), 0.1)
    parts = [optim.lr_scheduler.ConstantLR(optimizer, 0.5, 2), optim.lr_scheduler.ExponentialLR(optimizer, 0.9)]
    return optim.lr_scheduler.SequentialLR(optimizer, parts, [2])


def _rate_after_steps(schedule):
    for _ in range(4):
        schedule.step()
    return schedule.get_last_lr()[0]


def _step_with_new_group(optimizer):
    optimizer.add_param_group({"params": [ms.Parameter(tensor(2), "late")], "lr": 0.5})
    return ops.cat([weight.ravel() for weight in _stepped(optimizer).parameters])


def _append(array):
    array.write(array.size().item(), tensor(2))
    return array


def _images():
    steps = [dataset.vision.Resize(4), dataset.vision.ToTensor(), dataset.transforms.TypeCast(ms.float64)]
    return dataset.transforms.Compose(steps)


def _sampled_rows(sampler):
    return ops.stack([row[0] for row in dataset.NumpySlicesDataset(sample((4, 2)), sampler=sampler)])


def _call(function):
    return function(tensor(2, 3))


# By name: what makes the object, and what gets a tensor out of it.
PICKLES = {
    "tensor": (lambda: tensor(2, 3), lambda x: x + 1),
    "parameter": (lambda: ms.Parameter(tensor(3), "w"), lambda weight: weight.set_data(weight * 2)),
    "dtype": (lambda: ms.float16, lambda dtype: ops.ones(2, dtype)),
    "initializer": (lambda: initializer.Constant(3), lambda init: initializer.initializer(init, (2,))),
    "mutable": (lambda: ms.mutable((2, 0.5)), lambda numbers: tensor(3) * numbers[0] + numbers[1]),
    "sparse": (lambda: ops.relu(tensor(3, 4)).to_csr(), lambda matrix: matrix.to_dense()),
    "cell": (convolutional, lambda net: net(tensor(2, 2, 6, 6))),
    "compiled_cell": (SelfAttention, lambda net: ms.jit(net)(tensor(1, 3, 8))),
    "recurrent": (lambda: nn.LSTM(3, 2), lambda net: net(tensor(4, 1, 3))[0]),
    "mint_cell": (lambda: mint.nn.Linear(3, 2), _call),
    "tensor_array": (lambda: _append(nn.TensorArray(ms.float32, (2,))), lambda array: _append(array).stack()),
    "optimizer": (lambda: _stepped(nn.Adam(_weights(), 0.1)), lambda optimizer: _stepped(optimizer).parameters[0]),
    "experimental_optimizer": (lambda: _stepped(optim.AdamW(_weights(), 0.1)), _step_with_new_group),
    "schedule": (_schedule, _rate_after_steps),
    "operator": (lambda: ops.Softmax(0), _call),
    "function": (lambda: ops.take, lambda take: take(tensor(2, 3), ms.Tensor([4, 0]))),
    "jit": (lambda: _called_once(squares), _call),
    "jit_of_operator": (lambda: _called_once(ms.jit(ops.tanh)), _call),
    "sampler": (lambda: dataset.SequentialSampler(1, 2), _sampled_rows),
    "transforms": (_images, lambda steps: ms.Tensor(steps(sample((6, 6, 3), "uint8")))),
}
