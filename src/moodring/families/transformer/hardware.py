"""Where a transformer runs, and in what precision."""

import torch


def device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def fast_dtype(where: torch.device) -> torch.dtype:
    """bf16 where the hardware has it. Without the instructions it is a hundred times slower than fp32."""
    if where.type == "cuda":
        has_bf16 = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        has_bf16 = where.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if has_bf16 else torch.float32
