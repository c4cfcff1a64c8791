# Written by tools/generate_api.py. Do not edit.
from mindspore.dataset import config as config, transforms as transforms, vision as vision
from sporec.dataset import (
    Cifar100Dataset as Cifar100Dataset,
    Cifar10Dataset as Cifar10Dataset,
    Dataset as Dataset,
    DistributedSampler as DistributedSampler,
    FashionMnistDataset as FashionMnistDataset,
    GeneratorDataset as GeneratorDataset,
    ImageFolderDataset as ImageFolderDataset,
    KMnistDataset as KMnistDataset,
    MnistDataset as MnistDataset,
    NumpySlicesDataset as NumpySlicesDataset,
    RandomSampler as RandomSampler,
    Sampler as Sampler,
    SequentialSampler as SequentialSampler,
    SubsetRandomSampler as SubsetRandomSampler,
    SubsetSampler as SubsetSampler,
    WeightedRandomSampler as WeightedRandomSampler,
    zip as zip,
)

__all__ = [
    "Cifar100Dataset", "Cifar10Dataset", "Dataset", "DistributedSampler", "FashionMnistDataset", "GeneratorDataset",
    "ImageFolderDataset", "KMnistDataset", "MnistDataset", "NumpySlicesDataset", "RandomSampler", "Sampler",
    "SequentialSampler", "SubsetRandomSampler", "SubsetSampler", "WeightedRandomSampler", "config", "transforms",
    "vision", "zip"
]
