"""`mindspore.dataset`."""

from sporec.dataset import config, transforms, vision
from sporec.dataset._files import (
    Cifar10Dataset,
    Cifar100Dataset,
    FashionMnistDataset,
    ImageFolderDataset,
    KMnistDataset,
    MnistDataset,
)
from sporec.dataset._pipeline import Dataset
from sporec.dataset._pipeline import zipped as zip
from sporec.dataset._samplers import (
    DistributedSampler,
    RandomSampler,
    Sampler,
    SequentialSampler,
    SubsetRandomSampler,
    SubsetSampler,
    WeightedRandomSampler,
)
from sporec.dataset._sources import GeneratorDataset, NumpySlicesDataset

__all__ = [
    "Cifar10Dataset", "Cifar100Dataset", "Dataset", "DistributedSampler", "FashionMnistDataset", "GeneratorDataset",
    "ImageFolderDataset", "KMnistDataset", "MnistDataset", "NumpySlicesDataset", "RandomSampler", "Sampler",
    "SequentialSampler", "SubsetRandomSampler", "SubsetSampler", "WeightedRandomSampler", "config", "transforms",
    "vision", "zip",
]  # fmt: skip
