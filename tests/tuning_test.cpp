// Recipes: measured, pinned and stored.
#include "support/cli.hpp"

namespace tuning_test {

using namespace testing_support;
using namespace chirpvk;

class Tuning : public device_test {
 protected:
  void TearDown() override { fs::remove(handles.tuning_file); }

  static device_handles with_file(device_handles given) {
    given.tuning_file = detail::join(testing::TempDir(), "chirpvk tuning ", std::random_device()());
    return given;
  }
  void save(const std::string& text) const { std::ofstream(handles.tuning_file, std::ios::binary) << text; }
  [[nodiscard]] std::string heading() const {
    return detail::join("[", ctx.device_name(), ", driver ", ctx.properties().driverVersion,
                        ctx.device()->shares_with_graphics ? ", graphics queue]" : ", compute queue]");
  }

  static void expect_right(const fft_plan<float>& plan) {
    const std::vector<complex> in = oracle::noise<complex>(3 * plan.length(), 1);
    std::vector<complex> out(in.size());
    plan.forward(in, out);
    EXPECT_LT(oracle::relative_error(out, oracle::fft({in.begin(), in.end()}, plan.length())), 6e-7) << plan.recipes();
  }

  static void expect_right(const real_fft_plan<float>& plan) {
    const std::vector<float> in = oracle::noise<float>(3 * plan.length(), 1);
    std::vector<complex> out(plan.spectrum_size(3));
    std::vector<float> back(in.size());
    plan.forward(in, out);
    plan.inverse(out, back);
    EXPECT_LT(oracle::relative_error(out, oracle::rfft({in.begin(), in.end()}, plan.length())), 6e-7) << plan.recipes();
    EXPECT_LT(oracle::relative_error(back, in), 8e-7) << plan.recipes();
  }

