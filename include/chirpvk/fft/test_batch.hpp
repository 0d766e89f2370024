#pragma once

// The noise on which the tuner times and checks its candidates.

// It has the clock too. In newer libraries <chrono> would bring <format> into every file that includes this one.
#include <thread>

#include "chirpvk/exec/array_executable.hpp"
#include "chirpvk/fft/checks.hpp"
#include "chirpvk/fft/half.hpp"

namespace chirpvk::detail {

/// A batch too large for the device's caches. `Real` is the plan's precision.
template <class Real>
class test_batch {
 public:
  test_batch(const context& ctx, const array_problem& problem)
      : ctx_(ctx),
        problem_(problem),
        count_(count_for(ctx, problem)),
        input_(noise_for(problem.input)),
        output_(room_for(problem.output)) {}

  /// On the host's clock, for one run among several.
  [[nodiscard]] double seconds(const array_executable& engine, int runs) const {
    const auto start = std::chrono::steady_clock::now();
    ctx_.run([&](recorder& rec) {
      for (int i = 0; i < runs; ++i) {
        engine.record(rec, parts_of(*input_, problem_.input), parts_of(*output_, problem_.output), count_, false, false,
                      scale_for(norm::ortho, false, problem_));
      }
    });
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / runs;
  }

  /// The start and the end of the output. They are zero beforehand, so that a point which is not written shows.
  [[nodiscard]] std::vector<double> results(const array_executable& engine) const {
    const region all = output_->whole();
    std::vector<std::byte> bytes(std::min<u64>(all.bytes, 1 << 20));
    const std::array ends{all.part(0, bytes.size()), all.part(all.bytes - bytes.size(), bytes.size())};
    for (const region& end : ends) upload(ctx_, bytes, end);
    static_cast<void>(seconds(engine, 1));
    std::vector<double> values;
    for (const region& end : ends) {
      download(ctx_, end, bytes);
      with_type(problem_.output, [&](auto number) {
        for (std::size_t at = 0; at < bytes.size(); at += sizeof(number)) {
          std::memcpy(static_cast<void*>(&number), &bytes[at], sizeof(number));
          values.push_back(static_cast<double>(number));
        }
      });
    }
    return values;
  }

  /// Within twice the error that either may have.
  [[nodiscard]] bool agree(const std::vector<double>& a, const std::vector<double>& b) const {
    const double bound = problem_.real_bytes == 2                 ? 4e-3
                         : problem_.output.format.real_bytes == 2 ? 1e-3
                         : problem_.real_bytes == 4               ? 6e-7
                                                                  : 1.5e-15;
    double excess = 0;
    for (std::size_t i = 0; i < a.size(); ++i) excess += std::pow(a[i] - b[i], 2) - std::pow(2 * bound * b[i], 2);
    return excess <= 0;
  }

 private:
  static u64 count_for(const context& ctx, const array_problem& problem) {
    const u64 room = ctx.is_software() ? 1 << 18 : std::min(scratch_budget, ctx.device()->binding_bytes());
    const u64 count = std::min({items_spanning(problem.input, room), items_spanning(problem.output, room), room});
    return problem.output.is_nested(count) ? count : 1;
  }

  template <class Use>
  static void with_type(const array_side& side, Use use) {
    side.format.real_bytes == 2 ? use(half()) : use(Real());
  }

  [[nodiscard]] u64 part_bytes(const array_side& side) const {
    return round_up<u64>(side.span(count_) * side.format.bytes(), 16);
  }

  [[nodiscard]] array_memory parts_of(const allocation& memory, const array_side& side) const {
    return {memory.whole().part(0, part_bytes(side)),
            side.format.is_split ? memory.whole().part(part_bytes(side), part_bytes(side)) : region{}};
  }

  [[nodiscard]] std::shared_ptr<const allocation> room_for(const array_side& side) const {
    return std::make_shared<const allocation>(ctx_.device(), part_bytes(side) * (side.format.is_split ? 2 : 1),
                                              "tuning");
  }

  [[nodiscard]] std::shared_ptr<const allocation> noise_for(const array_side& side) const {
    auto made = room_for(side);
    const region all = made->whole();
    // A prime number of quads, so that it does not repeat with any transform.
    std::vector<std::byte> bytes(std::min<u64>(all.bytes, u64{16} * 65521));
    with_type(side, [&](auto number) {
      for (u32 at = 0, random = 1; at < bytes.size(); at += sizeof(number)) {
        random = 1664525 * random + 1013904223;
        number = static_cast<float>(random) * 0x1p-31F - 1;
        std::memcpy(&bytes[at], &number, sizeof(number));
      }
    });
    upload(ctx_, bytes, all.part(0, bytes.size()));
    ctx_.run([&](recorder& rec) {
      for (u64 done = bytes.size(); done < all.bytes; done *= 2)
        rec.copy_region(all.part(0, std::min(done, all.bytes - done)),
                        all.part(done, std::min(done, all.bytes - done)));
    });
    return made;
  }

  const context& ctx_;
  const array_problem& problem_;
  u64 count_;
  std::shared_ptr<const allocation> input_;
  std::shared_ptr<const allocation> output_;
};

}  // namespace chirpvk::detail
