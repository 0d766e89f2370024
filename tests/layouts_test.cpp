// Seeded draws of kind, shape, axes, strides, placement, precision, direction and scaling together.
#include "support/trial.hpp"

namespace layouts_test {

using namespace testing_support;
using sizes = std::vector<std::size_t>;

template <class T>
void shuffle(dice& dice, std::vector<T>& values) {
  for (std::size_t i = values.size(); i > 1; --i) std::swap(values[i - 1], values[dice.between(0, i - 1)]);
}

void draw_shape(dice& dice, trial& t, std::size_t most_points) {
  std::size_t room = dice.length(4, most_points);
  sizes& shape = t.options.shape;
  for (std::size_t left = dice.pick({1U, 1U, 2U, 2U, 2U, 3U, 3U, 4U, 5U}); left > 0; --left) {
    const auto even_share =
        static_cast<std::size_t>(std::pow(static_cast<double>(room), 1.0 / static_cast<double>(left)));
    shape.push_back(dice.one_in(12)
                        ? 1
                        : dice.length(std::max<std::size_t>(even_share / 2, 1), dice.one_in(3) ? room : even_share));
    if (t.kind == plan_kind::cosine && t.type == 1 && shape.back() == 1) shape.back() = 2;
    room = std::max<std::size_t>(room / shape.back(), 1);
  }
  shuffle(dice, shape);
  if (dice.one_in(2)) return;
  const auto rank = static_cast<int>(shape.size());
  for (int axis = 0; axis < rank; ++axis) t.options.axes.push_back(dice.one_in(3) ? axis - rank : axis);
  shuffle(dice, t.options.axes);
  t.options.axes.resize(dice.between(1, shape.size()));
}

/// Some transformed axes are cut short, and some of any are longer.
sizes draw_stored(dice& dice, sizes shape, const std::vector<std::uint32_t>& axes) {
  if (!dice.one_in(3)) return shape;
  for (std::size_t& length : shape) length += dice.one_in(4) ? dice.between(1, 5) : 0;
  for (const std::uint32_t axis : axes) shape[axis] = dice.one_in(2) ? dice.between(1, shape[axis]) : shape[axis];
  return shape;
}

/// The axes and the batch in any order, with gaps. `row` is the axis that must be contiguous, if any.
void draw_strides(dice& dice, chirpvk::array_layout& layout, sizes room, std::size_t count,
                  std::optional<std::size_t> row) {
  room.push_back(count);
  sizes order(room.size());
  std::iota(order.begin(), order.end(), 0);
  std::reverse(order.begin(), order.end() - 1);
  if (dice.one_in(2)) shuffle(dice, order);
  if (row) std::iter_swap(order.begin(), std::ranges::find(order, *row));
  layout.strides.resize(room.size());
  std::size_t stride = row ? 1 : dice.pick({1U, 1U, 1U, 2U, 3U});
  for (const std::size_t axis : order) {
    layout.strides[axis] = stride;
    stride = stride * room[axis] + (dice.one_in(3) ? dice.between(1, 7) : 0);
  }
  layout.distance = layout.strides.back();
  layout.strides.pop_back();
}

trial draw_trial(std::uint64_t seed, std::size_t most_points) {
  using enum storage_pair;
  dice dice(seed);
  trial t{.kind = dice.pick({plan_kind::fft, plan_kind::real, plan_kind::cosine}),
          .storage = dice.pick({floats, floats, floats, doubles, doubles, halves, half_float, float_half, split_floats,
                                split_doubles, float_split_half}),
          .options = {.norm = static_cast<chirpvk::norm>(dice.between(0, 3))},
          .type = static_cast<int>(dice.between(1, 4)),
          .sine = dice.one_in(2),
          .count = dice.pick({1U, 1U, 2U, 3U, 9U}),
          .inverse = dice.one_in(2),
          .placed = dice.pick({placement::apart, placement::apart, placement::in_place, placement::in_place,
                               placement::host, placement::host_in_place}),
          .offset = dice.between(0, 40)};
  draw_shape(dice, t, most_points / t.count);
  chirpvk::fft_options& o = t.options;
  const std::vector<std::uint32_t> axes = chirpvk::detail::checked_axes(o.axes, o.shape.size());
  const bool is_real = t.kind == plan_kind::real;
  sizes bins = o.shape;
  if (is_real) bins[axes.back()] = bins[axes.back()] / 2 + 1;
  o.signal.shape = draw_stored(dice, o.shape, axes);
  o.spectrum.shape = draw_stored(dice, bins, axes);
  o.half_arithmetic = t.storage == halves && t.kind != plan_kind::cosine && dice.one_in(3);

  const bool is_alike = t.storage <= halves || ((t.storage == split_floats || t.storage == split_doubles) && !is_real);
  if (!is_alike && t.placed != placement::host) t.placed = placement::apart;
  if (t.placed == placement::apart || t.placed == placement::host) {
    for (chirpvk::array_layout* layout : {&o.signal, &o.spectrum}) {
      if (dice.one_in(2)) draw_strides(dice, *layout, layout->shape, t.count, {});
    }
    return t;
  }
  draw_strides(dice, o.spectrum, bins, t.count, is_real ? std::optional<std::size_t>(axes.back()) : std::nullopt);
  o.signal.distance = o.spectrum.distance * (is_real ? 2 : 1);
  for (const std::size_t stride : o.spectrum.strides) o.signal.strides.push_back(stride * (is_real ? 2 : 1));
  if (is_real) o.signal.strides[axes.back()] = 1;
  return t;
}

class Layouts : public device_test {};

TEST_F(Layouts, ASeededSample) {
  const std::uint64_t first = spy::has_minimum_limits() ? 100000 : 200000;
  for (std::uint64_t seed = first; seed < first + 40; ++seed) run_trial(ctx, draw_trial(seed, 60000));
}

TEST_F(Layouts, TheKernelsThatAGpuGets) {
  const chirpvk::context as_gpu = open_context(spy::get_proc_addr_as_gpu);
  for (std::uint64_t seed = 300000; seed < 300004; ++seed) run_trial(as_gpu, draw_trial(seed, 5000));
}

// 3,200 draws in blocks of 8. GTEST_TOTAL_SHARDS spreads them over processes.
class LayoutSweep : public device_test, public testing::WithParamInterface<std::size_t> {};

TEST_P(LayoutSweep, MatchesFftw) {
  if (!sweeps()) GTEST_SKIP() << "set CHIRPVK_SWEEP";
  for (std::uint64_t seed = 8 * GetParam(); seed < 8 * GetParam() + 8; ++seed) {
    const trial_result result = run_trial(ctx, draw_trial(seed, seed % 8 == 0 ? 1000000 : 100000));
    std::printf("error %zu %.3g %.2g\n", static_cast<std::size_t>(seed), result.error, result.bound);
  }
}

INSTANTIATE_TEST_SUITE_P(Sweep, LayoutSweep, testing::Range<std::size_t>(0, 400));

}  // namespace layouts_test
