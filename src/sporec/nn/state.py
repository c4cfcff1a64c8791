"""The part of Cell that deals with its state as a whole: buffers, and dicts of all its tensors."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from sporec.tensors.parameter import Parameter, replace_content
from sporec.tensors.tensor import Tensor
from sporec.tensors.watched import Watched, attributes


class IncompatibleKeys(NamedTuple):
    missing_keys: list[str]
    unexpected_keys: list[str]


class WithState(Watched):
    _buffer_names: tuple[tuple[str, bool], ...] = ()  # each with whether it is persistent

    if TYPE_CHECKING:

        def name_cells(self) -> Mapping[str, Any]: ...
        def parameters_and_names(self, name_prefix: str, expand: bool) -> Iterator[tuple[str, Parameter]]: ...

    def _check_member(self, name: str, value: Any, kind: type, may_have_dot: bool = False) -> None:
        if not isinstance(name, str):
            raise TypeError(f"a name must be a string, got {type(name).__name__}")
        if not name or ("." in name and not may_have_dot):
            raise KeyError(f"a name must not be empty or have a dot, got {name!r}")
        if not isinstance(value, kind | None):
            raise TypeError(f"{name} must be a {kind.__name__} or None, got {type(value).__name__}")
        if not isinstance(getattr(self, name, None), kind | None):
            raise KeyError(f"{type(self).__name__} already has an attribute {name!r}")

    def register_buffer(self, name: str, tensor: Tensor | None, persistent: bool = True) -> None:
        """Hold a tensor that is not a Parameter. If `persistent`, it is part of `state_dict`."""
        self._check_member(name, tensor, Tensor)
        setattr(self, name, tensor)
        self._buffer_names = tuple((dict(self._buffer_names) | {name: persistent}).items())

    def _own_buffers(self) -> Iterator[tuple[str, Tensor, bool]]:
        own = attributes(self)
        return ((name, own[name], kept) for name, kept in self._buffer_names if own.get(name) is not None)

    def named_buffers(
        self, prefix: str = "", recurse: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Tensor]]:
        """Each buffer, with its path."""
        start, seen = prefix + "." * bool(prefix), set()
        found = [(start + name, tensor) for name, tensor, _ in self._own_buffers()]
        for name, cell in self.name_cells().items() if recurse else ():
            found += cell.named_buffers(start + name, remove_duplicate=False)
        for path, tensor in found:
            if id(tensor) not in seen or not remove_duplicate:
                seen.add(id(tensor))
                yield path, tensor

    def buffers(self, recurse: bool = True) -> Iterator[Tensor]:
        """Each buffer."""
        return (tensor for _, tensor in self.named_buffers(recurse=recurse))

    def get_buffer(self, target: str) -> Tensor:
        """The buffer at a path."""
        if (found := dict(self.named_buffers(remove_duplicate=False)).get(target)) is None:
            raise AttributeError(f"{type(self).__name__} has no buffer {target!r}")
        return found

    def state_dict(self, *, destination: dict[str, Tensor] | None = None, prefix: str = "") -> dict[str, Tensor]:
        """The parameters and persistent buffers themselves, under every path that leads to one."""
        state = OrderedDict() if destination is None else destination
        state.update((prefix + name, parameter) for name, parameter in self.parameters_and_names("", False))
        state.update((prefix + name, tensor) for name, tensor, kept in self._own_buffers() if kept)
        for name, cell in self.name_cells().items():
            cell.state_dict(destination=state, prefix=f"{prefix}{name}.")
        return state

    def load_state_dict(self, state_dict: Mapping[str, Any], strict: bool = True) -> IncompatibleKeys:
        """Copy in the values of a `state_dict`. If `strict`, it must have the same keys. An error changes nothing."""
        if not isinstance(state_dict, Mapping):
            raise TypeError(f"state_dict must be a dict, got {type(state_dict).__name__}")
        own = self.state_dict()
        keys = IncompatibleKeys([k for k in own if k not in state_dict], [k for k in state_dict if k not in own])
        given = {key: state_dict[key] for key in own if key in state_dict}
        unfit = [key for key, value in given.items() if not isinstance(value, Tensor) or value.shape != own[key].shape]
        if unfit:
            raise RuntimeError(f"the state_dict does not hold Tensors of the right shapes for {unfit}")
        if strict and any(keys):
            raise RuntimeError(f"the state_dict lacks {keys.missing_keys}, and has the unknown {keys.unexpected_keys}")
        for key, value in given.items():
            replace_content(own[key], value.astype(own[key].dtype))
        return keys
