"""`mindspore.nn.probability.distribution`."""

from sporec.nn.probability._distribution import Cauchy, Distribution, Exponential, Logistic, Normal, Uniform

__all__ = ["Cauchy", "Distribution", "Exponential", "Logistic", "Normal", "Uniform"]
