#pragma once

#include "support/spy.hpp"

#include <gtest/gtest.h>
#include <chirpvk/chirpvk.hpp>

#include <cstring>
#include <optional>
#include <random>

#include "oracle/transforms.hpp"

namespace testing_support {

using complex = std::complex<float>;

/// CHIRPVK_TEST_QUEUE=graphics picks that queue family.
inline chirpvk::context open_context(PFN_vkGetInstanceProcAddr entry = spy::get_proc_addr) {
  const char* queue = std::getenv("CHIRPVK_TEST_QUEUE");
  const bool graphics = queue != nullptr && queue == std::string_view("graphics");
  return chirpvk::context({.queue_family = graphics ? chirpvk::queue_kind::graphics : chirpvk::queue_kind::compute,
                           .get_proc_addr = entry,
                           .debug_names = true});
}

/// The transform of all the axes of a row-major array of floats.
inline chirpvk::detail::array_problem dense_problem(const std::vector<std::uint32_t>& shape,
                                                    chirpvk::detail::transform_kind kind = {}) {
  const bool is_real = kind != chirpvk::detail::transform_kind::complex;
  std::vector<std::uint32_t> axes(shape.size());
  std::iota(axes.begin(), axes.end(), 0U);
  std::vector<std::uint32_t> bins = shape;
  if (is_real) bins.back() = shape.back() / 2 + 1;
  return {.shape = shape,
          .axes = axes,
          .kind = kind,
          .input = chirpvk::detail::dense_side({.is_real = is_real}, shape),
          .output = chirpvk::detail::dense_side({}, bins)};
}

/// One context serves a suite. Closing it lets the validation layers report anything left alive.
class device_test : public testing::Test {
 protected:
  static void SetUpTestSuite() { opened().emplace(open_context()); }
  static void TearDownTestSuite() { opened().reset(); }

  const chirpvk::context ctx = opened().value();

 private:
  static std::optional<chirpvk::context>& opened() {
    static std::optional<chirpvk::context> context;
    return context;
  }
};

/// A view at an odd offset, between guard elements whose bytes are all ones: NaN, for floats.
template <class T>
class guarded {
 public:
  guarded(const chirpvk::context& ctx, std::size_t count) : buffer_(ctx, spoilt(count + 2 * guard)) {}
  guarded(const chirpvk::context& ctx, std::span<const T> values) : guarded(ctx, values.size()) {
    buffer_.upload(values, guard);
  }

  [[nodiscard]] chirpvk::buffer_view<T> view() { return buffer_.subview(guard, buffer_.size() - 2 * guard); }

  /// Also checks the guards.
  [[nodiscard]] std::vector<T> download() const {
    const std::vector<T> all = buffer_.download();
    const auto is_intact = [](std::span<const T> values) {
      return std::ranges::all_of(std::as_bytes(values), [](std::byte b) { return b == std::byte{0xff}; });
    };
    EXPECT_TRUE(is_intact(std::span(all).first(guard))) << "written in front of the view";
    EXPECT_TRUE(is_intact(std::span(all).last(guard))) << "written behind the view";
    return {all.begin() + guard, all.end() - guard};
  }

 private:
  static constexpr std::size_t guard = 1001;

  static std::vector<T> spoilt(std::size_t count) {
    std::vector<T> values(count);
    std::memset(static_cast<void*>(values.data()), 0xff, count * sizeof(T));
    return values;
  }

  chirpvk::buffer<T> buffer_;
};

/// Runs `record` with NaN in the scratch memory, if that needs no more than `bytes`.
template <class Record>
void run_on_garbage(const chirpvk::context& ctx, std::size_t bytes, Record record) {
  ctx.run([&](chirpvk::recorder& rec) {
    const chirpvk::detail::region scratch =
        rec.scratch(std::min<std::size_t>(std::bit_ceil(bytes + 4096), std::size_t{1} << 31));
    rec.write_region(scratch.part(0, 4096), std::vector<std::byte>(4096, std::byte{0xff}));
    for (VkDeviceSize done = 4096; done < scratch.bytes; done *= 2)
      rec.copy_region(scratch.part(0, done), scratch.part(done, done));
    record(rec);
  });
}

/// The call must throw this error, with each of `words` in its message.
template <class Call>
void expect_error(chirpvk::errc code, std::initializer_list<std::string> words, Call call) {
  try {
    call();
    ADD_FAILURE() << "no error about " << *words.begin();
  } catch (const chirpvk::error& failure) {
    EXPECT_EQ(failure.code(), code) << failure.what();
    for (const std::string& word : words)
      EXPECT_NE(std::string(failure.what()).find(word), std::string::npos) << word << " is not in: " << failure.what();
  }
}

template <class Call>
void expect_invalid(std::initializer_list<std::string> words, Call call) {
  expect_error(chirpvk::errc::invalid_argument, words, call);
}

/// Seeded draws that are the same with any standard library.
class dice {
 public:
  explicit dice(std::uint64_t seed) : random_(seed) {}

  std::size_t between(std::size_t least, std::size_t most) { return least + random_() % (most - least + 1); }
  bool one_in(std::size_t count) { return between(1, count) == 1; }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[between(0, choices.size() - 1)];
  }

  /// Even on a log scale. Half of the draws have only small prime factors, which random lengths rarely do.
  std::size_t length(std::size_t least, std::size_t most) {
    const double share = static_cast<double>(between(0, 1'000'000)) / 1e6;
    auto n = static_cast<std::uint32_t>(static_cast<double>(least) *
                                        std::pow(static_cast<double>(most) / static_cast<double>(least), share));
    const std::uint32_t largest_factor = pick({7U, 31U, 0U, 0U});
    while (largest_factor > 0 && n < most && !chirpvk::detail::is_smooth(n, largest_factor)) ++n;
    return std::clamp<std::size_t>(n, least, most);
  }

 private:
  std::mt19937_64 random_;
};

/// The relative L2 error that a plan with this description may have.
inline double error_bound(const std::string& description) {
  const bool is_plain =
      description.find("Bluestein") == std::string::npos && description.find("passes") == std::string::npos;
  return is_plain ? 4e-7 : 6e-7;
}

/// The opt-in sweeps run when CHIRPVK_SWEEP is set.
inline bool sweeps() { return std::getenv("CHIRPVK_SWEEP") != nullptr; }

/// The last length before each change of algorithm, and the first after it, among the `candidates` in rising order.
inline std::vector<std::size_t> lengths_at_changes(const chirpvk::context& ctx, chirpvk::detail::transform_kind kind,
                                                   const std::vector<std::size_t>& candidates) {
  std::vector<std::size_t> found;
  std::vector<std::pair<std::size_t, std::size_t>> seen;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const auto planned = chirpvk::detail::plan_fft({static_cast<std::uint32_t>(candidates[i]), kind},
                                                   chirpvk::detail::limits_of(*ctx.device()));
    const chirpvk::detail::kernel_shape& shape = planned.passes.front().shape;
    const std::pair algorithm{planned.passes.size(),
                              planned.passes.size() > 1 ? 0 : 10 * shape.radices.size() + (shape.slices > 1 ? 1 : 0)};
    if (std::ranges::find(seen, algorithm) != seen.end()) continue;
    seen.push_back(algorithm);
    if (i > 0 && (found.empty() || found.back() != candidates[i - 1])) found.push_back(candidates[i - 1]);
    found.push_back(candidates[i]);
  }
  return found;
}

}  // namespace testing_support
