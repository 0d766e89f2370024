// The planner, with no device.
#include "support/fixture.hpp"

#include <set>

namespace planner_test {

using namespace chirpvk::detail;

const device_limits least{};
const device_limits nvidia{49152, 98304, 1024, (u64{1} << 31) - 16};
constexpr std::array kinds{transform_kind::complex, transform_kind::real_to_half, transform_kind::half_to_real};

void expect_within_limits(const program& planned, const device_limits& limits) {
  SCOPED_TRACE(describe(planned));
  ASSERT_TRUE(planned.feasible());
  EXPECT_LE(u64{planned.work_length} * planned.problem.work_format().bytes(), limits.binding_bytes);
  for (const std::vector<pass>& passes : {planned.passes, planned.setup}) {
    for (const pass& p : passes) {
      table twiddles;
      const std::vector<u32> constants = specialize(planned, p, limits, twiddles).constants;
      EXPECT_EQ(product(p.shape.radices), p.task.length);
      EXPECT_LE(p.shape.threads, limits.threads);
      EXPECT_LE(stages_of(p.task, p.shape).size(), max_stages);
      EXPECT_LE(constants.at(1 + offsetof(kernel_constants, shared_scalars) / 4) * p.task.real_bytes,
                limits.shared_bytes);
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
    if (i % 4 == 0) expect_within_limits(plan_fft({(length + 1) / 2, kinds[dice.between(0, 2)], 8}, limits), limits);
  }
}

TEST(Planner, TheLongestLengthsHavePlans) {
  EXPECT_EQ(max_fft_length({.binding_bytes = (1U << 27) - 256}), 1U << 22);
  EXPECT_EQ(max_fft_length(nvidia), 1U << 26);
  for (const device_limits& limits : {least, nvidia, device_limits{.binding_bytes = nvidia.binding_bytes}}) {
    for (u32 below = 0; below < 3; ++below) {
      for (const transform_kind kind : kinds) {
        for (const u32 real_bytes : {4U, 8U})
          expect_within_limits(plan_fft({max_fft_length(limits, real_bytes) - below, kind, real_bytes}, limits),
                               limits);
      }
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
      const u32 span = lay_out_exchange(from, to, p.shape, slot_bytes(p.task, p.shape), nvidia.shared_bytes);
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
      lay_out_exchange(stages[s - 1], to, p.shape, slot_bytes(p.task, p.shape), nvidia.shared_bytes);
      EXPECT_EQ(exchange_requests(stages[s - 1], to, p.shape, slot_bytes(p.task, p.shape))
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
  EXPECT_LT(std::abs(std::complex<double>(twist_tables(planned)[1000002]) - expected), 1e-9);
  EXPECT_EQ(unit_root(3, 4), std::complex<double>(0, 1));
}

TEST(Planner, DoubleTablesAreGoodToTheLastBit) {
  // The nearest doubles to cos(pi / 6), cos(pi / 4), and the cosine and sine of 72 degrees.
  table_of<double> twiddles;
  append_stage_twiddles(twiddles, {.radix = 2, .first_odd = 1, .second_odd = 1, .twos = 1, .done = 60, .settled = 1},
                        1);
  EXPECT_EQ(twiddles[10], std::complex(0.8660254037844386, -0.5));
  EXPECT_EQ(twiddles[15], std::complex(0.7071067811865476, -0.7071067811865476));
  EXPECT_EQ(twiddles[24], std::complex(0.30901699437494745, -0.9510565162951535));
  // 185^2 / 740 is 46.25 half turns.
  EXPECT_EQ(twist_tables<double>(plan_fft({740, transform_kind::complex, 8}, nvidia))[185], twiddles[15]);
}

std::size_t passes_of(const array_program& planned) {
  std::size_t count = 0;
  for (const array_step& step : planned.steps) count += step.planned.passes.size();
  return count;
}

TEST(Planner, ABlockThatFitsAWorkgroupTakesOnePass) {
  const auto passes = [](const std::vector<u32>& shape, transform_kind kind = transform_kind::complex) {
    return passes_of(plan_array(testing_support::dense_problem(shape, kind), nvidia));
  };
  for (const std::vector<u32>& shape :
       {std::vector<u32>{2, 2}, {64, 64}, {30, 77}, {128, 128}, {16, 16, 16}, {3, 5, 200}}) {
    EXPECT_EQ(passes(shape), 1U) << listed(shape);
  }
  EXPECT_EQ(passes({48, 64}, transform_kind::real_to_half), 1U);
  EXPECT_EQ(passes({64, 64, 64}), 2U);
  EXPECT_EQ(passes({1080, 1920}), 2U);
}

TEST(Planner, TheRowsBeginLongColumns) {
  for (const std::vector<u32>& shape : {std::vector<u32>{4096, 4096}, {256, 256, 256}}) {
    const array_program planned = plan_array(testing_support::dense_problem(shape), nvidia);
    EXPECT_EQ(passes_of(planned), 2U);
    EXPECT_NE(describe(planned).find("the rest of "), std::string::npos) << describe(planned);
  }
  EXPECT_NE(plan_array(testing_support::dense_problem({4, 1 << 20, 1}), nvidia).problem.begun_axis, 1U);
}

TEST(Planner, EveryDenseShapeHasPlansThatTheirOwnRecipesGiveAgain) {
  testing_support::dice dice(3);
  std::map<std::string, chirpvk::detail::recipe> recipes;
  for (int i = 0; i < 150; ++i) {
    device_limits limits = dice.pick({least, nvidia});
    limits.multiprocessors = 132;
    std::vector<u32> shape(dice.between(1, 2));
    for (u32& length : shape) length = dice.pick({1U, 50U, 300U, 500U, 512U, 768U, 1021U, 1024U, 1366U});
    shape.insert(shape.begin(), dice.pick({1U, 3U}));
    // Plans of other shapes meet recipes of the same names.
    if (limits.threads == nvidia.threads) {
      limits.recipe_for = [&](const std::string& name) {
        return recipes.contains(name) ? std::optional(recipes[name]) : std::nullopt;
      };
    }
    const array_problem problem = testing_support::dense_problem(shape, kinds[dice.between(0, 1)]);
    const array_program usual = plan_array(problem, limits);
    ASSERT_FALSE(usual.steps.empty()) << listed(shape);
    for (const array_program& planned : {usual, plan_small_batches(problem, usual, limits).planned}) {
      for (const array_step& step : planned.steps) {
        expect_within_limits(step.planned, limits);
        EXPECT_EQ(step.planned.objection, "") << listed(shape);
        if (limits.recipe_for) recipes[step.planned.name] = choices_of(step.planned);
      }
    }
  }
}

TEST(Planner, PrimeFactorsToFortyThreeNeedNoPadding) {
  for (const u32 length : {37U * 64, 41000U, 43U * 4096}) EXPECT_EQ(plan_fft({length}, nvidia).padded_length, 0U);
  EXPECT_GT(plan_fft({47 * 64}, nvidia).padded_length, 0U);
}

TEST(Planner, ShortRealLinesReachMemoryThroughAnExchange) {
  for (const u32 length : {11U, 23U, 37U})
    EXPECT_GT(plan_fft({length, transform_kind::real_to_half}, nvidia).passes[0].shape.radices.size(), 1U) << length;
}

TEST(Planner, ASmallBatchIsSpreadOverTheMultiprocessors) {
  device_limits limits = nvidia;
  const array_problem problem = testing_support::dense_problem({16384});
  const array_program usual = plan_array(problem, limits);
  EXPECT_EQ(plan_small_batches(problem, usual, limits).most_items, 0U);
  limits.multiprocessors = 132;
  const small_batch_program few = plan_small_batches(problem, usual, limits);
  EXPECT_EQ(passes_of(usual), 1U);
  EXPECT_EQ(passes_of(few.planned), 2U);
  EXPECT_GE(few.most_items, 4U);
  EXPECT_LT(few.most_items, 132U);
}

// Past that depth NVIDIA's compiler leaves the exchanges rolled, and kernels take up to nine times as long.
TEST(Planner, CallsInTheFftModulesNestAtMostSevenDeep) {
  constexpr u32 op_function = 54;
  constexpr u32 op_call = 57;
  for (const spirv code : std::initializer_list<spirv>{
           fft_spirv, fft_double_spirv, fft_narrow_spirv, fft_half_spirv, fft_from_image_spirv, fft_to_image_spirv,
           fft_between_images_spirv, fft_product_spirv, fft_product_double_spirv, convolve_blocks_spirv,
           convolve_blocks_double_spirv, stft_spirv}) {
    std::map<u32, std::set<u32>> callees;
    for (std::size_t at = 5, function = 0; at < code.size(); at += code[at] >> 16) {
      if ((code[at] & 0xffff) == op_function) function = code[at + 2];
      if ((code[at] & 0xffff) == op_call) callees[static_cast<u32>(function)].insert(code[at + 3]);
    }
    std::set<u32> level;
    for (const auto& entry : callees) level.insert(entry.first);
    int depth = 0;
    for (; !level.empty(); ++depth) {
      for (const u32 function : std::exchange(level, {}))
        level.insert(callees[function].begin(), callees[function].end());
    }
    EXPECT_GE(depth, 5);
    EXPECT_LE(depth, 7);
  }
}

TEST(Planner, ACircularConvolutionTakesTheLongestLength) {
  const extents longest{max_fft_length(least), 1, 1};
  const convolution_problem problem{.signal = longest, .kernel = longest, .output = longest, .wraps = true};
  EXPECT_EQ(plan_convolution(problem, chirpvk::convolution_algorithm::automatic, least).placement.room, longest);
}

TEST(Planner, EveryFrameThatFitsAWorkgroupIsFused) {
  for (const std::size_t n_fft : {1U, 2U, 37U, 400U, 401U, 882U, 1103U, 2048U, 4093U, 8192U}) {
    EXPECT_TRUE(plan_audio({.frames = {.n_fft = n_fft}}, nvidia).fused) << n_fft;
  }
  EXPECT_FALSE(plan_audio({.frames = {.n_fft = 65536}}, nvidia).fused);
}

}  // namespace planner_test
