#pragma once

#include <memory>
#include <vector>

#include "chirpvk/exec/batch.hpp"
#include "chirpvk/fft/half.hpp"
#include "chirpvk/spirv/elementwise.hpp"
#include "chirpvk/spirv/elementwise_double.hpp"
#include "chirpvk/vk/context.hpp"

namespace chirpvk {

struct elementwise_options {
  bool conjugate = false;  ///< The input; in a product, the second factor.
  double scale = 1;
};

/// The steps that come between transforms, on complex numbers of `float`, `double` or `half`. An output may be an input
/// of its size and type; otherwise the two must not overlap. Immutable, cheap to copy, and safe to share between
/// threads.
template <class Real>
class elementwise {
  static constexpr bool is_double = std::is_same_v<Real, double>;
  static_assert(is_double || std::is_same_v<Real, float> || std::is_same_v<Real, half>,
                "elementwise supports float, double and half");

 public:
  using complex = complex_of<Real>;
  using real = std::conditional_t<is_double, double, float>;

  /// Compiles a pipeline. Blocks.
  explicit elementwise(const context& ctx) : device_(ctx.device()) {
    if constexpr (is_double) {
      device_->require_float64();
      pipeline_ = ctx.pipeline(detail::elementwise_double_spirv, {.words = {detail::small_kernel_threads}});
    } else {
      pipeline_ = ctx.pipeline(detail::elementwise_spirv,
                               {.words = {detail::small_kernel_threads, detail::flag(std::is_same_v<Real, half>)}});
    }
  }

  /// out = a b scale. `b` is as long as `a`, or repeats a whole number of times, as one spectrum does for a batch.
  void multiply(recorder& rec, const buffer_view<const complex>& a, const buffer_view<const complex>& b,
                const buffer_view<complex>& out, const elementwise_options& options = {}) const {
    detail::require(b.size() > 0 ? a.size() % b.size() == 0 : a.size() == 0,
                    "the second factor must repeat a whole number of times in ", a.size(), " elements, but has ",
                    b.size());
    record(rec, a, b, out, options);
  }

  /// out = in scale, conjugated if the options say so.
  void scale(recorder& rec, const buffer_view<const complex>& in, const buffer_view<complex>& out,
             const elementwise_options& options) const {
    record(rec, in, {}, out, options);
  }

  /// out = |in| scale. The magnitudes of `half` numbers are floats.
  void magnitude(recorder& rec, const buffer_view<const complex>& in, const buffer_view<real>& out,
                 double scale = 1) const {
    record(rec, in, {}, out, {.scale = scale});
  }

 private:
  template <class Out>
  void record(recorder& rec, const buffer_view<const complex>& a, const buffer_view<const complex>& b,
              const buffer_view<Out>& out, const elementwise_options& options) const {
    using namespace detail;
    rec.use_plan(pipeline_, *device_);
    const batch source{rec.use(a, "input"), sizeof(complex)};
    const batch factors{rec.use(b, "second factor"), sizeof(complex)};
    const batch sink{rec.use(out, "output"), sizeof(Out)};
    require(out.size() == a.size(), "the output must have ", a.size(), " elements, but has ", out.size());
    for (const region& input : {source.memory, factors.memory}) {
      require(!input.overlaps(sink.memory) || input == sink.memory, "an input and the output partly overlap");
    }

    // A slice is whole repeats of the second factor, or lies within one.
    const u64 most = max_item_size(*device_, sizeof(complex));
    const u64 period = b.size() > 0 ? b.size() : a.size();
    std::vector<dispatch> dispatches;
    for (u64 first = 0, count = 0; first < a.size(); first += count) {
      count =
          period <= most ? std::min(most / period * period, a.size() - first) : std::min(most, period - first % period);
      const u64 factor_count = std::min<u64>(count, b.size());
      const batch from = source.elements(first, count);
      const binding factor = bind(*device_, factors.elements(first % period, factor_count), {});
      const elementwise_arguments arguments{real_words(options.scale, sizeof(real)), factor.lead,
                                            static_cast<u32>(factor_count), flag(std::is_same_v<Out, real>),
                                            options.conjugate ? -1.0F : 1.0F};
      dispatches.push_back(make_dispatch(*device_, *pipeline_, {},
                                         {from, sink.elements(first, count), static_cast<u32>(count), factor.memory},
                                         grid_for_elements(count), arguments));
    }
    rec.record(dispatches);
  }

  detail::shared_device device_;
  std::shared_ptr<const detail::pipeline> pipeline_;
};

}  // namespace chirpvk
