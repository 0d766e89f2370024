#pragma once

// An image filter's program made ready for one device.

#include <map>
#include <memory>
#include <mutex>

#include "chirpvk/exec/convolution.hpp"
#include "chirpvk/plan/image/planner.hpp"

namespace chirpvk::detail {

struct filter_modules {
  std::array<spirv, 4> filters;  ///< Between buffers, from an image, to an image, and between images.
  convolution_modules tiles;
};

struct frame_shape {
  u32 width = 0;
  u32 height = 0;
  u64 count = 0;

  friend bool operator==(const frame_shape&, const frame_shape&) = default;
};

/// Frames in a buffer, or one in an image.
struct stored_frames {
  pixel_format format{};
  frame_shape shape{};
  region memory{};  ///< From the first pixel to the last.
  u64 row_pitch = 0;
  u64 frame_pitch = 0;
  VkDescriptorImageInfo image{};

  [[nodiscard]] u64 frame_bytes() const { return memory.bytes - (shape.count - 1) * frame_pitch; }

  [[nodiscard]] u64 frames_within(u64 room) const {
    return frame_pitch > 0 ? (room - frame_bytes()) / frame_pitch + 1 : shape.count;
  }

  [[nodiscard]] batch frames(u64 first, u64 count) const {
    return {memory.part(first * frame_pitch, (count - 1) * frame_pitch + frame_bytes()), format.address_bytes(),
            static_cast<u32>(frame_pitch / format.address_bytes())};
  }
};

class filter_engine {
 public:
  /// The passes for one pair of formats.
  struct step {
    std::shared_ptr<const pipeline> compiled;
    u32 tile_width;
    u32 tile_height;
  };

  filter_engine(const context& ctx, filter_program planned, const filter_kernel& kernel, const filter_modules& modules)
      : ctx_(ctx),
        program_(std::move(planned)),
        modules_(modules.filters),
        weights_(ctx.device(), std::max(program_.weights.size() * scalar_bytes, uniform_bytes), "weights") {
    upload(ctx, std::as_bytes(std::span(program_.weights)), weights_.whole());
    if (program_.algorithm != filter_algorithm::fft) return;
    tiles_ = std::make_unique<convolver>(ctx, program_.tiles, modules.tiles, float{});
    spectrum_ = std::make_unique<allocation>(ctx.device(), tiles_->prepared_bytes(), "weights");
    const weight_list weights = dense_weights(kernel);
    const allocation given(ctx.device(), weights.size() * scalar_bytes, "weights");
    upload(ctx, std::as_bytes(std::span(weights)), given.whole());
    ctx.run([&](recorder& rec) { tiles_->prepare(rec, given.whole(), spectrum_->whole(), 1); });
  }

  [[nodiscard]] const filter_program& planned() const { return program_; }
  [[nodiscard]] const device& on() const { return *ctx_.device(); }

  /// Compiles them if they are new. They stay as long as the engine.
  const std::vector<step>& steps_between(const pixel_format& source, const pixel_format& sink) const {
    const std::pair key{source, sink};
    std::unique_lock lock(mutex_);
    if (const auto known = steps_.find(key); known != steps_.end()) return known->second;
    lock.unlock();
    if (sink.is_image) on().require_image_writes();
    std::vector<step> steps(program_.passes.size());
    in_parallel(steps.size(), [&](std::size_t i) {
      const filter_pass& p = program_.passes[i];
      const filter_constants c = constants_between(p, source, sink, program_.linear_light);
      std::vector<u32> words = words_of(c);
      words.insert(words.begin(), p.threads);
      const spirv code = modules_.at(flag(source.is_image) + 2 * flag(sink.is_image && c.writes_scratch == 0));
      steps[i] = {ctx_.pipeline(code, {words}), c.tile_width, c.rounds * c.span};
    });
    lock.lock();
    return steps_.try_emplace(key, std::move(steps)).first->second;
  }

