"""Train a small CNN on handwritten digits, plot its curves, save it, and compile it ahead of time.

    pip install "sporec[digits]"
    python examples/digits.py --output digits_output
    mpiexec -n 2 python examples/digits.py    # needs the mpi extra too

The data is scikit-learn's copy of "Optical Recognition of Handwritten Digits" by E. Alpaydin and C. Kaynak
(UCI Machine Learning Repository, CC BY 4.0): 1,797 images of 8x8 pixels.
"""

import argparse
import os
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split

import mindspore as ms
import mindspore.dataset as ds
from mindspore import communication, nn
from mindspore.dataset import transforms, vision
from mindspore.train import CheckpointConfig, History, LossMonitor, Model, ModelCheckpoint


class DigitNet(nn.Cell):
    def __init__(self):
        super().__init__()
        self.features = nn.SequentialCell(
            nn.Conv2d(1, 16, 3, has_bias=True),
            nn.ReLU(),
            nn.Conv2d(16, 32, 3, has_bias=True),
            nn.ReLU(),
            nn.MaxPool2d(2, 2),
        )
        self.classifier = nn.SequentialCell(nn.Flatten(), nn.Dropout(p=0.25), nn.Dense(32 * 4 * 4, 10))

    def construct(self, x):
        return self.classifier(self.features(x))


def make_dataset(images, labels, batch_size, training, **shards):
    data = ds.NumpySlicesDataset({"image": images[..., None], "label": labels}, shuffle=training, **shards)
    data = data.map([vision.Rescale(1 / 16, 0), vision.HWC2CHW()], "image")
    data = data.map(transforms.TypeCast(ms.int32), "label")
    return data.batch(batch_size, drop_remainder=training)


def plot(history, path):
    figure = Figure(figsize=(9, 3.5), layout="constrained")
    losses, accuracy = figure.subplots(1, 2)
    epochs = history.epoch["epoch"]
    losses.semilogy(epochs, history.history["net_output"], label="last training batch")
    losses.semilogy(epochs, history.history["loss"], label="held out")
    losses.set(xlabel="epoch", ylabel="loss")
    losses.legend()
    accuracy.plot(epochs, history.history["accuracy"], color="C1")
    accuracy.set(xlabel="epoch", ylabel="held-out accuracy")
    figure.savefig(path)


def join_job():
    """This process's rank, and the number of ranks."""
    if "PMI_SIZE" not in os.environ and "OMPI_COMM_WORLD_SIZE" not in os.environ:  # not started by mpiexec
        return 0, 1
    communication.init()
    ms.set_auto_parallel_context(
        parallel_mode=ms.ParallelMode.DATA_PARALLEL, gradients_mean=True, parameter_broadcast=True
    )
    return communication.get_rank(), communication.get_group_size()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--output", type=Path, default=Path("digits_output"), help="the folder for all results")
    parser.add_argument("--epochs", type=int, default=15)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    ms.set_context(mode=ms.GRAPH_MODE)
    rank, ranks = join_job()
    ms.set_seed(args.seed)

    digits = load_digits()
    train_x, test_x, train_y, test_y = train_test_split(
        digits.images, digits.target, test_size=0.2, stratify=digits.target, random_state=args.seed
    )
    train_data = make_dataset(train_x, train_y, max(32 // ranks, 1), training=True, num_shards=ranks, shard_id=rank)
    test_data = make_dataset(test_x, test_y, len(test_x), training=False)

    net = DigitNet()
    model = Model(net, nn.CrossEntropyLoss(), nn.Adam(net.trainable_params(), 3e-3), metrics={"accuracy", "loss"})
    if rank:  # all ranks end with the same weights, so only the first reports and saves
        model.train(args.epochs, train_data)
        return
    steps, history = train_data.get_dataset_size(), History()
    saver = ModelCheckpoint("digits", args.output, CheckpointConfig(steps, keep_checkpoint_max=2))
    model.fit(args.epochs, train_data, test_data, callbacks=[LossMonitor(steps), history, saver])
    print(f"held-out accuracy: {model.eval(test_data)['accuracy']:.4f}")
    plot(history, args.output / "curves.png")
    ms.save_checkpoint(net, args.output / "digits.ckpt")

    # The bundle holds machine code and weights, and takes any batch size.
    any_batch = ms.Tensor(shape=[None, 1, 8, 8], dtype=ms.float32)
    ms.export(net.set_train(False), any_batch, file_name=args.output / "digits", file_format="MINDIR")
    compiled = nn.GraphCell(ms.load(args.output / "digits.mindir"))
    images, labels = next(iter(test_data))
    print(f"compiled accuracy: {np.mean(compiled(images).asnumpy().argmax(1) == labels.asnumpy()):.4f}")


if __name__ == "__main__":
    main()
