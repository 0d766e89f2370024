// What an engine relies on: its allocator and cache, debug names, barriers, and flat memory.
#include <plain_hook.hpp>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "support/fixture.hpp"

namespace guest_test {

using namespace testing_support;
using namespace chirpvk;

class Guest : public device_test {
 protected:
  void TearDown() override { std::filesystem::remove(file); }

  static void expect_working(const context& on) {
    std::vector<complex> data{3, 1};
    fft_plan<float>(on, {.shape = {2}}).forward(data, data);
    EXPECT_EQ(data, (std::vector<complex>{4, 2}));
  }

  [[nodiscard]] std::string saved() const {
    return (std::ostringstream() << std::ifstream(file, std::ios::binary).rdbuf()).str();
  }

  device_handles handles = ctx.handles();
  const std::string file = detail::join(testing::TempDir(), "chirpvk cache ", std::random_device()());
};

TEST_F(Guest, BuffersComeFromTheApplicationsAllocator) {
  std::map<void*, std::unique_ptr<detail::allocation>> live;
  int made = 0;
  handles.allocator.create = [&](const VkBufferCreateInfo& info, VkMemoryPropertyFlags required, VkMemoryPropertyFlags,
                                 allocated_buffer& out) {
    if (info.size > 1 << 20) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    auto memory = std::make_unique<detail::allocation>(
        ctx.device(), info.size, "test", required != 0 ? detail::memory_kind::host : detail::memory_kind::device);
    out = {memory->whole().buffer, memory->mapped(), memory.get()};
    live[out.allocation] = std::move(memory);
    ++made;
    return VK_SUCCESS;
  };
  expect_invalid({"both create and destroy"}, [&] { context{handles}; });
  handles.allocator.destroy = [&](const allocated_buffer& given) { EXPECT_EQ(live.erase(given.allocation), 1U); };
  const int allocations = spy::calls.allocations;
  expect_working(context(handles));
  expect_error(errc::out_of_memory, {"allocating"}, [&] { buffer<float>(context(handles), 1 << 20); });
  EXPECT_EQ(spy::calls.allocations - allocations, made);
  EXPECT_GT(made, 1);
  EXPECT_TRUE(live.empty());
}

TEST_F(Guest, TheApplicationsPipelineCacheIsUsed) {
  const detail::pipeline_cache_file own(ctx.device(), file);
  handles.pipeline_cache = own.handle();
  expect_working(context(handles));
  EXPECT_EQ(spy::last_pipeline_cache, own.handle());
  handles.pipeline_cache_file = file;
  expect_invalid({"both"}, [&] { context{handles}; });
}

TEST_F(Guest, OnlyAWholeCacheFileReachesTheDriver) {
  handles.pipeline_cache_file = file;
  expect_working(context(handles));
  const std::string whole = saved();
  const auto bytes_given = [&](const std::string& contents) {
    std::ofstream(file, std::ios::binary) << contents;
    static_cast<void>(context(handles));
    return spy::initial_cache_bytes.load();
  };
  EXPECT_EQ(bytes_given(whole), whole.size() - whole.find('\n') - 1);
  dice roll(1);
  for (int i = 0; i < 200; ++i) {
    std::string damaged = whole;
    const std::size_t at = roll.between(0, i < 100 ? whole.find('\n') : whole.size() - 1);
    damaged[at] = static_cast<char>(damaged[at] ^ 1 << i % 8);
    ASSERT_EQ(bytes_given(roll.pick({damaged, whole.substr(0, at), whole + damaged[at]})), 0U) << i;
    ASSERT_GT(bytes_given(saved()), 0U) << "not replaced";
  }
  handles.pipeline_cache_file = file + " link";
  std::ofstream(file) << "foreign";
  std::filesystem::create_symlink(file, handles.pipeline_cache_file);
  static_cast<void>(context(handles));
  EXPECT_TRUE(saved().starts_with("chirpvk"));
  std::filesystem::remove(handles.pipeline_cache_file);
  handles.pipeline_cache_file = file + "/below";
  expect_error(errc::file, {"cannot save", "below"}, [&] { context(handles).save_pipeline_cache(); });
}

TEST_F(Guest, PlansShareTables) {
  const fft_plan<float> first(ctx, {.shape = {101}});
  const spy::counts before = spy::calls;
  const fft_plan<float> second(ctx, {.shape = {101}, .norm = norm::ortho});
  EXPECT_EQ(spy::calls.allocations, before.allocations);
  EXPECT_EQ(spy::calls.submissions, before.submissions);
}

TEST_F(Guest, TheQueryNamesWhatAContextEnables) {
  const device_wishes wishes = query_device(handles.instance, handles.physical_device, spy::get_proc_addr);
  EXPECT_EQ(wishes.features, handles.features);
  EXPECT_TRUE(!wishes.features.float16 || detail::lists(wishes.extensions, "VK_KHR_shader_float16_int8"));
  EXPECT_TRUE(!wishes.features.unchecked_access || detail::lists(wishes.extensions, "VK_EXT_pipeline_robustness"));
}

TEST_F(Guest, PipelinesDropTheBoundsChecksOnlyWithTheFeature) {
  for (const bool is_enabled : {handles.features.unchecked_access, false}) {
    handles.features.unchecked_access = is_enabled;
    expect_working(context(handles));
    EXPECT_EQ(spy::last_pipeline_is_unchecked, is_enabled);
  }
}

TEST_F(Guest, ObjectsAndPassesHaveNames) {
  ASSERT_TRUE(handles.debug_names);
  spy::take_names();
  expect_working(context(handles));
  const std::string names = spy::take_names();
  for (const char* name : {"chirpvk tables", "chirpvk staging", "chirpvk fft: 2-point FFT", "label fft: 2-point FFT"})
    EXPECT_NE(names.find(name), std::string::npos) << names;
  handles.debug_names = false;
  expect_working(context(handles));
  EXPECT_EQ(spy::take_names(), "");
}

/// The spy checks every test's commands. This shows that it would miss no kind of plan: each call is recorded twice,
/// and without the barriers it must object to every dispatch but the first.
TEST_F(Guest, EveryKindOfPlanOrdersItsDispatches) {
  buffer<float> from(ctx, 1 << 16);
  buffer<float> to(ctx, 1 << 16);
  const auto reals = [](buffer<float>& b, std::size_t count) { return b.subview(0, count); };
  const auto points = [](buffer<float>& b, std::size_t count) { return b.as<complex>().subview(0, count); };
  const auto check = [&](const char* kind, const std::function<void(recorder&)>& call) {
    for (const bool drops : {false, true}) {
      std::vector<std::string> problems;
      spy::expected_problems = &problems;
      spy::drops_barriers = drops;
      const int before = spy::calls.dispatches;
      const auto record_only = [&](recorder& rec) {
        call(rec);
        call(rec);
        throw std::logic_error("recorded");
      };
      EXPECT_THROW(ctx.run(record_only), std::logic_error);
      spy::expected_problems = nullptr;
      spy::drops_barriers = false;
      const auto unordered = std::ranges::count_if(problems, [](auto& p) { return p.starts_with("no barrier"); });
      EXPECT_TRUE(drops ? unordered >= spy::calls.dispatches - before - 1 && unordered > 0 : problems.empty())
          << kind << ": " << unordered;
    }
  };
  const fft_plan<float> bluestein(ctx, {.shape = {4099}});
  check("long", [&](auto& rec) { bluestein.forward(rec, points(from, 4099), points(to, 4099)); });
  const real_fft_plan<float> plane(ctx, {.shape = {67, 4}});
  check("real", [&](auto& rec) { plane.inverse(rec, points(from, 201), reals(to, 268)); });
  const dct_plan<float> cosine(ctx, {.shape = {2, 2}});
  check("cosine", [&](auto& rec) { cosine.forward(rec, reals(from, 4), reals(to, 4)); });
  const fft_plan<plain_hook> hooked(ctx, {.shape = {2}});
  check("hook", [&](auto& rec) { hooked.forward(rec, points(from, 2), points(to, 2)); });
  const elementwise<float> steps(ctx);
  check("step", [&](auto& rec) { steps.magnitude(rec, points(from, 2), reals(to, 2)); });
  const fftshift_plan<float> shift(ctx, {.shape = {3}});
  check("shift", [&](auto& rec) { shift.forward(rec, reals(to, 3), reals(to, 3)); });
  const mel_plan<float> whisper(ctx, mel_options::whisper({.sample_rate = 16000}));
  check("mel", [&](auto& rec) { whisper(rec, reals(from, 1600), reals(to, whisper.output_size(1600))); });
  const istft_plan<float> inverse(ctx, {.frames = {.n_fft = 4, .hop = 2}});
  check("inverse STFT", [&](auto& rec) { inverse(rec, points(from, 9), reals(to, 4)); });
  const convolution_plan<float> whole(ctx,
                                      {.shape = {3}, .kernel_shape = {2}, .algorithm = convolution_algorithm::whole});
  const convolution_kernel<float> kernel(whole, std::vector<float>(2));
  check("convolution", [&](auto& rec) { whole(rec, reals(from, 3), kernel, reals(to, 4)); });
  fir_stream<float> stream(ctx, std::vector<float>(3), {.block = 2});
  check("stream", [&](auto& rec) { stream(rec, reals(to, 4), reals(to, 4)); });
  const image picture(ctx, VK_FORMAT_R32_SFLOAT, {2, 2});
  const filter_plan<float> tiles(ctx, box{}, {.algorithm = filter_algorithm::fft});
  check("filter", [&](auto& rec) { tiles(rec, {from, 2, 2}, picture); });
}

TEST_F(Guest, LargeCallsBetweenThreadedOnesReuseTheirMemory) {
  const context own(handles);
  const std::vector<float> values(1 << 21);
  buffer<float> data(own, values);
  const std::size_t before = spy::live_bytes;
  for (int call = 0; call < 12; ++call) {
    own.run([](recorder& rec) { rec.scratch(100 << 20); });
    data.upload(values);
  }
  EXPECT_LT(spy::live_bytes - before, 120U << 20);
}

TEST_F(Guest, CyclesLeaveMemoryFlat) {
  const fft_plan<float> kept(ctx, {.shape = {2}});
  buffer<complex> data(ctx, std::vector<complex>(2));
  const auto resident_pages = [] {
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages;
  };
  const int cycles = sweeps() ? 100'000 : 200;
  std::size_t device_bytes = 0;
  std::size_t pages = 0;
  for (int cycle = 0; cycle < cycles; ++cycle) {
    const fft_plan<float> plan(ctx, {.shape = {2}});
    ctx.run([&](recorder& rec) { plan.forward(rec, data, data); });
    spy::take_names();
    if (cycle != cycles / 10) continue;
    device_bytes = spy::live_bytes;
    pages = resident_pages();
  }
  EXPECT_EQ(spy::live_bytes, device_bytes);
  EXPECT_TRUE(!sweeps() || resident_pages() < pages + 256) << pages << " pages became " << resident_pages();
}

/// Impulses of each transform's own height, so that a misplaced one shows.
TEST_F(Guest, HugeBatches) {
  if (!sweeps()) GTEST_SKIP() << "set CHIRPVK_SWEEP";
  constexpr std::size_t length = 1024;
  constexpr std::size_t count = (std::size_t{1} << 21) + 3;
  const auto height = [](std::size_t item) { return static_cast<float>(item % 100'003 + 1); };
  // No buffer holds so many points, so on the device the signals are padded and the spectra cropped.
  std::vector<complex> data(count);
  for (std::size_t item = 0; item < count; ++item) data[item] = height(item);
  const fft_plan<float> padded(ctx, {.shape = {length}, .signal = {.shape = {1}}, .spectrum = {.shape = {200}}});
  const buffer<complex> impulses(ctx, data);
  buffer<complex> spectra(ctx, padded.spectrum_size(count));
  ctx.run([&](recorder& rec) { padded.forward(rec, impulses, spectra); });
  const auto expect_flat = [&](const std::vector<complex>& found) {
    std::size_t wrong = 0;
    for (std::size_t item = 0, bins = found.size() / count; item < count; ++item)
      wrong += bins - static_cast<std::size_t>(
                          std::ranges::count(std::span(found).subspan(item * bins, bins), complex(height(item))));
    EXPECT_EQ(wrong, 0U);
  };
  expect_flat(spectra.download());

  data.assign(count * length, 0);
  for (std::size_t item = 0; item < count; ++item) data[item * length] = height(item);
  fft_plan<float>(ctx, {.shape = {length}}).forward(data, data);
  expect_flat(data);
}

}  // namespace guest_test
