"""A stand-in for a graphics card. It computes on the processor, and refuses what CUDA refuses."""

from contextlib import contextmanager

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves, tree_map, tree_map_only

DEVICE = torch.device("cuda", 0)
_MAY_MIX = {"__getitem__", "__setitem__", "copy_", "grad", "backward", "_has_compatible_shallow_copy_type", "__set__"}


class Far(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl
    device, is_cpu = DEVICE, False

    def numpy(self, **_):
        raise TypeError("can't convert cuda:0 device type tensor to numpy")

    def __deepcopy__(self, _):
        copied = self.detach().clone()
        return torch.nn.Parameter(copied, self.requires_grad) if isinstance(self, torch.nn.Parameter) else copied


def _names_it(value):
    return isinstance(value, torch.device | str) and str(value).startswith("cuda")


class _Moving(TorchFunctionMode):
    def __torch_function__(self, function, _types, args=(), kwargs=None):
        name, given = getattr(function, "__name__", ""), tree_leaves((args, kwargs or {}))
        tensors = [value for value in given if isinstance(value, torch.Tensor)]
        places = [value for value in given if isinstance(value, torch.device | str)]
        is_far = any(isinstance(tensor, Far) for tensor in tensors)
        if name in ("_parse_to", "device") or not (is_far or any(map(_names_it, places))):
            return function(*args, **kwargs or {})
        is_mixed = is_far and any(tensor.ndim and not isinstance(tensor, Far) for tensor in tensors)
        if is_mixed and (name not in _MAY_MIX | {"to"} or (name == "__getitem__" and not isinstance(args[0], Far))):
            raise RuntimeError(f"Expected all tensors to be on the same device, in {name}")
        args, kwargs = tree_map(lambda value: "cpu" if _names_it(value) else value, (args, kwargs or {}))
        result = function(*args, **kwargs)
        if name == "cpu" or "cpu" in map(str, places):
            return tree_map_only(Far, lambda tensor: tensor.as_subclass(torch.Tensor), result)
        if name == "grad":
            inputs = tree_leaves(kwargs.get("inputs", args[1:2]))
            return tuple(
                slope.as_subclass(Far) if isinstance(of, Far) else slope
                for slope, of in zip(result, inputs, strict=True)
            )
        return tree_map_only(
            torch.Tensor, lambda tensor: tensor if isinstance(tensor, Far) else tensor.as_subclass(Far), result
        )


@contextmanager
def present():
    torch.__future__.set_overwrite_module_params_on_conversion(True)
    try:
        with _Moving():
            yield
    finally:
        torch.__future__.set_overwrite_module_params_on_conversion(False)
