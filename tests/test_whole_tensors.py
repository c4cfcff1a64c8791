"""A Tensor has all its methods, whatever has been imported."""

import pytest

FIRST_USES = [
    "(x == 1).all()",
    "(1 + x)[0].sum() == 6",
    "x.T.shape == (3, 2) and 1 in x",
    "type(x).sum(x) == 6",
    "x.register_hook and 'softmax' in dir(x)",
    "(p := Parameter(x)).__iadd__(1) is p and p.sum() == 12",
]


@pytest.mark.parametrize("use", FIRST_USES)
def test_the_first_use_of_a_tensor_from_a_dataset(run_python, use):
    script = f"""
        import numpy as np
        import sporec.dataset as ds
        from sporec._core.tensors.parameter import Parameter

        x = next(ds.NumpySlicesDataset({{"x": np.ones((4, 3), "f")}}).batch(2).create_dict_iterator())["x"]
        print(bool({use}))
    """
    assert run_python(script) == "True"


def test_each_method_has_a_placeholder_and_each_placeholder_a_method(run_python):
    script = """
        from sporec._core.tensors.methods import Placeholder
        from sporec._core.tensors.parameter import Parameter, Tensor

        before = {cls: set(vars(cls)) for cls in (Tensor, Parameter)}
        import sporec._api, sporec.mint, sporec.numpy

        for cls, names in before.items():
            print(set(vars(cls)) ^ names | {name for name, x in vars(cls).items() if isinstance(x, Placeholder)})
    """
    assert run_python(script).split() == ["set()", "set()"]
