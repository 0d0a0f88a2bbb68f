"""What layers compute in. bfloat16 is quicker where the processor has it, and many times slower elsewhere."""

import torch

_NATIVE = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))


def precision(tensor: torch.Tensor) -> torch.dtype:
    """For the device that this is on."""
    return torch.bfloat16 if _NATIVE or tensor.is_cuda else torch.float32


def mixed_precision(cuda: bool = False) -> torch.autocast:
    return torch.autocast("cuda" if cuda else "cpu", torch.bfloat16, enabled=cuda or _NATIVE)
