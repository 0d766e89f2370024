#pragma once

// The parts that STFT and mel options are made of. Plain data.

#include <cstddef>
#include <optional>
#include <vector>

namespace chirpvk {

enum class window {
  hann,
  hamming,
  blackman,
  bartlett,
  povey,  ///< Hann to the power 0.85.
  rectangular,
};

/// What lies beyond a clip `a b c d`, and so where frames fall.
enum class padding {
  zeros,         ///< Frame t is centred on sample t * hop.
  reflect,       ///< Centred too. `c b | a b c d`, folding as often as needed, as in NumPy.
  reflect_once,  ///< The same, but clips of n_fft / 2 samples or fewer are refused, as in PyTorch.
  kaldi,         ///< Kaldi with snip_edges off: `b a | a b c d`, and frame t is centred on t * hop + hop / 2.
  none,          ///< Frame t starts at t * hop, and only whole frames count.
};

enum class last_frame {
  kept,
  dropped,  ///< As in Whisper.
  zeroed,   ///< Output as zeros and left out of statistics, as in NeMo.
};

/// How a clip becomes windowed frames. The defaults are librosa's.
struct frame_options {
  std::size_t n_fft = 2048;
  std::optional<std::size_t> hop{};         ///< By default a quarter of the window.
  std::optional<std::size_t> win_length{};  ///< By default that of `window_values`, or else n_fft.
  chirpvk::window window = chirpvk::window::hann;
  bool periodic = true;                ///< If not, the window is symmetric.
  std::vector<float> window_values{};  ///< If given, they replace `window`.
  bool centered_window = true;         ///< If not, a frame is as long as its window, and zeros follow it in the FFT.
  padding pad = padding::zeros;
  std::size_t min_samples = 0;  ///< Shorter clips get zeros appended first.
  last_frame last = last_frame::kept;
  std::size_t frame_multiple = 1;  ///< Frames of zeros are appended up to a multiple of this.
  float gain = 1;                  ///< int16 samples are divided by 32768 before it.
  float preemphasis = 0;           ///< y[n] = x[n] - preemphasis * x[n - 1], over the clip.
  bool remove_mean = false;        ///< Of the samples under each frame's window.
  float frame_preemphasis = 0;     ///< On the same samples, after their mean is removed; x[-1] is x[0].
};

enum class layout {
  band_major,   ///< (bin or band, frame), as in librosa and PyTorch.
  frame_major,  ///< (frame, bin or band), as in Kaldi.
};

enum class mel_scale {
  slaney,
  htk,
  kaldi,  ///< HTK's scale, with triangles that are straight in mel rather than in Hz.
};

struct bank_options {
  std::size_t mels = 128;
  double fmin = 0;
  double fmax = 0;  ///< Zero or less counts down from Nyquist.
  mel_scale scale = mel_scale::slaney;
  bool equal_area = true;  ///< Slaney's normalisation. If not, each triangle peaks at 1.
  /// Spreads the bins from 0 to sample_rate / 2 rounded down, as torchaudio does. It matters if either number is odd.
  bool bins_reach_nyquist = false;
  std::vector<float> matrix{};  ///< If given, it replaces the triangles: `mels` rows of n_fft / 2 + 1 weights.
};

enum class log_scale { none, ln, log10, decibels };

/// log(max(value + offset, floor)); decibels are 10 log10.
struct log_options {
  log_scale scale = log_scale::none;
  float floor = 1e-10F;
  float offset = 0;
};

enum class normalization {
  none,
  mean,                ///< Subtracts each band's mean.
  mean_and_deviation,  ///< Then divides by its deviation (over frames - 1) plus 1e-5, as NeMo does.
};

/// The steps that need a whole clip, in order. Each clip of a batch is taken on its own.
struct clip_options {
  std::optional<float> range{};   ///< Raises values to the clip's peak less this: top_db, or Whisper's 8.
  bool relative_to_peak = false;  ///< Subtracts the peak: librosa's ref=np.max.
  normalization normalize = normalization::none;
  float add = 0;
  float multiply = 1;

  [[nodiscard]] bool any() const {
    return range || relative_to_peak || normalize != normalization::none || add != 0 || multiply != 1;
  }
};

}  // namespace chirpvk
