// The planner, with no device.
#include "support/fixture.hpp"

#include <set>

namespace {

using namespace chirpvk::detail;

constexpr device_limits least{};
constexpr device_limits nvidia{49152, 98304, 1024, (u64{1} << 31) - 16};
constexpr std::array kinds{transform_kind::complex, transform_kind::real_to_half, transform_kind::half_to_real};

void expect_within_limits(const program& planned, const device_limits& limits) {
  SCOPED_TRACE(describe(planned));
  ASSERT_TRUE(planned.feasible());
  EXPECT_LE(u64{planned.work_length} * point_bytes, limits.binding_bytes);
  for (const std::vector<pass>& passes : {planned.passes, planned.setup}) {
    for (const pass& p : passes) {
      table twiddles;
      const std::vector<u32> constants = specialize(planned, p, limits, twiddles).constants;
      EXPECT_EQ(product(p.shape.radices), p.task.length);
      EXPECT_LE(p.shape.threads, limits.threads);
      EXPECT_LE(stages_of(p.task, p.shape).size(), max_stages);
      EXPECT_LE(constants.at(1 + offsetof(kernel_constants, shared_scalars) / 4) * scalar_bytes, limits.shared_bytes);
    }
  }
}

TEST(Planner, RandomLengthsFitTheLimits) {
  testing_support::dice dice(1);
  for (int i = 0; i < 600; ++i) {
    const device_limits limits =
        dice.pick({least, nvidia, device_limits{.binding_bytes = u64{1} << 31}, device_limits{32768, 32768, 256}});
    const auto length = static_cast<u32>(dice.length(1, max_fft_length(limits)));
    expect_within_limits(plan_fft({length, kinds[dice.between(0, 2)]}, limits), limits);
  }
}

TEST(Planner, TheLongestLengthsHavePlans) {
  EXPECT_EQ(max_fft_length({.binding_bytes = (1U << 27) - 256}), 1U << 22);
  EXPECT_EQ(max_fft_length(nvidia), 1U << 26);
  for (const device_limits& limits : {least, nvidia, device_limits{.binding_bytes = nvidia.binding_bytes}}) {
    for (u32 below = 0; below < 3; ++below) {
      for (const transform_kind kind : kinds)
        expect_within_limits(plan_fft({max_fft_length(limits) - below, kind}, limits), limits);
    }
  }
}

TEST(Planner, AGpuTakesOnePassToEightThousandPoints) {
  for (u32 length = 1; length <= 8192; ++length) {
    const bool smooth = is_smooth(length, 31);
    if (!smooth && length % 61 != 0) continue;
    const program planned = plan_fft({length}, nvidia);
    ASSERT_EQ(planned.passes.size(), 1U) << length;
    ASSERT_EQ(planned.padded_length == 0, smooth) << length;
  }
}

TEST(Planner, LongBluesteinTakesThreePasses) {
  const program planned = plan_fft({65537}, nvidia);
  EXPECT_EQ(planned.padded_length, 131072U);
  EXPECT_EQ(planned.passes.size(), 3U);
  EXPECT_TRUE(
      describe(planned).starts_with("65537 points in 3 passes, by Bluestein's algorithm padded to 131072\n  chirp, "));
}

TEST(Planner, ExchangesGiveEachPointItsOwnSlot) {
  testing_support::dice dice(2);
  for (int i = 0; i < 100; ++i) {
    const pass p =
        plan_fft({static_cast<u32>(dice.length(2, 100000)), kinds[dice.between(0, 2)]}, nvidia).passes.front();
    std::vector<stage> stages = stages_of(p.task, p.shape);
    for (std::size_t s = 1; s < p.shape.radices.size(); ++s) {
      const stage& from = stages[s - 1];
      stage& to = stages[s];
      const u32 span = lay_out_exchange(from, to, p.shape, nvidia.shared_bytes / slot_bytes(p.shape));
      const u32 count = p.shape.transforms * from.butterflies * from.kept / p.shape.slices;
      std::set<u32> slots;
      for (u32 n = 0; n < count; ++n) {
        const u32 butterfly = n / p.shape.transforms / from.kept;
        slots.insert(n % p.shape.transforms * to.transform_slots + n / p.shape.transforms % from.kept * to.digit_slots +
                     butterfly % from.done * to.phase_slots + butterfly / from.done * to.group_slots);
      }
      ASSERT_EQ(slots.size(), count) << describe(p);
      ASSERT_LT(*slots.rbegin(), span) << describe(p);
    }
  }
}

TEST(Planner, PowersOfTwoExchangeWithoutBankConflicts) {
  for (u32 length = 256; length <= 8192; length *= 2) {
    const pass p = plan_fft({length}, nvidia).passes.front();
    std::vector<stage> stages = stages_of(p.task, p.shape);
    for (std::size_t s = 1; s < stages.size(); ++s) {
      stage& to = stages[s];
      lay_out_exchange(stages[s - 1], to, p.shape, nvidia.shared_bytes / slot_bytes(p.shape));
      EXPECT_EQ(exchange_requests(stages[s - 1], to, p.shape)
                    .turns({to.transform_slots, to.phase_slots, to.digit_slots, to.group_slots}),
                1)
          << describe(p);
    }
  }
}

TEST(Planner, TheChirpKeepsItsPhaseAtLargeIndices) {
  const program planned = plan_fft({1000003}, nvidia);
  // 1000002^2 is 1000004 modulo 2000006.
  const std::complex<double> expected = std::polar(1.0, -std::numbers::pi * 1000004 / 1000003);
  EXPECT_LT(std::abs(std::complex<double>(chirp_tables(planned)[1000002]) - expected), 1e-9);
  EXPECT_EQ(unit_root(3, 4), std::complex<double>(0, 1));
}

TEST(Planner, EveryFrameThatFitsAWorkgroupIsFused) {
  for (const std::size_t n_fft : {1U, 2U, 37U, 400U, 401U, 882U, 1103U, 2048U, 4093U, 8192U}) {
    EXPECT_TRUE(plan_audio({.frames = {.n_fft = n_fft}}, nvidia).fused) << n_fft;
  }
  EXPECT_FALSE(plan_audio({.frames = {.n_fft = 65536}}, nvidia).fused);
}

}  // namespace
