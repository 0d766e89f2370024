#include "rig.hpp"

#include <chrono>

#include "oracle/transforms.hpp"

namespace bench {
namespace {

using chirpvk::detail::blank;
using chirpvk::detail::check;

chirpvk::context open_context(const settings& given) {
  check(volkInitialize(), "loading Vulkan");
  chirpvk::context ctx(
      {.queue_family = given.queue, .get_proc_addr = vkGetInstanceProcAddr, .tuning_file = given.tuning_file});
  volkLoadInstance(ctx.handles().instance);
  return ctx;
}

}  // namespace

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

timed_work on_host(const std::function<void()>& call) {
  return [call](int repeats) {
    const double start = seconds_now();
    for (int i = 0; i < repeats; ++i) call();
    return seconds_now() - start;
  };
}

rig::rig(const settings& given)
    : options(given),
      ctx(open_context(given)),
      noise(oracle::noise<complex>(((given.input_mib > 0 ? given.input_mib
                                     : ctx.is_software() ? 8
                                                         : 512)
                                    << 20) /
                                       sizeof(complex),
                                   1)),
      input(ctx, noise),
      output(ctx, 2 * noise.size()),
      waking_plan_(ctx, {.shape = {64}, .norm = chirpvk::norm::ortho}),
      waking_data_(ctx, ctx.is_software() ? 64 : 1 << 24) {
  auto info = blank<VkQueryPoolCreateInfo>(VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO);
  info.queryType = VK_QUERY_TYPE_TIMESTAMP;
  info.queryCount = 2;
  check(vkCreateQueryPool(ctx.handles().device, &info, nullptr, &timestamps_), "vkCreateQueryPool");
}

rig::~rig() { vkDestroyQueryPool(ctx.handles().device, timestamps_, nullptr); }

timed_work rig::on_device(recording work) const {
  return [this, work = std::move(work)](int repeats) {
    ctx.run([&](chirpvk::recorder& rec) {
      vkCmdResetQueryPool(rec.command_buffer(), timestamps_, 0, 2);
      vkCmdWriteTimestamp(rec.command_buffer(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_, 0);
      for (int i = 0; i < repeats; ++i) work(rec);
      vkCmdWriteTimestamp(rec.command_buffer(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_, 1);
    });
    std::array<std::uint64_t, 2> ticks{};
    check(vkGetQueryPoolResults(ctx.handles().device, timestamps_, 0, 2, sizeof(ticks), ticks.data(), sizeof(ticks[0]),
                                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "vkGetQueryPoolResults");
    return static_cast<double>(ticks[1] - ticks[0]) * ctx.properties().limits.timestampPeriod * 1e-9;
  };
}

double rig::measure(const timed_work& work) {
  const double start = seconds_now();
  const bool has_paused = start - last_measured_ >= 0.1;
  // A card that has been idle for seconds takes longest to wake.
  const double warm_up = start - last_measured_ > 5 ? std::max(options.warm_up_seconds, 1.0) : options.warm_up_seconds;
  const double warm_until = start + warm_up / (has_paused ? 1 : 5);
  // A small batch does not wake the clock, so after a pause the first half of the warm-up is a large one.
  while (has_paused && seconds_now() < (start + warm_until) / 2)
    ctx.run([&](chirpvk::recorder& rec) {
      for (int i = 0; i < 20; ++i) waking_plan_.forward(rec, waking_data_, waking_data_);
    });
  // Groups of about 10 ms.
  int repeats = 1;
  do {
    repeats = static_cast<int>(std::clamp(0.01 * repeats / work(repeats), 1.0, 1000.0));
  } while (seconds_now() < warm_until);
  std::array<double, 5> groups{};
  for (double& seconds : groups) seconds = work(repeats) / repeats;
  std::ranges::sort(groups);
  last_measured_ = seconds_now();
  return groups[2];
}

void rig::spoil(VkBuffer buffer) const {
  ctx.run([&](chirpvk::recorder& rec) { vkCmdFillBuffer(rec.command_buffer(), buffer, 0, VK_WHOLE_SIZE, ~0U); });
}

void rig::fail(benchmark::State& state, const std::string& cause) {
  failed = true;
  state.SkipWithError(cause.c_str());
}

void rig::add(const std::string& name, const std::function<double(benchmark::State&)>& run) {
  const auto once = [this, run](benchmark::State& state) {
    while (state.KeepRunning()) {
      try {
        state.SetIterationTime(run(state));
      } catch (const std::exception& failure) {
        fail(state, failure.what());
      }
    }
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns the benchmark.
  benchmark::RegisterBenchmark(name.c_str(), once)->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
}

}  // namespace bench
