#pragma once

// effort::measure. It runs whole plans on noise, with one step's recipe changed at a time, and keeps the fastest.

#include "chirpvk/fft/test_batch.hpp"
#include "chirpvk/plan/rivals.hpp"

namespace chirpvk::detail {

template <class Real>
class tuner {
 public:
  tuner(const context& ctx, const array_problem& problem, const fft_modules& modules)
      : ctx_(ctx), problem_(problem), modules_(modules), limits_(limits_of(*ctx.device())) {
    // Only large batches are measured.
    limits_.multiprocessors = 0;
  }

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
    return make_engine<Real>(ctx_, problem_, modules_);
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
