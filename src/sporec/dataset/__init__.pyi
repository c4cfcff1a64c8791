# Written by tools/generate_api.py. Do not edit.
# mypy: disable-error-code="override, overload-overlap, overload-cannot-match"
from collections.abc import Sequence
from sporec.dataset import config as config, transforms as transforms, vision as vision
from sporec.dataset._files import (
    Cifar100Dataset as Cifar100Dataset,
    Cifar10Dataset as Cifar10Dataset,
    FashionMnistDataset as FashionMnistDataset,
    ImageFolderDataset as ImageFolderDataset,
    KMnistDataset as KMnistDataset,
    MnistDataset as MnistDataset,
)
from sporec.dataset._pipeline import Dataset as Dataset, Dataset as _Dataset
from sporec.dataset._samplers import (
    DistributedSampler as DistributedSampler,
    RandomSampler as RandomSampler,
    Sampler as Sampler,
    SequentialSampler as SequentialSampler,
    SubsetRandomSampler as SubsetRandomSampler,
    SubsetSampler as SubsetSampler,
    WeightedRandomSampler as WeightedRandomSampler,
)
from sporec.dataset._sources import GeneratorDataset as GeneratorDataset, NumpySlicesDataset as NumpySlicesDataset

def zip(datasets: Sequence[_Dataset]) -> _Dataset:
    """The columns of all `datasets` side by side."""

__all__ = [
    "Cifar100Dataset", "Cifar10Dataset", "Dataset", "DistributedSampler", "FashionMnistDataset", "GeneratorDataset",
    "ImageFolderDataset", "KMnistDataset", "MnistDataset", "NumpySlicesDataset", "RandomSampler", "Sampler",
    "SequentialSampler", "SubsetRandomSampler", "SubsetSampler", "WeightedRandomSampler", "config", "transforms",
    "vision", "zip"
]
