#pragma once

// The passes of a transform whose length is the product of given factors, one factor a pass.

#include <functional>
#include <numeric>
#include <vector>

#include "chirpvk/plan/program.hpp"

namespace chirpvk::detail {

inline u32 product(const std::vector<u32>& factors) {
  return std::accumulate(factors.begin(), factors.end(), 1U, std::multiplies<>());
}

/// Transforms down the columns of `rows` blocks of `length` x `columns` points, in place.
inline pass column_pass(u32 rows, u32 length, u32 columns) {
  const walk down{.column = 1, .row = length * columns, .point = columns};
  return {.task = {.length = length, .columns = columns, .in = {.columns = true}, .out = {.columns = true}},
          .from = place::work,
          .to = place::work,
          .rows = rows,
          .source = down,
          .sink = down};
}

/// A column pass that extends the `columns`-point transforms which the earlier passes left in each row.
inline pass continuing_pass(u32 rows, u32 length, u32 columns) {
  pass p = column_pass(rows, length, columns);
  p.task.shifted = true;
  p.shift = {.column = 1, .point = columns};
  return p;
}

/// One to three passes. The first also reverses the digits of the index, so the others can work in place.
inline std::vector<pass> complex_passes(const std::vector<u32>& factors) {
  const u32 length = product(factors);
  if (factors.size() == 1) return {{.task = {.length = length}}};
  const u32 first = factors.front();
  const u32 last = factors.back();
  std::vector<pass> passes{{.task = {.length = first, .columns = last, .in = {.columns = true}},
                            .to = place::work,
                            .rows = length / first / last,
                            .source = {.column = 1, .row = last, .point = length / first},
                            .sink = {.column = length / last, .row = first}}};
  if (factors.size() == 3) passes.push_back(continuing_pass(last, factors[1], first));
  passes.push_back(continuing_pass(1, last, length / last));
  passes.back().to = place::output;
  return passes;
}

/// Turns complex passes into those of a real signal: the first keeps half its outputs, so the rest have half the
/// columns. Returns the points that an item takes between them.
inline u32 keep_half_the_outputs(std::vector<pass>& passes, u32 length) {
  pass& first = passes.front();
  pass& last = passes.back();
  first.task.in.reals = first.task.out.half_spectrum = last.task.out.half_spectrum = true;
  if (passes.size() == 1) return 0;
  const u32 radix = first.task.length;
  const u32 pitch = round_up(radix / 2 + 1, 16U);
  const u32 plane = pitch * first.rows;
  first.sink = {.column = plane, .row = pitch};
  passes[1].source = passes[1].sink = {.column = 1, .row = plane, .point = pitch};
  passes[1].task.columns = last.task.columns = radix / 2 + 1;
  last.rows = first.rows;
  last.source = {.column = 1, .row = pitch, .point = plane};
  last.sink = last.shift = {.column = 1, .row = radix, .point = length / last.task.length};
  last.fold_radix = radix;
  return plane * last.task.length;
}

/// The same for the inverse: the last pass is given half its inputs, so the others have half as much to do.
inline u32 give_half_the_inputs(std::vector<pass>& passes, u32 length) {
  pass& first = passes.front();
  pass& last = passes.back();
  first.task.in.half_spectrum = last.task.out.reals = true;
  if (passes.size() == 1) return 0;
  first.fold_radix = last.task.length;
  first.task.columns = last.task.in.points = last.task.length / 2 + 1;
  if (passes.size() == 3) passes[1].rows = last.task.in.points;
  last.input_length = last.task.in.points * (length / last.task.length);
  return last.input_length;
}

inline program stockham_program(const transform& problem, const std::vector<u32>& factors) {
  program made{.problem = problem, .work_length = problem.length, .passes = complex_passes(factors)};
  if (problem.kind == transform_kind::real_to_half)
    made.work_length = keep_half_the_outputs(made.passes, problem.length);
  if (problem.kind == transform_kind::half_to_real)
    made.work_length = give_half_the_inputs(made.passes, problem.length);
  return made;
}

/// One to three passes, all in place, that leave the spectrum with its digits reversed. The last runs along rows.
inline std::vector<pass> scrambling_passes(const std::vector<u32>& factors) {
  const u32 length = product(factors);
  if (factors.size() == 1) return {{.task = {.length = length}}};
  const u32 first = factors.front();
  const u32 last = factors.back();
  std::vector<pass> passes{column_pass(1, first, length / first)};
  const walk along{.column = last, .row = length / first};
  pass inner{.task = {.length = last, .columns = first, .shifted = true},
             .from = place::work,
             .to = place::work,
             .source = along,
             .sink = along,
             .shift = {.column = 1, .point = length / last}};
  if (factors.size() == 3) {
    passes.push_back(continuing_pass(first, factors[1], last));
    passes.back().shift = {.row = 1, .point = first};
    inner.task.columns = factors[1];
    inner.rows = first;
    inner.shift = {.column = first, .row = 1, .point = length / last};
  }
  passes.push_back(inner);
  return passes;
}

/// Bluestein's transform as a circular convolution whose length is the factors' product: one, three or five passes.
/// A convolution does not care in which order the spectrum lies, so the innermost pass turns round at once.
inline program bluestein_program(const transform& problem, const std::vector<u32>& factors) {
  const u32 padded = product(factors);
  program made{.problem = problem, .padded_length = padded, .work_length = padded};
  std::vector<pass>& passes = made.passes = made.setup = scrambling_passes(factors);
  for (pass& p : made.setup) p.from = p.to = place::spectrum;
  passes.back().task.convolves = true;
  for (std::size_t i = factors.size() - 1; i-- > 0;) {
    passes.push_back(continuing_pass(passes[i].rows, factors[i], passes[i].task.columns));
  }
  const u32 columns = padded / factors.front();
  pass& first = passes.front();
  first.from = place::input;
  first.input_length = problem.inputs();
  first.task.in = {.columns = columns > 1,
                   .reals = problem.kind == transform_kind::real_to_half,
                   .half_spectrum = problem.kind == transform_kind::half_to_real,
                   .chirps = true,
                   .points = ceil_div(problem.inputs(), columns)};
  pass& last = passes.back();
  last.to = place::output;
  last.output_length = problem.outputs();
  last.task.out = {.columns = columns > 1,
                   .reals = problem.kind == transform_kind::half_to_real,
                   .chirps = true,
                   .points = ceil_div(problem.outputs(), columns)};
  return made;
}

}  // namespace chirpvk::detail
