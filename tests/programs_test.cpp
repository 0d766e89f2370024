// Programs that the planner chooses only for a GPU, at sizes that any driver can run.
#include "support/fixture.hpp"

namespace programs_test {

using namespace testing_support;
using namespace chirpvk::detail;

class Programs : public device_test {
 protected:
  /// Returns the dispatches that it took.
  int expect_right(const array_executable& engine, const std::vector<u32>& shape, std::size_t count,
                   bool in_place) const {
    SCOPED_TRACE(join(engine.describe(), in_place ? ", in place" : ""));
    const std::vector<complex> signal = oracle::noise<complex>(count * product(shape), count);
    guarded<complex> in(ctx, signal);
    guarded<complex> apart(ctx, signal.size());
    guarded<complex>& out = in_place ? in : apart;
    const int before = spy::calls.dispatches;
    run_on_garbage(ctx, signal.size() * sizeof(complex), [&](chirpvk::recorder& rec) {
      engine.record(rec, {rec.use(in.view(), "input")}, {rec.use(out.view(), "output")}, count, in_place, in_place, 1);
    });
    const std::vector<oracle::complex> expected =
        oracle::fft({signal.begin(), signal.end()}, std::vector<std::size_t>(shape.begin(), shape.end()), in_place);
    EXPECT_LT(oracle::relative_error(out.download(), expected), 6e-7);
    return spy::calls.dispatches - before;
  }

  device_limits limits = limits_of(*ctx.device());
};

TEST_F(Programs, TheFirstStepBeginsAnAxis) {
  for (const auto& [shape, axis, radix] : {std::tuple{std::vector<u32>{12, 10}, 0U, 3U},
                                           {{2 * 53, 8}, 0U, 2U},
                                           {{5, 8, 6}, 1U, 4U},
                                           {{20, 1, 3, 4}, 0U, 5U}}) {
    const array_program planned = array_planner(split_axis(dense_problem(shape), axis, radix), limits).plan();
    const array_executable engine(ctx, planned, {}, {}, 0.0F);
    for (const bool in_place : {false, true}) expect_right(engine, shape, 3, in_place);
  }
}

TEST_F(Programs, TheBatchPicksTheProgram) {
  limits.recipe_for = [](const std::string& name) {
    return name.ends_with("few")
               ? chirpvk::detail::parse_recipe(
                     "radices 4 2, tile 8, threads 32, rounds 1; radices 8, tile 32, threads 32, rounds 1")
               : std::nullopt;
  };
  array_problem problem = dense_problem({64});
  const array_program usual = plan_array(problem, limits);
  problem.few_items = 1024;
  const array_executable engine(ctx, usual, {plan_array(problem, limits), 5}, {}, 0.0F);
  EXPECT_NE(engine.describe().find("\nin a batch of up to 5: 64 points in 2 passes"), std::string::npos);
  const std::string line = engine.recipes().substr(engine.recipes().find('\n') + 1);
  EXPECT_EQ(parse_transform_name(line.substr(0, line.find(':'))), "c2c f32 64, few");
  for (const bool in_place : {false, true}) {
    EXPECT_EQ(expect_right(engine, {64}, 5, in_place), 2);
    EXPECT_EQ(expect_right(engine, {64}, 6, in_place), 1);
  }
}

TEST_F(Programs, LargePrimeRadices) {
  limits.is_software = false;
  limits.recipe_for = [](const std::string&) { return parse_recipe("radices 2 37, tile 1, threads 32, rounds 2"); };
  expect_right({ctx, plan_array(dense_problem({74}), limits), {}, {}, 0.0F}, {74}, 3, false);
}

}  // namespace programs_test
