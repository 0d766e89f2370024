#pragma once

// One direction of a plan, whatever its types: the checks of a call, on the device or on the host.

#include <memory>
#include <string>

#include "chirpvk/exec/host_call.hpp"
#include "chirpvk/fft/checks.hpp"
#include "chirpvk/fft/storage.hpp"

namespace chirpvk::detail {

class direction {
 public:
  direction(const context& ctx, array_problem problem, std::shared_ptr<const array_executable> engine, norm scaling,
            bool inverse)
      : ctx_(ctx),
        problem_(std::move(problem)),
        engine_(std::move(engine)),
        conjugates_(inverse && problem_.cosine.type == 0),
        scale_(scale_for(scaling, inverse, problem_)),
        in_place_obstacle_(in_place_obstacle(problem_)),
        joint_(joint_bytes(problem_)),
        never_overlaps_(problem_.output.is_nested(2) && problem_.output.distance >= problem_.output.span()) {}

  [[nodiscard]] const array_problem& problem() const { return problem_; }
  [[nodiscard]] const std::shared_ptr<const array_executable>& engine() const { return engine_; }

  template <class In, class Out>
  void record(recorder& rec, const typename In::source& in, const typename Out::sink& out,
              const second_factor& factor = {}) const {
    rec.use_plan(engine_, *ctx_.device());
    const device_operand source = In::on_device(rec, in, problem_.input, false);
    const device_operand sink = Out::on_device(rec, out, problem_.output, true);
    array_memory from = source.memory;
    from.factor = factor;
    const array_memory& to = sink.memory;
    const bool in_place = is_in_place({from.elements, from.imaginary}, {to.elements, to.imaginary});
    const u64 count = checked_count(source.size, sink.size, in_place);

    engine_->record(rec, from, to, count, in_place, conjugates_, scale_);
  }

  void call(const host_operand<const std::byte>& in, const host_operand<std::byte>& out) const {
    const auto regions_of = [](const auto& operand) {
      const auto of = [](auto part) {
        return region{VK_NULL_HANDLE, reinterpret_cast<std::uintptr_t>(part.data()), part.size()};
      };
      return std::array{of(operand.parts[0]), of(operand.parts[1])};
    };
    const u64 count = checked_count(in.size, out.size, is_in_place(regions_of(in), regions_of(out)));
    const array_side& from = problem_.input;
    const array_side& to = problem_.output;
    const auto job = [&](u64 first, u64 items) {
      std::array<std::vector<std::byte>, 2> with_gaps;
      const auto slice_of = [&](auto parts, const array_side& side) {
        for (auto& part : parts) {
          if (!part.empty())
            part = part.subspan(first * side.distance * side.format.bytes(), side.span(items) * side.format.bytes());
        }
        return parts;
      };
      // The gaps may be another thread's to write, so the elements land elsewhere first.
      const bool has_gaps = to.span(items) != to.elements() * items;
      const std::array results = slice_of(out.parts, to);
      std::array landing = results;
      for (std::size_t part = 0; part < landing.size() && has_gaps; ++part) {
        with_gaps[part].resize(results[part].size());
        landing[part] = with_gaps[part];
      }
      run_parts_on_host(ctx_, slice_of(in.parts, from), landing, [&](recorder& rec, auto& source, auto& sink) {
        engine_->record(rec, {source[0], source[1]}, {sink[0], sink[1]}, items, false, conjugates_, scale_);
      });
      for (std::size_t part = 0; part < landing.size() && has_gaps; ++part) {
        if (!results[part].empty()) copy_elements(to, items, landing[part].data(), results[part].data());
      }
    };
    const u64 span_bytes = std::max(from.span() * from.format.bytes(), to.span() * to.format.bytes());
    if (from.distance >= from.span() && to.distance >= to.span()) {
      return for_each_host_slice(count, std::max(from.distance * from.format.bytes(), to.distance * to.format.bytes()),
                                 job);
    }
    // Interleaved items share their bytes, so they travel together.
    const u64 room = std::max<u64>(most_host_threads * staging_bytes, 2 * span_bytes);
    for_each_slice(count, std::min(items_spanning(from, room), items_spanning(to, room)), false, job);
  }

 private:
  [[nodiscard]] u64 checked_count(u64 in_size, u64 out_size, bool in_place) const {
    const array_side& out = problem_.output;
    const u64 count =
        problem_.image_planes() > 0 ? problem_.image_planes() : items_in(problem_.input, in_size, "input");
    if (in_place) check_in_place(count);
    if (problem_.input.format.image_planes == 0) check_items(problem_.input, in_size, count, "input");
    if (out.format.image_planes > 0) return count;
    check_items(out, out_size, count, "output");
    if (!never_overlaps_ && count > 0 && !out.is_nested(count)) {
      raise(errc::invalid_argument,
            join("the output's elements overlap: each stride must step over the smaller ones, but the shape is ",
                 listed(out.extents), ", the strides are ", listed(out.strides), ", and ", count, " items are ",
                 out.distance, " apart"));
    }
    return count;
  }

  /// Refuses any overlap but that of a call in place.
  [[nodiscard]] bool is_in_place(const std::array<region, 2>& in, const std::array<region, 2>& out) const {
    require(!out[0].overlaps(out[1]), "the output's real and imaginary parts overlap");
    const auto starts_alike = [&](std::size_t part) {
      return in[part].buffer == out[part].buffer && in[part].offset == out[part].offset;
    };
    if (!in[0].overlaps(out[0]) && !in[0].overlaps(out[1]) && !in[1].overlaps(out[0]) && !in[1].overlaps(out[1]))
      return false;
    require(starts_alike(0) && (starts_alike(1) || !in_place_obstacle_.empty()),
            "the input and the output partly overlap");
    require(in_place_obstacle_.empty(), not_in_place, in_place_obstacle_);
    return true;
  }

  void check_in_place(u64 count) const {
    const u64 distance = problem_.input.distance * problem_.input.format.bytes();
    require(count == 1 || distance == joint_.distance, not_in_place, "items are ", distance, " bytes apart in one and ",
            joint_.distance, " in the other");
    require((never_overlaps_ && problem_.input == problem_.output) || joint_.is_nested(count), not_in_place,
            "one line's output would fall on another's input");
  }

  static constexpr const char* not_in_place = "the input and the output overlap, but cannot be transformed in place: ";

  context ctx_;
  array_problem problem_;
  std::shared_ptr<const array_executable> engine_;
  bool conjugates_;
  long double scale_;
  std::string in_place_obstacle_;
  array_side joint_;
  bool never_overlaps_;  ///< The output's elements, in a batch of any size.
};

}  // namespace chirpvk::detail
