#include <sys/mman.h>

#include "support/fixture.hpp"

namespace bad_input_test {

using namespace testing_support;
using chirpvk::errc;
using plan = chirpvk::fft_plan<float>;
using view = chirpvk::buffer_view<complex>;
constexpr std::size_t huge = std::numeric_limits<std::size_t>::max();

class BadInput : public device_test {
 protected:
  /// The error must come before any command.
  template <class Record>
  void expect_refused(std::initializer_list<std::string> words, Record record, errc code = errc::invalid_argument) {
    ctx.run([&](chirpvk::recorder& rec) {
      spy::calls = {};
      expect_error(code, words, [&] { record(rec); });
      EXPECT_EQ(spy::calls.commands, 0);
    });
  }

  chirpvk::buffer<complex> x{ctx, 64};
  chirpvk::buffer<complex> y{ctx, 64};
};

TEST_F(BadInput, Lengths) {
  const std::size_t most = plan::max_length(ctx);
  expect_invalid({"at least 1"}, [&] { plan(ctx, {.shape = {0}}); });
  expect_invalid({"at least 1"}, [&] { chirpvk::real_fft_plan<float>(ctx, {.shape = {0}}); });
  expect_invalid({"at least 1"}, [&] { chirpvk::fft(std::vector<complex>()); });
  expect_invalid({"shape", "has 0"}, [&] { plan(ctx, {}); });
  expect_invalid({"at least 1", "(4, 0)"}, [&] { plan(ctx, {.shape = {4, 0}}); });
  for (const std::size_t length : {most + 1, (std::size_t{1} << 32) + 8, huge}) {
    expect_error(errc::too_large, {std::to_string(most), std::to_string(length)},
                 [&] { plan(ctx, {.shape = {length}}); });
  }
}

TEST_F(BadInput, EveryKindOfPlanStatesItsLimit) {
  using namespace chirpvk;
  const auto refuse = [](const std::function<void()>& call) { expect_error(errc::too_large, {"at most"}, call); };
  const std::vector<std::size_t> shape{1 << 15, 1 << 15};
  const int pipelines = spy::pipelines_made;
  const int allocations = spy::calls.allocations;
  refuse([&] { fft_plan<double>(ctx, {.shape = shape}); });
  refuse([&] { real_fft_plan<float>(ctx, {.shape = shape}); });
  refuse([&] { dct_plan<float>(ctx, {.shape = shape}); });
  refuse([&] { fftshift_plan<float>(ctx, {.shape = shape}); });
  refuse([&] { bit_reversal_plan<float>(ctx, 1 << 30); });
  refuse([&] { inverse_product_plan<float>(ctx, {.shape = shape}); });
  refuse([&] { convolution_plan<float>(ctx, {shape, {3, 3}}); });
  refuse([&] { fir_stream<float>(ctx, std::vector<float>(2), {.channels = 1 << 30}); });
  EXPECT_EQ(spy::pipelines_made, pipelines);
  EXPECT_EQ(spy::calls.allocations, allocations);

  // These learn an item's size from the call, whose memory must not be touched.
  constexpr std::size_t endless = std::size_t{1} << 33;
  void* unreadable = mmap(nullptr, 16 * endless, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  ASSERT_NE(unreadable, MAP_FAILED);
  const std::span<float> reals(static_cast<float*>(unreadable), 4 * endless);
  const stft_options options{.frames = {.n_fft = 2, .hop = 2}, .output = stft_output::power};
  const stft_plan<float> stft(ctx, options);
  refuse([&] { stft(reals.first(endless), reals.last(stft.output_size(endless))); });
  const istft_plan<float> istft(ctx, {.frames = options.frames});
  refuse([&] { istft(std::span<const complex>(static_cast<complex*>(unreadable), endless), reals.last(endless)); });
  const filter_plan<float> mean(ctx, box{});
  refuse([&] { mean({reals.first(endless), 1 << 16, 1 << 17}, {reals.last(endless), 1 << 16, 1 << 17}); });
  munmap(unreadable, 16 * endless);
}

TEST_F(BadInput, Views) {
  const plan transform(ctx, {.shape = {16}});
  const auto refuse = [&](std::initializer_list<std::string> words, view in, view out) {
    expect_refused(words, [&](auto& rec) { transform.forward(rec, in, out); });
  };
  refuse({"whole number", "16", "has 24"}, x.subview(0, 24), y.subview(0, 24));
  refuse({"output must have 64", "has 48"}, x, y.subview(0, 48));
  refuse({"output must have 48", "has 64"}, x.subview(0, 48), y);
  refuse({"partly overlap"}, x.subview(0, 32), x.subview(31, 32));
  refuse({"input", "no buffer"}, {VK_NULL_HANDLE, 0, 64}, y);
  refuse({"output", "multiple of 8", "is 4"}, x.subview(0, 16), {y.handle(), 4, 16});
  refuse({"overflows"}, {x.handle(), 0, huge / 16 * 16}, {y.handle(), 0, huge / 16 * 16});
  refuse({"overflows"}, {x.handle(), huge - 7, 16}, y.subview(0, 16));
  expect_invalid({"does not fit in 64"}, [&] { static_cast<void>(x.subview(60, 5)); });
  expect_invalid({"does not fit in 64"}, [&] { static_cast<void>(x.subview(1, huge)); });
  expect_invalid({"does not fit in 64"}, [&] { x.upload(std::vector<complex>(65)); });
  expect_refused({"cannot copy 64"}, [&](auto& rec) { rec.copy(x, y.subview(0, 8)); });

  const chirpvk::real_fft_plan<float> real(ctx, {.shape = {16}});
  expect_refused({"overlap"}, [&](auto& rec) {
    real.forward(rec, chirpvk::buffer_view<float>{x.handle(), 8, 16}, x.subview(0, 9));
  });
}

TEST_F(BadInput, HostRanges) {
  const plan transform(ctx, {.shape = {16}});
  std::vector<complex> data(40, 1);
  const std::span all(data);
  expect_invalid({"partly overlap"}, [&] { transform.forward(all.first(32), all.last(32)); });
  expect_invalid({"whole number"}, [&] { transform.forward(all, all); });
  expect_invalid({"output must have 16"}, [&] { transform.inverse(all.first(16), all.last(8)); });
  EXPECT_TRUE(data == std::vector<complex>(40, 1));
}

TEST_F(BadInput, ObjectsOfAnotherContext) {
  const chirpvk::context other = open_context();
  const plan foreign_plan(other, {.shape = {16}});
  chirpvk::buffer<complex> foreign(other, 64);
  const plan transform(ctx, {.shape = {16}});
  expect_refused({"output", "another device"}, [&](auto& rec) { transform.forward(rec, x, foreign); });
  expect_refused({"different contexts"}, [&](auto& rec) { foreign_plan.forward(rec, foreign, foreign); });
}

TEST_F(BadInput, BorrowedHandles) {
  chirpvk::device_handles handles = ctx.handles();
  handles.other_families = {99};
  expect_invalid({"queue family 99"}, [&] { const chirpvk::context guest(handles); });
  handles.device = VK_NULL_HANDLE;
  expect_invalid({"null"}, [&] { const chirpvk::context guest(handles); });
}

TEST_F(BadInput, NoDriver) {
  const PFN_vkGetInstanceProcAddr no_driver = [](VkInstance, const char*) {
    const PFN_vkCreateInstance create = [](const VkInstanceCreateInfo*, const VkAllocationCallbacks*, VkInstance*) {
      return VK_ERROR_INCOMPATIBLE_DRIVER;
    };
    return reinterpret_cast<PFN_vkVoidFunction>(create);
  };
  expect_error(errc::no_device, {"no Vulkan 1.1 driver"},
               [&] { const chirpvk::context none(chirpvk::context_options{.get_proc_addr = no_driver}); });
}

TEST_F(BadInput, NoMemory) {
  expect_error(errc::too_large, {"overflows"}, [&] { chirpvk::buffer<complex>(ctx, huge / 4); });
  expect_error(errc::too_large, {"bytes exceeds"}, [&] { chirpvk::buffer<complex>(ctx, std::size_t{1} << 50); });

  const plan transform(ctx, {.shape = {1 << 16}});
  chirpvk::buffer<complex> data(ctx, std::vector<complex>(1 << 16, 1));
  spy::allocation_result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
  expect_error(errc::out_of_memory, {"out of device memory", "512 bytes"}, [&] { chirpvk::buffer<complex>(ctx, 64); });
  expect_error(errc::out_of_memory, {"out of device memory"}, [&] { plan(ctx, {.shape = {6}}); });
  expect_refused(
      {"out of device memory"}, [&](auto& rec) { transform.forward(rec, data, data); }, errc::out_of_memory);
  spy::allocation_result = VK_SUCCESS;

  ctx.run([&](auto& rec) { transform.forward(rec, data, data); });
  EXPECT_NEAR(data.download()[0].real(), 65536, 0.05);
}

TEST_F(BadInput, FrameOptions) {
  const auto refuse = [&](const char* option, const chirpvk::frame_options& frames) {
    expect_invalid({option}, [&] { chirpvk::stft_plan<float>(ctx, {.frames = frames}); });
  };
  refuse("n_fft", {.n_fft = 0});
  refuse("n_fft", {.n_fft = huge});
  refuse("hop", {.hop = 0});
  refuse("hop", {.hop = huge});
  refuse("win_length", {.n_fft = 400, .win_length = 401});
  refuse("win_length", {.win_length = 0});
  refuse("window_values", {.win_length = 3, .window_values = {1, 1}});
  refuse("window_values", {.window_values = {1, NAN}});
  refuse("frame_multiple", {.frame_multiple = 0});
  refuse("min_samples", {.min_samples = huge});
  refuse("gain", {.gain = INFINITY});
  refuse("preemphasis", {.preemphasis = NAN});
  refuse("centered_window", {.win_length = 400, .remove_mean = true});
  expect_invalid({"real output"}, [&] { chirpvk::stft_plan<float>(ctx, {.clip = {.range = 80.0F}}); });
  expect_invalid({"complex"}, [&] { chirpvk::istft_plan<float>(ctx, {.output = chirpvk::stft_output::power}); });
  expect_invalid({"preemphasis"}, [&] { chirpvk::istft_plan<float>(ctx, {.frames = {.preemphasis = 0.9F}}); });
}

TEST_F(BadInput, MelOptions) {
  using chirpvk::mel_options;
  const auto refuse = [&](const char* option, mel_options options) {
    options.sample_rate = 16000;
    expect_invalid({option}, [&] { chirpvk::mel_plan<float>(ctx, options); });
  };
  expect_invalid({"sample_rate"}, [&] { chirpvk::mel_plan<float>(ctx, {}); });
  refuse("fmax must be at most Nyquist (8000 Hz), but is 8001", {.bank = {.fmax = 8001}});
  refuse("fmin", {.bank = {.fmin = 5000, .fmax = 4000}});
  refuse("fmin", {.bank = {.fmin = -1}});
  refuse("mels", {.bank = {.mels = 0}});
  refuse("matrix", {.bank = {.matrix = {1, 2}}});
  refuse("power", {.power = 0});
  refuse("floor", {.log = {.floor = -1}});
  refuse("range", {.clip = {.range = -80.0F}});
  refuse("normalize", {.clip = {.range = 80.0F, .normalize = chirpvk::normalization::mean}});
  refuse("mfcc", {.log = {chirpvk::log_scale::ln}, .mfcc = 129});
  refuse("mfcc needs a log", {.mfcc = 13});
  refuse("lifter", {.lifter = 22});
  expect_invalid({"Whisper", "16000", "44100"}, [] { mel_options::whisper({.sample_rate = 44100}); });
  expect_invalid({"NeMo", "16000"}, [] { mel_options::nemo({.sample_rate = 8000}); });
  expect_invalid({"Parakeet", "16000"}, [] { mel_options::parakeet({}); });
  expect_invalid({"Kaldi", "sample_rate"}, [] { mel_options::kaldi({}); });
}

TEST_F(BadInput, AudioCalls) {
  const chirpvk::stft_plan<float> stft(ctx, {.frames = {.n_fft = 8, .hop = 8}});
  const chirpvk::buffer<float> samples(ctx, 40);
  const auto refuse = [&](std::initializer_list<std::string> words, const chirpvk::clip_batch& clips) {
    expect_refused(words, [&](auto& rec) { stft(rec, samples, y.subview(0, 30), clips); });
  };
  refuse({"3 clips of equal length"}, {.count = 3});
  refuse({"clips' 30 samples", "has 40"}, {.lengths = {10, 20}});
  refuse({"more than the input's 40"}, {.lengths = {10, huge}});
  refuse({"exceeds the stride"}, {.lengths = {10, 21}, .stride = 20});
  refuse({"needs lengths"}, {.stride = 20});
  refuse({"output must have 40 elements", "has 30"}, {.count = 4});
  expect_refused({"output is complex"}, [&](auto& rec) {
    stft(rec, samples, chirpvk::buffer_view<float>{y.handle(), 0, 30});
  });
  expect_refused({"overlap"}, [&](auto& rec) {
    stft(rec, chirpvk::buffer_view<float>{y.handle(), 0, 40}, y.subview(10, 30));
  });
  // Refused by its size alone, before any of it is touched.
  const chirpvk::buffer_view<float> endless{x.handle(), 0, std::size_t{1} << 33};
  expect_refused(
      {"a clip", "at most"},
      [&](auto& rec) {
        stft(rec, endless, view{y.handle(), 0, stft.output_size(endless.size())});
      },
      errc::too_large);

  const chirpvk::istft_plan<float> inverse(ctx, {.frames = {.n_fft = 8, .hop = 8}});
  expect_refused({"5 bins", "has 64"}, [&](auto& rec) {
    inverse(rec, x, chirpvk::buffer_view<float>{y.handle(), 0, 8});
  });
  chirpvk::audio_stream stream(stft);
  expect_refused({"at least 25", "has 8"}, [&](auto& rec) { stream.push(rec, samples, y.subview(0, 8)); });
  EXPECT_EQ(stream.frames_from_push(40), 5U);
  expect_invalid({"no whole-clip step"}, [&] { static_cast<void>(stream.finish({})); });
}

}  // namespace bad_input_test