  /// Both ends have the same shape, and each of their frames fits a binding.
  void record(recorder& rec, const stored_frames& source, const stored_frames& sink) const {
    const frame_shape& shape = source.shape;
    const std::vector<step>& steps = steps_between(source.format, sink.format);
    const u64 room = on().binding_bytes();
    const u64 slice = even_slice(shape.count, std::min(source.frames_within(room), sink.frames_within(room)));
    for (u64 first = 0; first < shape.count; first += slice) {
      const u64 count = std::min(slice, shape.count - first);
      const call whole{source, sink, steps, {source.frames(first, count), sink.frames(first, count)}};
      if (steps.size() > 1) {
        record_pieces(rec, whole, count);
      } else {
        record_pass(rec, whole, 0, {shape.width, shape.height}, {}, whole.data, count);
      }
    }
  }

 private:
  using area = std::array<u32, 2>;
  static constexpr std::size_t uniform_bytes = std::size_t{uniform_quads} * 4 * scalar_bytes;

  struct call {
    const stored_frames& source;
    const stored_frames& sink;
    const std::vector<step>& steps;
    operands data;
  };

  /// Sends the frames through scratch as the FFT's tiles, or as bands of rows.
  void record_pieces(recorder& rec, const call& whole, u64 frames) const {
    const frame_shape& shape = whole.source.shape;
    const u64 pixel_bytes = u64{program_.passes[0].constants.channels} * scalar_bytes;
    const convolution_problem& tile = program_.tiles.problem;
    const area band{shape.width, static_cast<u32>(slice_of(on(), shape.height, shape.width * pixel_bytes, 2))};
    const area read = tiles_ ? area{tile.signal[0], tile.signal[1]} : band;
    const area piece = tiles_ ? area{tile.output[0], tile.output[1]} : band;
    const u64 pieces = frames * ceil_div(shape.width, piece[0]) * ceil_div(shape.height, piece[1]);
    const u64 piece_bytes = pixel_bytes * read[0] * read[1];
    const u64 slice = slice_of(on(), pieces, piece_bytes, 2);
    const region scratch = rec.scratch(slice * piece_bytes, 2);
    for (u64 first = 0; first < pieces; first += slice) {
      const u64 count = std::min(slice, pieces - first);
      const auto number = static_cast<u32>(first);
      record_pass(rec, whole, 0, piece, read, {whole.data.source, {scratch}, number}, count);
      // A result is smaller than its tile, so it only overwrites tiles that have been read.
      if (tiles_) tiles_->record(rec, scratch, spectrum_->whole(), scratch, count * pixel_bytes / scalar_bytes);
      record_pass(rec, whole, 1, piece, piece, {whole.data.source, whole.data.sink, number, scratch}, count);
    }
  }

  void record_pass(recorder& rec, const call& whole, std::size_t index, const area& piece, const area& plane,
                   const operands& data, u64 pieces) const {
    const step& s = whole.steps[index];
    const bool is_last = index + 1 == whole.steps.size();
    filter_arguments arguments = program_.passes[index].arguments;
    arguments.width = whole.source.shape.width;
    arguments.height = whole.source.shape.height;
    arguments.source_pitch = static_cast<u32>(whole.source.row_pitch / whole.source.format.address_bytes());
    arguments.sink_pitch = static_cast<u32>(whole.sink.row_pitch / whole.sink.format.address_bytes());
    arguments.piece_width = piece[0];
    arguments.piece_height = piece[1];
    arguments.plane_width = plane[0];
    arguments.plane_height = plane[1];
    const area& written = is_last ? piece : plane;
    dispatch made = make_dispatch(
        on(), *s.compiled, weights_.whole(), data,
        {ceil_div(written[0], s.tile_width), ceil_div(written[1], s.tile_height), static_cast<u32>(pieces)}, arguments);
    made.bound.uniforms = weights_.whole().part(0, uniform_bytes);
    made.bound.images = {whole.source.image, is_last ? whole.sink.image : VkDescriptorImageInfo{}};
    rec.record({&made, 1});
  }

  context ctx_;
  filter_program program_;
  std::array<spirv, 4> modules_;
  allocation weights_;
  std::unique_ptr<convolver> tiles_;
  std::unique_ptr<allocation> spectrum_;
  mutable std::mutex mutex_;
  mutable std::map<std::pair<pixel_format, pixel_format>, std::vector<step>> steps_;
};

}  // namespace chirpvk::detail
