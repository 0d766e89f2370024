#pragma once

// effort::measure. It runs whole plans on noise, with one step's recipe changed at a time, and keeps the fastest.

#include <chrono>

#include "chirpvk/exec/array_executable.hpp"
#include "chirpvk/fft/checks.hpp"
#include "chirpvk/fft/half.hpp"
#include "chirpvk/plan/rivals.hpp"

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
        output_(noise_for(problem.output)) {}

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

  [[nodiscard]] std::unique_ptr<allocation> noise_for(const array_side& side) const {
    auto made =
        std::make_unique<allocation>(ctx_.device(), part_bytes(side) * (side.format.is_split ? 2 : 1), "tuning");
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
  std::unique_ptr<allocation> input_;
  std::unique_ptr<allocation> output_;
};

template <class Real>
class tuner {
 public:
  tuner(const context& ctx, const array_problem& problem, const fft_modules& modules)
      : ctx_(ctx), problem_(problem), modules_(modules), limits_(limits_of(*ctx.device())) {}

  /// Measures the steps that have no recipe yet, and returns the plan that follows all of them.
  std::shared_ptr<const array_executable> run() {
    first_ = best_ = make_engine<Real>(ctx_, problem_, modules_, limits_);
    // Such a direction cannot be called.
    if (!problem_.output.is_nested(1)) return best_;
    for (std::size_t step = 0; step < first_->planned().steps.size(); ++step) {
      const auto line = [&]() -> const program& { return best_->planned().steps[step].planned; };
      if (ctx_.tuning().find(line().name)) continue;
      ctx_.tuning().check_file();
      if (!batch_) expected_ = batch_.emplace(ctx_, problem_).results(*first_);
      const std::size_t most = limits_.is_software ? 3 : 16;
      race(line(), rival_programs(line(), limits_, most / 2 + 1));
      for (std::size_t pass = 0; pass < line().passes.size(); ++pass)
        race(line(), rival_shapes(line(), pass, limits_, most));
      ctx_.tuning().keep(tuning_line(line().name, choices_of(line())));
    }
    return best_;
  }

 private:
  struct entrant {
    recipe choices;
    std::shared_ptr<const array_executable> engine;
    double seconds = INFINITY;
  };

  void race(const program& holder, std::vector<recipe> rivals) {
    const std::string name = holder.name;
    std::erase(rivals, choices_of(holder));
    // Each rival has tables of its own.
    const u64 together = items_within(scratch_budget, best_->table_bytes());
    for (std::size_t first = 0; first < rivals.size(); first += together) {
      std::vector<entrant> field(std::min<u64>(together, rivals.size() - first));
      in_parallel(field.size(), [&](std::size_t i) {
        device_limits limits = limits_;
        limits.recipe_for = [&](const std::string& of) {
          return of == name ? rivals[first + i] : limits_.recipe_for(of);
        };
        const array_program planned = plan_array(problem_, limits);
        if (std::all_of(planned.steps.begin(), planned.steps.end(),
                        [](auto& s) { return s.planned.objection.empty(); }))
          field[i] = {rivals[first + i], make_engine<Real>(ctx_, problem_, modules_, limits)};
      });
      std::erase_if(field, [](const entrant& e) { return !e.engine; });
      judge(name, std::move(field));
    }
  }

  void judge(const std::string& name, std::vector<entrant> field) {
    const std::size_t rivals = field.size();
    field.push_back({{}, first_});
    if (best_ != first_) field.push_back({{}, best_});
    // A GPU clocks down while pipelines compile.
    double one_run = 0;
    for (double spent = 0; spent < (limits_.is_software ? 1e-9 : 0.25); spent += 4 * one_run)
      one_run = batch_->seconds(*best_, 4);
    // The least of several turns, because the clock also dips.
    for (int turn = 0; turn < 3; ++turn) {
      for (entrant& e : field)
        e.seconds =
            std::min(e.seconds, batch_->seconds(*e.engine, static_cast<int>(std::clamp(2e-3 / one_run, 1.0, 100.0))));
    }
    double to_beat = 0.99 * field.back().seconds;
    for (const entrant& rival : std::span(field).first(rivals)) {
      const bool is_right = batch_->agree(batch_->results(*rival.engine), expected_);
      ctx_.tuning().report({tuning_line(name, rival.choices), rival.seconds / field[rivals].seconds, is_right});
      if (!is_right || rival.seconds >= to_beat) continue;
      to_beat = rival.seconds;
      best_ = rival.engine;
    }
  }

  const context& ctx_;
  const array_problem& problem_;
  const fft_modules& modules_;
  device_limits limits_;
  std::optional<test_batch<Real>> batch_;
  std::vector<double> expected_;
  std::shared_ptr<const array_executable> first_;
  std::shared_ptr<const array_executable> best_;
};

}  // namespace chirpvk::detail
