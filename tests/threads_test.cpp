// Eight threads on one context. The preset `tsan` runs this under ThreadSanitizer.
#include <thread>

#include "support/fixture.hpp"

namespace threads_test {

using namespace testing_support;
using namespace chirpvk;

class Threads : public device_test {};

TEST_F(Threads, PlanRecordAndCallAtOnce) {
  const fft_plan<float> shared(ctx, {.shape = {4}});
  const filter_plan<float> mean(ctx, box{});
  // Large enough for a host call to start threads of its own.
  const std::vector<complex> signal = oracle::noise<complex>(270000, 1);
  const auto expect_spectra = [&](std::span<const complex> found, std::size_t length) {
    const auto last = std::span(signal).first(found.size()).last(length);
    EXPECT_LT(oracle::relative_error(found.last(length), oracle::fft({last.begin(), last.end()}, length)), 6e-7);
  };
  const auto work = [&](std::size_t length) {
    for (int round = 0; round < 3; ++round) {
      const fft_plan<float> own(ctx, {.shape = {length}});
      for (const fft_plan<float>* plan : {&own, &shared}) {
        const std::span<const complex> some = std::span(signal).first(signal.size() / plan->length() * plan->length());
        std::vector<complex> out(some.size());
        plan->forward(some, out);
        expect_spectra(out, plan->length());

        buffer<complex> data(ctx, some.first(8 * plan->length()));
        ctx.run([&](recorder& rec) { plan->forward(rec, data, data); });
        expect_spectra(data.download(), plan->length());
      }
      // The first image of a format compiles a pipeline into the shared plan.
      const buffer<float> ones(ctx, std::vector<float>(4, 1));
      const image target(ctx, VK_FORMAT_R32_SFLOAT, {2, 2});
      ctx.run([&](recorder& rec) { mean(rec, {ones, 2, 2}, target); });
      EXPECT_NEAR(target.download<float>()[3], 1, 1e-6);
      EXPECT_EQ(fft(std::vector<float>{1, 2})[0], 3.0F);
    }
  };
  std::vector<std::jthread> threads;
  for (const std::size_t length : {2U, 3U, 5U, 8U, 8U, 8U, 37U, 37U}) threads.emplace_back(work, length);
}

}  // namespace threads_test
