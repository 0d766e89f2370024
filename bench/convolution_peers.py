"""cuDNN, CuPy and cuFFT on the convolution cases."""

from functools import partial

import cupy
import torch
from cupyx.scipy import signal
from peers import Peers, Work, compare


def through_cufft(signals: torch.Tensor, kernel: torch.Tensor) -> Work:
    """cuFFT, a product in place with the kernel's ready spectrum, and cuFFT. The valid outputs are a view."""
    axes = tuple(range(1, signals.ndim))
    shape = signals.shape[1:]
    forward, inverse = (
        (torch.fft.fftn, torch.fft.ifftn) if signals.is_complex() else (torch.fft.rfftn, torch.fft.irfftn)
    )
    spectrum = forward(kernel, shape, norm="forward")
    return lambda: inverse(forward(signals, dim=axes).mul_(spectrum), shape, dim=axes, norm="forward")


def peers() -> Peers:
    torch.backends.cudnn.benchmark = True
    for name, shape, sides in (
        ("FIR of {} taps", [480000], (9, 33, 257, 4097)),
        ("700 x 700 by {0} x {0}", [700, 700], (5, 31)),
    ):
        signals = 2 * torch.rand(256, *shape, device="cuda") - 1
        for side in sides:
            kernel = torch.rand([side] * len(shape), device="cuda")
            correlate = torch.nn.functional.conv1d if len(shape) == 1 else torch.nn.functional.conv2d
            ways: dict[str, Work] = {"cuFFT in three steps": through_cufft(signals, kernel)}
            for convolve in signal.oaconvolve, signal.fftconvolve:
                arrays = cupy.asarray(signals), cupy.asarray(kernel[None])
                ways[f"CuPy {convolve.__name__}"] = partial(convolve, *arrays, "valid", tuple(range(1, signals.ndim)))
            if kernel.numel() <= 257:
                ways["cuDNN"] = partial(correlate, signals[:, None], kernel[None, None])
            for peer, work in ways.items():
                yield [name.format(side)], peer, work
    for length in 1024, 4096:
        signals = torch.rand(2**26 // length, length, dtype=torch.complex64, device="cuda")
        yield [f"circular {length}"], "cuFFT in three steps", through_cufft(signals, signals[0])


if __name__ == "__main__":
    compare("convolve: ", peers())
