"""Where networks run, and how many tokens they read at once. Models are shared, so this holds for the process."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import torch

from explainer.core.errors import ExplainerError, first_line, is_out_of_memory

T = TypeVar("T")

# A processor gains nothing from more; a graphics card needs more to be kept busy.
CPU_TOKENS = 1_024
_ACCELERATOR_TOKENS = 16_384
_LEAST_TOKENS = 16

_device = torch.device("cpu")
_tokens: dict[str, int] = {}


def chosen(name: str) -> torch.device:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if name == "auto":
        return torch.device(next(kind for kind, is_there in present.items() if is_there and not _fault_of(kind)))
    kind, colon, number = name.partition(":")
    if kind not in present or (colon and not (kind == "cuda" and number.isascii() and number.isdecimal())):
        raise ExplainerError(f"There is no device “{name}”. --device takes auto, cpu, cuda, cuda:N or mps.")
    if not present[kind] or (number and int(number) >= torch.cuda.device_count()):
        raise ExplainerError(f"PyTorch {torch.__version__} finds no {name} device here. Use --device auto or cpu.")
    if fault := _fault_of(name):
        raise ExplainerError(f"PyTorch {torch.__version__} cannot compute on {name}: {fault} Use --device cpu.")
    return torch.device(kind, int(number)) if number else torch.device(kind)


def _fault_of(name: str) -> str | None:
    """PyTorch counts a card as available even when it has no code for it."""
    try:
        torch.ones(1, device=name).add(1).item()
    except (RuntimeError, AssertionError) as error:
        return None if is_out_of_memory(error) else first_line(error)
    return None


def half_precision() -> torch.dtype:
    """Older cards only imitate bfloat16, slowly."""
    if _device.type != "cuda":
        return torch.bfloat16
    with torch.cuda.device(_device.index or 0):
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16


def helper_precision() -> torch.dtype:
    """For models that suggest and judge. Where a processor only imitates bfloat16, it is several times slower."""
    is_native = _device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16")
    return torch.bfloat16 if is_native else torch.float32


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """The caller's random state is put back, and no card is started but the one in use."""
    cards = [_device.index or 0] if _device.type == "cuda" else []
    with torch.random.fork_rng(devices=cards):
        torch.manual_seed(seed)
        yield


def use(name: str) -> None:
    """For the networks loaded from now on."""
    global _device
    _device = chosen(name)


def current() -> torch.device:
    return _device


def place(net: torch.nn.Module) -> None:
    """A network that the device has no room for stays on the processor, and batches are then sized for that."""
    try:
        net.to(_device)
    except RuntimeError as error:
        if not is_out_of_memory(error):
            raise
        net.to("cpu")
        _tokens[_device.type] = min(batch_tokens(), CPU_TOKENS)
        _release()


def batch_tokens() -> int:
    return _tokens.get(_device.type, CPU_TOKENS if _device.type == "cpu" else _ACCELERATOR_TOKENS)


def halving(work: Callable[[int], T]) -> T:
    """Call `work` with the tokens that a batch may hold, and with half as many from then on if memory runs out."""
    usual = tokens = batch_tokens()
    while True:
        try:
            result = work(tokens)
        except (RuntimeError, MemoryError) as error:
            if not is_out_of_memory(error):
                raise
        else:
            if tokens < usual:
                _tokens[_device.type] = tokens
            return result
        # Outside the handler, whose traceback would keep the failed batch's tensors alive.
        _release()
        tokens //= 2
        if tokens < _LEAST_TOKENS:
            advice = "Close other programs" if _device.type == "cpu" else "Try --device cpu"
            raise ExplainerError(f"Memory ran out on {_device}, even for one text at a time. {advice}.")


def _release() -> None:
    if _device.type == "cuda":
        torch.cuda.empty_cache()
    elif _device.type == "mps":
        torch.mps.empty_cache()
