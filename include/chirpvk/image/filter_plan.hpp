#pragma once

#include <memory>
#include <string>
#include <vector>

#include "chirpvk/convolve/modules.hpp"
#include "chirpvk/exec/image/host_call.hpp"
#include "chirpvk/image/filter_checks.hpp"
#include "chirpvk/image/frame_checks.hpp"
#include "chirpvk/spirv/filter.hpp"
#include "chirpvk/spirv/filter_between_images.hpp"
#include "chirpvk/spirv/filter_from_image.hpp"
#include "chirpvk/spirv/filter_to_image.hpp"

namespace chirpvk {

/// Filters pictures of any size from pixels of type `In` to pixels of type `Out`. Values keep their scale, and 8-bit
/// results are rounded to nearest and saturated. Immutable, cheap to copy, and safe to share between threads.
template <class In, class Out = In>
class filter_plan {
  static constexpr detail::pixel_format in_format = detail::format_of<In>();
  static constexpr detail::pixel_format out_format = detail::format_of<Out>();
  static_assert((in_format.channels == 1) == (out_format.channels == 1), "both ends must be grey, or both in colour");

 public:
  /// Compiles the pipelines for buffers and uploads the weights. Blocks.
  filter_plan(const context& ctx, const image_filter& filter, const filter_options& options = {}) : ctx_(ctx) {
    using namespace detail;
    const filter_problem problem = checked_filter(filter, options, in_format, out_format);
    engine_ = std::make_shared<const filter_engine>(
        ctx, checked_program(*ctx.device(), problem, options.algorithm), problem.kernel,
        filter_modules{{filter_spirv, filter_from_image_spirv, filter_to_image_spirv, filter_between_images_spirv},
                       convolution_modules_in<float>()});
    prepare(VK_FORMAT_UNDEFINED, VK_FORMAT_UNDEFINED);
  }

  /// Compiles the pipelines for images of these formats, which the first call with them would otherwise do.
  /// VK_FORMAT_UNDEFINED stands for a buffer. Blocks.
  void prepare(VkFormat input, VkFormat output) const {
    engine_->steps_between(detail::end_format(in_format, input, false), detail::end_format(out_format, output, true));
  }

  /// Both ends have the same size and count, and share no pixel.
  void operator()(recorder& rec, const device_frames<const In>& in, const device_frames<Out>& out) const {
    record(rec, in, out);
  }
  void operator()(recorder& rec, const image_view& in, const image_view& out) const { record(rec, in, out); }
  void operator()(recorder& rec, const image_view& in, const device_frames<Out>& out) const { record(rec, in, out); }
  void operator()(recorder& rec, const device_frames<const In>& in, const image_view& out) const {
    record(rec, in, out);
  }

  /// On host memory, where both ends may also be the same frames. Blocks.
  void operator()(const host_frames<const In>& in, const host_frames<Out>& out) const {
    const detail::stored_frames source = detail::checked_frames(in);
    const detail::stored_frames sink = detail::checked_frames(out);
    detail::check_same_shape(source.shape, sink.shape);
    if (source.memory.bytes == 0) return;
    detail::check_frame_bytes(engine_->on(), in.width * in.height * sizeof(In), "input");
    detail::check_frame_bytes(engine_->on(), in.width * in.height * sizeof(Out), "output");
    const auto placed = [](detail::stored_frames frames, const std::byte* memory) {
      frames.memory.offset += reinterpret_cast<std::uintptr_t>(memory);
      return frames;
    };
    const bool is_in_place = in.memory.data() + in.byte_offset == out.memory.data() + out.byte_offset &&
                             source.frame_pitch == sink.frame_pitch && source.memory.bytes == sink.memory.bytes;
    detail::require(
        is_in_place || !detail::share_bytes(placed(source, in.memory.data()), placed(sink, out.memory.data())),
        "the input and the output partly overlap");
    detail::filter_on_host(ctx_, *engine_, source, in.memory.data(), sink, out.memory.data());
  }

  /// The result has no gaps between its rows or frames.
  [[nodiscard]] std::vector<Out> operator()(const host_frames<const In>& in) const {
    std::vector<Out> out(detail::checked_frames(in).shape.count * in.width * in.height);
    (*this)(in, {.memory = out, .width = in.width, .height = in.height, .count = in.count});
    return out;
  }

  [[nodiscard]] filter_algorithm algorithm() const { return engine_->planned().algorithm; }

  /// What the planner chose, for people to read.
  [[nodiscard]] std::string describe() const {
    if (algorithm() != filter_algorithm::fft)
      return algorithm() == filter_algorithm::one_pass ? "one pass" : "two passes";
    const detail::extents& tile = engine_->planned().tiles.problem.signal;
    return detail::join("FFT tiles of ", tile[0], " x ", tile[1]);
  }

 private:
  template <class Source, class Sink>
  void record(recorder& rec, const Source& in, const Sink& out) const {
    rec.use_plan(engine_, engine_->on());
    const detail::stored_frames source = use(rec, in, false);
    const detail::stored_frames sink = use(rec, out, true);
    detail::check_same_shape(source.shape, sink.shape);
    if (source.shape.width == 0 || source.shape.height == 0 || source.shape.count == 0) return;
    bool overlaps = detail::share_bytes(source, sink);
    if constexpr (std::is_same_v<Source, Sink>) overlaps |= in.view == out.view;
    detail::require(!overlaps, "the input and the output overlap, and a filter cannot work in place on the device");
    engine_->record(rec, source, sink);
  }

  static detail::stored_frames use(recorder& rec, const image_view& image, bool is_output) {
    return detail::use_image(rec, image, is_output ? out_format : in_format, is_output);
  }

  template <class Pixel>
  static detail::stored_frames use(recorder& rec, const device_frames<Pixel>& frames, bool /*is_output*/) {
    return detail::use_frames(rec, frames);
  }

  context ctx_;
  std::shared_ptr<const detail::filter_engine> engine_;
};

}  // namespace chirpvk