  device_handles handles = with_file(ctx.handles());
  const std::string line = "c2c f32 12: radices 3 4, tile 8, threads 32, rounds 2";
};

TEST_F(Tuning, MeasuresOnceAndKeepsTheWinner) {
  const std::string others = "# mine\r\nchirpvk tuning 1\r\n[an abacus]\r\n" + line;
  save(others);
  const context first(handles);
  std::vector<measurement> tried;
  first.tuning().watch([&](const measurement& m) { tried.push_back(m); });
  const real_fft_plan<float> plan(first, {.shape = {12}, .effort = effort::measure});
  expect_right(plan);
  EXPECT_GE(tried.size(), 2U);
  for (const measurement& m : tried) EXPECT_TRUE(m.is_right && m.relative_time > 0) << m.line;
  const std::string lines = plan.recipes();
  const std::size_t second_line = lines.find('\n') + 1;
  EXPECT_EQ(contents(handles.tuning_file), others + "\n" + heading() + "\n" + lines.substr(0, second_line) + heading() +
                                               "\n" + lines.substr(second_line));

  const context second(handles);
  second.tuning().watch([](const measurement& m) { ADD_FAILURE() << m.line; });
  EXPECT_EQ(real_fft_plan<float>(second, {.shape = {12}, .effort = effort::measure}).recipes(), plan.recipes());
  EXPECT_NE(fft_plan<float>(second, {.shape = {12}}).recipes(), line + "\n");
}

TEST_F(Tuning, MeasuresAnyLayout) {
  const context own(handles);
  int tried = 0;
  own.tuning().watch([&](const measurement& m) {
    ++tried;
    EXPECT_TRUE(m.is_right) << m.line;
  });
  const fft_plan<split<float>, half> plan(
      own, {.shape = {6, 5}, .axes = {0}, .spectrum = {.distance = 32}, .effort = effort::measure});
  EXPECT_GE(tried, 2);
  EXPECT_EQ(plan.recipes().find("c2c f32 6, from split 5 columns stride 5, to half 5 columns stride 5: "), 0U)
      << plan.recipes();
}

TEST_F(Tuning, AWrongCandidateIsNoticed) {
  const detail::array_problem problem = detail::checked_problem(ctx, {.shape = {2}}, {}, {}, {}, {});
  detail::array_problem other = problem;
  other.output.extents = {1};
  const detail::test_batch<float> batch(ctx, problem);
  const auto results = [&](const detail::array_problem& of) {
    return batch.results(*detail::make_engine<float>(ctx, of, {}));
  };
  const std::vector<double> right = results(problem);
  EXPECT_TRUE(batch.agree(results(problem), right));
  EXPECT_FALSE(batch.agree(results(other), right));
}

/// A file as the first release wrote it. Later ones must follow each line.
TEST_F(Tuning, FormatOneOpensWhole) {
  const std::string padded =
      "r2c f32 37: radices 8 8, tile 4, threads 32, rounds 1\nc2r f32 37: radices 7 8, tile 4, threads 32, rounds 2\n";
  const std::string split =
      "c2c f32 64: radices 4 2, tile 8, threads 32, rounds 1; radices 8, tile 32, threads 32, rounds 1\n";
  const std::string block = "c2c f32 2x3: radices 2 3, tile 8, threads 32, rounds 1\n";
  const std::string cosine = "dct4 f32 8: radices 2 2, tile 16, threads 32, rounds 1\n";
  save(
      "\xef\xbb\xbf"
      "chirpvk tuning 1\n" +
      heading() + "\n" + padded + split + "\n  " + block + cosine);
  const context own(handles);
  const real_fft_plan<float> real(own, {.shape = {37}});
  const fft_plan<float> plain(own, {.shape = {64}});
  EXPECT_EQ(real.recipes() + plain.recipes() + fft_plan<float>(own, {.shape = {2, 3}}).recipes() +
                dct_plan<float>(own, {.shape = {8}, .type = 4}).recipes(),
            padded + split + block + cosine);
  expect_right(real);
  expect_right(plain);
}

TEST_F(Tuning, AnyRecipeThatIsAcceptedIsRight) {
  using namespace detail;
  dice roll(sweeps() ? 2 : 1);
  const context own(handles);
  const device_limits limits = limits_of(*own.device());
  const auto pin_any = [&](u32 length, transform_kind kind) {
    std::vector<program> programs;
    for_each_alternative(estimate_fft({length, kind}, limits), limits, 5, [&](program p) {
      program_shaper(limits).shape(p);
      if (p.feasible() && p.padded_length < 20 * length) programs.push_back(p);
    });
    program& drawn = programs.at(roll.between(0, programs.size() - 1));
    for (pass& p : drawn.passes) {
      std::size_t seen = 0;
      for (const std::vector<u32>& radices : radix_choices(p.task)) {
        for_each_shape(p.task, radices, limits, [&](const kernel_shape& shape, const std::vector<stage>& stages) {
          if (held_points(stages) <= (limits.is_software ? 8 : 32) && roll.one_in(++seen)) p.shape = shape;
        });
      }
    }
    own.tuning().pin(tuning_line(name_of(drawn.problem), choices_of(drawn)));
  };
  for (int draw = 0; draw < (sweeps() ? 40 : 8); ++draw) {
    const auto length = static_cast<u32>(roll.length(1, limits.is_software ? 200 : 20000));
    for (const auto kind : {transform_kind::complex, transform_kind::real_to_half, transform_kind::half_to_real})
      pin_any(length, kind);
    draw % 2 == 0 ? expect_right(fft_plan<float>(own, {.shape = {length}}))
                  : expect_right(real_fft_plan<float>(own, {.shape = {length}}));
  }
}

TEST_F(Tuning, BadLinesAndFilesAreRefused) {
  const context own(handles);
  expect_invalid({"expected a line like"}, [&] { own.tuning().pin("c2c f32 12: radices 3 4"); });
  for (const char* name : {"banana", "c2c fp32 12", "c2c f32", "c2c f32 12, form half"})
    expect_invalid({"expected a line like"}, [&] { own.tuning().pin(name + line.substr(line.find(':'))); });
  own.tuning().pin(" c2c  f32\t12 " + line.substr(line.find(':')) + " # mine");
  EXPECT_EQ(fft_plan<float>(own, {.shape = {12}}).recipes(), line + "\n");
  for (const char* impossible : {"5 4, tile 8, threads 32, rounds 2", "3 4, tile 8, threads 33, rounds 2",
                                 "3 4, tile 99999, threads 32, rounds 1"}) {
    own.tuning().pin("c2c f32 12: radices "s + impossible);
    expect_invalid({impossible, "not possible"}, [&] { fft_plan<float>(own, {.shape = {12}}); });
  }
  const std::string whole = "chirpvk tuning 1\n" + heading() + "\n" + line + "\n";
  const auto refuse = [&](const std::string& text, const std::string& cause) {
    save(text);
    expect_error(errc::file, {handles.tuning_file, cause}, [&] { context{handles}; });
    EXPECT_EQ(contents(handles.tuning_file), text);
  };
  refuse("a letter", "line 1");
  refuse("chirpvk tuning 2\n", "another version");
  refuse("chirpvk tuning 1\n" + line, "line 2: expected a device");
  refuse(whole.substr(0, whole.size() - 2), "line 3");
  refuse(whole + "[another device]\n\0\0\0\0"s, "line 5");

  handles.tuning_file += "/below";
  expect_error(errc::file, {"below"}, [&] { context{handles}; });
  handles.tuning_file.resize(handles.tuning_file.size() - 6);
}

TEST_F(Cli, Tune) {
  ASSERT_EQ(run("tune tuned.txt 6 2x2"), 0) << contents(folder / ".err");
  EXPECT_TRUE(contents(folder / ".out").starts_with("c2c f32 6: radices"));
  EXPECT_NE(contents(folder / "tuned.txt").find("queue]\nc2c f32 2x2: radices"), std::string::npos);
  EXPECT_NE(contents(folder / ".err").find("[2/2] "), std::string::npos);
  expect_failure("tune tuned.txt 6x", "1080x1920");
  save("letter.txt", "Dear reader");
  expect_failure("tune letter.txt 6", "line 1");
  expect_failure("tune nowhere/tuned.txt 6", "nowhere/tuned.txt: No such file");
}

}  // namespace tuning_test
