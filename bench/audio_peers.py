"""PyTorch and torchaudio on the audio cases."""

from collections.abc import Callable
from functools import partial

import torch
import torchaudio
from peers import Peers, Work, compare

Step = Callable[[torch.Tensor], torch.Tensor]
RATE = 16000
CLIP_LENGTH = 30 * RATE


def in_graph(work: Work) -> Work:
    stream = torch.cuda.Stream()
    with torch.cuda.stream(stream):
        work()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        work()
    return lambda: graph.replay()


def torchaudio_log_mel(n_fft: int, hop: int, mels: int, win_length: int | None = None) -> Step:
    mel = torchaudio.transforms.MelSpectrogram(
        RATE, n_fft, win_length, hop, n_mels=mels, norm="slaney", mel_scale="slaney"
    ).cuda()
    return lambda clips: mel(clips).clamp(min=1e-10).log10()


def stft(n_fft: int, hop: int) -> Step:
    window = torch.hann_window(n_fft, device="cuda")
    return lambda clips: torch.stft(clips, n_fft, hop, window=window, return_complex=True)


def compiled_log_mel(n_fft: int, hop: int, mels: int) -> Step:
    """The compiler has no complex numbers, so it gets the steps on either side of cuFFT."""
    window = torch.hann_window(n_fft, device="cuda")
    bank = torchaudio.functional.melscale_fbanks(n_fft // 2 + 1, 0, RATE / 2, mels, RATE, "slaney", "slaney").cuda()

    def frames(clips: torch.Tensor) -> torch.Tensor:
        padded = torch.nn.functional.pad(clips[:, None], (n_fft // 2, n_fft // 2), "reflect")[:, 0]
        return padded.unfold(-1, n_fft, hop) * window

    def levels(parts: torch.Tensor) -> torch.Tensor:
        return ((parts[..., 0] ** 2 + parts[..., 1] ** 2) @ bank).clamp(min=1e-10).log10()

    before, after = torch.compile(frames), torch.compile(levels)
    return lambda clips: after(torch.view_as_real(torch.fft.rfft(before(clips)))).mT


def peers() -> Peers:
    clips = 2 * torch.rand(256, CLIP_LENGTH, device="cuda") - 1
    eager, compiled = torchaudio_log_mel(400, 160, 80), compiled_log_mel(400, 160, 80)
    torch.testing.assert_close(compiled(clips)[-1], eager(clips[-1]), atol=2e-3, rtol=0)
    yield ["log-mel 400/160/80"], "torch.compile", lambda: compiled(clips)
    yield ["log-mel 400/160/80"], "torchaudio", lambda: eager(clips)
    yield ["log-mel 400/160/80, one clip"], "torchaudio in a CUDA graph", in_graph(lambda: eager(clips[0]))

    # torchaudio's own Kaldi function takes one clip at a time, so its batched one stands in with fewer steps.
    steps = {"Kaldi fbank 512/400/160/80": torchaudio_log_mel(512, 160, 80, 400)}
    for n_fft, hop, mels in (2048, 512, 128), (882, 441, 128), (1103, 441, 80):
        steps[f"log-mel {n_fft}/{hop}/{mels}"] = torchaudio_log_mel(n_fft, hop, mels)
    mel_options = {"n_fft": 2048, "hop_length": 512}
    steps["MFCC 2048/512/128/20"] = torchaudio.transforms.MFCC(RATE, 20, melkwargs=mel_options).cuda()
    for case, step in steps.items():
        yield [case], "torchaudio", partial(step, clips)

    for n_fft, hop in (400, 160), (2048, 512):
        case = f"STFT {n_fft}/{hop}"
        yield [case, case + ", band-major"], "torch.stft", partial(stft(n_fft, hop), clips)
    spectra, window = stft(400, 160)(clips), torch.hann_window(400, device="cuda")
    cases = ["inverse STFT 400/160", "inverse STFT 400/160, band-major"]
    yield cases, "torch.istft", lambda: torch.istft(spectra, 400, 160, window=window)


if __name__ == "__main__":
    compare("audio ", peers())
