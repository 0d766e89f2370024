#pragma once

#include <string>

#include "chirpvk/plan/array.hpp"
#include "chirpvk/text.hpp"

namespace chirpvk::detail {

inline std::string describe(const pass& p) {
  std::string text;
  text += join(p.task.in.chirps ? "chirp, " : "", p.task.length, "-point ", p.task.convolves ? "convolution" : "FFT");
  if (p.task.columns > 0 || p.task.in.columns) text += p.task.in.columns ? " down columns" : " along rows";
  if (p.task.real_bytes != scalar_bytes) text += p.task.real_bytes > scalar_bytes ? " in double" : " in half";
  if (p.task.in.columns != p.task.out.columns) text += ", transposed";
  if (p.task.out.chirps) text += ", chirp";
  text += "; radices";
  for (const u32 radix : p.shape.radices) text += join(" ", radix);
  text += join("; ", p.shape.transforms, " to a workgroup of ", p.shape.threads);
  if (const u32 rounds = p.shape.parts * p.shape.slices; rounds > 1) text += join("; exchange in ", rounds, " rounds");
  return text;
}

/// A heading, then a line for each pass.
inline std::string describe(const program& whole) {
  const cosine_transform& cosine = whole.problem.cosine;
  std::string text;
  if (cosine.type > 0) text += join(cosine.is_sine ? "DST " : "DCT ", cosine.type, " of ", cosine.samples, " through ");
  text += join(whole.problem.length, whole.problem.kind == transform_kind::complex ? "" : " real", " points in ",
               whole.passes.size(), whole.passes.size() == 1 ? " pass" : " passes");
  if (whole.padded_length > 0) text += join(", by Bluestein's algorithm padded to ", whole.padded_length);
  for (const pass& p : whole.passes) text += join("\n  ", describe(p));
  return text;
}

/// The same for each step, with its axes if there are several.
inline std::string describe(const array_program& whole) {
  std::string text;
  for (const array_step& step : whole.steps) {
    if (!text.empty()) text += "\n";
    // The planner adds an axis of its own.
    for (std::size_t i = 0; i < step.axes.size() && whole.problem.shape.size() > 2; ++i) {
      if (i == 0) text += step.axes.size() > 1 ? "axes " : "axis ";
      const array_problem& problem = whole.problem;
      const bool is_rest = problem.begun_axis && step.axes[i] == problem.axes.back();
      text += is_rest ? "the rest of " : step.axes[i] == problem.begun_axis ? "the start of " : "";
      text += join(is_rest ? *problem.begun_axis : step.axes[i], i + 1 < step.axes.size() ? ", " : ": ");
    }
    text += describe(step.planned);
  }
  return text;
}

}  // namespace chirpvk::detail
