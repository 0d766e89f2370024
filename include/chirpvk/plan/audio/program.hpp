#pragma once

// Plans an audio front end: its transform, its tables and the constants of its kernels.

#include <array>
#include <cstring>
#include <span>
#include <vector>

#include "chirpvk/plan/arguments.hpp"
#include "chirpvk/plan/audio/bank.hpp"
#include "chirpvk/plan/audio/windows.hpp"
#include "chirpvk/plan/planner.hpp"
#include "chirpvk/plan/tables.hpp"

namespace chirpvk::detail {

#define CHIRPVK_CONSTANT(id, name) u32 name = 0;
#define CHIRPVK_REAL_CONSTANT(id, name) float name = 0;
struct audio_constants {
#include "chirpvk/plan/shared/audio_constants.inc"
};
#undef CHIRPVK_CONSTANT
#undef CHIRPVK_REAL_CONSTANT

/// What STFT and mel options both come down to.
struct audio_problem {
  frame_options frames{};
  chirpvk::layout layout = layout::band_major;
  float exponent = 0;  ///< 0 keeps the complex bins.
  std::vector<band> bank{};
  log_options log{};
  clip_options clip{};
  u32 cepstra = 0;
  float lifter = 0;
};

struct audio_program {
  framing frames;
  program transform{};
  bool fused = false;  ///< The transform's one pass also frames, and writes the levels.
  audio_constants constants{};
  table tables{};
};

/// Appends the values, padded to whole 16 bytes, and returns their position in units of `unit` bytes.
template <class T>
u32 append_values(table& tables, const std::vector<T>& values, u32 unit = sizeof(T)) {
  const std::size_t start = round_up<std::size_t>(tables.size(), 2);
  tables.resize(start + round_up<std::size_t>(values.size() * sizeof(T), 16) / point_bytes);
  if (!values.empty()) std::memcpy(static_cast<void*>(&tables[start]), values.data(), values.size() * sizeof(T));
  return static_cast<u32>(start * point_bytes / unit);
}

/// Each band is padded with zero weights to whole turns of the kernel's loop, which wide bands unroll further.
inline void append_bank(audio_program& made, const std::vector<band>& bank) {
  std::size_t total = 0;
  std::size_t widest = 0;
  for (const band& b : bank) {
    total += b.weights.size();
    widest = std::max(widest, b.weights.size());
  }
  const std::size_t step = std::clamp<std::size_t>(std::max(total / bank.size() / 8, widest / 4096), 1, 8);
  const u32 bins = made.frames.bins();
  std::vector<std::array<u32, 4>> headers;
  for (const band& b : bank) {
    const auto width = static_cast<u32>(round_up(b.weights.size(), 2 * step));
    const u32 first_bin = std::min(b.first_bin, bins - std::min(bins, width));
    if (width > bins) made.constants.bank_overruns = 1;
    std::vector<float> weights(width);
    std::copy(b.weights.begin(), b.weights.end(), weights.begin() + (b.first_bin - first_bin));
    const u32 first_pair = append_values(made.tables, weights, point_bytes);
    headers.push_back({first_bin, first_pair, first_pair + width / 2, 0});
  }
  made.constants.band_table = append_values(made.tables, headers);
  made.constants.bank_step = static_cast<u32>(step);
}

/// The orthonormal DCT-II with the lifter folded in: a row of coefficients, padded with zeros, for each band.
inline void append_cosines(audio_program& made, const audio_problem& problem) {
  const u32 bands = made.constants.bands;
  const u32 quads = ceil_div(problem.cepstra, 4U);
  made.constants.cepstrum_quads = ceil_div(quads, ceil_div(quads, 8U));
  const std::size_t pitch = round_up(problem.cepstra, 4 * made.constants.cepstrum_quads);
  std::vector<float> cosines(bands * pitch);
  for (u64 k = 0; k < problem.cepstra; ++k) {
    const double q = problem.lifter;
    const double lift = q > 0 ? 1 + q / 2 * std::sin(std::numbers::pi * static_cast<double>(k + 1) / q) : 1;
    const double scale = lift * std::sqrt((k == 0 ? 1.0 : 2.0) / bands);
    for (u64 m = 0; m < bands; ++m) {
      cosines[m * pitch + k] = static_cast<float>(scale * unit_root(k * (2 * m + 1), u64{4} * bands).real());
    }
  }
  made.constants.cosine_table = append_values(made.tables, cosines, 4 * scalar_bytes);
}

inline float log2_factor(log_scale scale) {
  constexpr std::array factors{0.0, std::numbers::ln2, std::numbers::ln2 / std::numbers::ln10,
                               10 * std::numbers::ln2 / std::numbers::ln10};
  return static_cast<float>(factors.at(static_cast<std::size_t>(scale)));
}

/// Everything but the choice of transform.
inline audio_program audio_program_around(program transform, const audio_problem& problem) {
  const framing frames(problem.frames, problem.exponent == 0);
  const padding pad = frames.pad;
  audio_program made{
      .frames = frames,
      .transform = std::move(transform),
      .constants = {
          .n_fft = frames.n_fft,
          .frame_span = frames.span,
          .hop = frames.hop,
          .reflection = pad == padding::kaldi ? 2 : flag(pad == padding::reflect || pad == padding::reflect_once),
          .signal_preemphasis = problem.frames.preemphasis,
          .frame_preemphasis = problem.frames.frame_preemphasis,
          .removes_mean = flag(problem.frames.remove_mean),
          .frame_major = flag(problem.layout == layout::frame_major),
          .exponent = problem.exponent,
          .bands = problem.bank.empty() ? frames.bins() : static_cast<u32>(problem.bank.size()),
          .bank_frames = 1,
          .log_factor = log2_factor(problem.log.scale),
          .log_floor = problem.log.floor,
          .log_offset = problem.log.offset,
          .has_clip_step = flag(problem.clip.any()),
          .clip_range = problem.clip.range.value_or(-1),
          .relative_to_peak = flag(problem.clip.relative_to_peak),
          .normalization = static_cast<u32>(problem.clip.normalize),
          .clip_add = problem.clip.add,
          .clip_multiply = problem.clip.multiply,
          .cepstra = problem.cepstra,
          .cepstrum_quads = 1,
          .levels_frame_major = flag(problem.layout == layout::frame_major)}};
  made.tables = twist_tables(made.transform);
  made.constants.window_table = append_values(made.tables, window_table(problem.frames, frames));
  if (!problem.bank.empty()) append_bank(made, problem.bank);
  if (problem.cepstra > 0) append_cosines(made, problem);
  return made;
}

/// Gives a one-pass real transform the ends of the fused kernel; shaders/io/audio_*.glsl lay out their shared memory.
inline void fuse_audio_ends(pass& p, const audio_problem& problem, const device_limits& limits) {
  const framing frames(problem.frames, problem.exponent == 0);
  const u32 pitch = std::min(frames.hop, frames.span);
  p.task.in.shared_each = pitch + (problem.frames.remove_mean ? mean_lanes + 1 : 0);
  p.task.in.shared_fixed = frames.span - pitch;
  p.task.reserved_scalars = frames.span <= limits.shared_bytes / scalar_bytes / 4 ? round_up(frames.span, 4U) : 1;
  if (frames.span < frames.n_fft) p.task.in.points = p.input_length = frames.span;
  if (!problem.bank.empty()) p.task.out.shared_each = frames.bins() | 1U;
  p.task.out.columns = problem.bank.empty() && problem.layout == layout::band_major && !p.task.convolves;
}

/// The constants that follow from the fused kernel's shape.
inline void fit_audio_ends(audio_constants& constants, const pass& p) {
  const kernel_shape& shape = p.shape;
  const u32 pitch = std::min(constants.hop, constants.frame_span);
  constants.staging_rounds = ceil_div((shape.transforms - 1) * pitch + constants.frame_span, shape.threads);
  constants.shared_window = p.task.reserved_scalars;
  // Up to four frames share the loads of a band's weights, as long as that leaves the workgroup busy.
  const u32 lanes = std::max(ceil_div(shape.transforms, 4U), ceil_div(shape.threads, constants.bands));
  constants.bank_frames = ceil_div(shape.transforms, lanes);
}

inline audio_program plan_audio(const audio_problem& problem, const device_limits& limits) {
  const transform real{static_cast<u32>(problem.frames.n_fft), transform_kind::real_to_half};
  program fused = estimate_fft(real, limits, [&](pass& p) { fuse_audio_ends(p, problem, limits); });
  if (!fused.feasible()) return audio_program_around(plan_fft(real, limits), problem);
  audio_program made = audio_program_around(std::move(fused), problem);
  made.fused = true;
  fit_audio_ends(made.constants, made.transform.passes.front());
  return made;
}

/// The same arithmetic, but frames come out one after another. Only whole-clip steps give the problem's own layout.
inline audio_program plan_audio_stream(const audio_problem& problem, const device_limits& limits) {
  audio_program made = plan_audio(problem, limits);
  made.constants.levels_frame_major = 1;
  if (!problem.clip.any()) made.constants.frame_major = 1;
  return made;
}

/// The constants for the kernels that come before the whole-clip steps and the cosine transform.
inline audio_constants for_levels(audio_constants constants) {
  constants.frame_major = constants.levels_frame_major;
  return constants;
}

inline audio_program plan_inverse_stft(const audio_problem& problem, const device_limits& limits) {
  const transform real{static_cast<u32>(problem.frames.n_fft), transform_kind::half_to_real};
  return audio_program_around(plan_fft(real, limits), problem);
}

}  // namespace chirpvk::detail
