#pragma once

// Reorderings of elements of 4, 8 or 16 bytes. A call does as many items as its input holds. The output may be the
// input itself, which takes scratch memory and twice as long; otherwise the two must not overlap.

#include <memory>
#include <vector>

#include "chirpvk/exec/permutation.hpp"
#include "chirpvk/fft/checks.hpp"

namespace chirpvk {

namespace detail {

template <class T>
void permute(recorder& rec, const std::shared_ptr<const permutation>& how, const buffer_view<const T>& in,
             const buffer_view<T>& out) {
  static_assert(sizeof(T) == 4 || sizeof(T) == 8 || sizeof(T) == 16, "elements must have 4, 8 or 16 bytes");
  rec.use_plan(how, how->on());
  const region source = rec.use(in, "input");
  const region sink = rec.use(out, "output");
  require(in.size() % how->item_size() == 0, "the input must be a whole number of items of ", how->item_size(),
          " elements, but has ", in.size());
  require(out.size() == in.size(), "the output must have ", in.size(), " elements, but has ", out.size());
  require(source == sink || !source.overlaps(sink), "the input and the output partly overlap");
  how->record(rec, source, sink);
}

}  // namespace detail

struct fftshift_options {
  std::vector<std::size_t> shape{};
  std::vector<int> axes{};  ///< By default, all.
};

/// forward() is NumPy's fftshift, which moves bin 0 to the middle, and inverse() its ifftshift.
template <class T>
class fftshift_plan {
 public:
  /// Compiles pipelines. Blocks.
  fftshift_plan(const context& ctx, const fftshift_options& options)
      : forward_(make(ctx, options, false)), inverse_(make(ctx, options, true)) {}

  void forward(recorder& rec, const buffer_view<const T>& in, const buffer_view<T>& out) const {
    detail::permute(rec, forward_, in, out);
  }
  void inverse(recorder& rec, const buffer_view<const T>& in, const buffer_view<T>& out) const {
    detail::permute(rec, inverse_, in, out);
  }

 private:
  static std::shared_ptr<const detail::permutation> make(const context& ctx, const fftshift_options& options,
                                                         bool inverse) {
    using namespace detail;
    check_shape(options.shape);
    const std::vector<u32> axes = checked_axes(options.axes, options.shape.size());
    check_item_size(*ctx.device(), std::accumulate(options.shape.begin(), options.shape.end(), u64{1}, capped_product),
                    sizeof(T), "one item");
    std::vector<rotation> rotations;
    u32 step = 1;
    for (std::size_t axis = options.shape.size(); axis-- > 0;) {
      const auto length = static_cast<u32>(options.shape[axis]);
      if (length > 1 && std::find(axes.begin(), axes.end(), axis) != axes.end())
        rotations.push_back({step * length, step * ((length + flag(inverse)) / 2)});
      step *= length;
    }
    return std::make_shared<const permutation>(ctx, sizeof(T), step, 0, rotations);
  }

  std::shared_ptr<const detail::permutation> forward_;
  std::shared_ptr<const detail::permutation> inverse_;
};

/// Moves each element of a row to the index that has its own index's bits in reverse. Twice undoes it.
template <class T>
class bit_reversal_plan {
 public:
  /// `length` is a power of two. Compiles pipelines. Blocks.
  bit_reversal_plan(const context& ctx, std::size_t length) {
    detail::require(std::has_single_bit(length), "a bit reversal needs a length that is a power of two, but got ",
                    length);
    detail::check_item_size(*ctx.device(), length, sizeof(T), "one item");
    how_ = std::make_shared<const detail::permutation>(ctx, sizeof(T), length, std::countr_zero(length),
                                                       std::vector<detail::rotation>());
  }

  void operator()(recorder& rec, const buffer_view<const T>& in, const buffer_view<T>& out) const {
    detail::permute(rec, how_, in, out);
  }

 private:
  std::shared_ptr<const detail::permutation> how_;
};

}  // namespace chirpvk
