// The audio front ends, on 30-second clips at 16 kHz. audio_peers.py times PyTorch on the cases of the same names.
#include "rig.hpp"

#include <chirpvk/audio.hpp>

#include <unistd.h>
#include <fstream>
#include <map>

#include "oracle/audio_model.hpp"

namespace bench {
namespace {

using chirpvk::mel_options;
using chirpvk::stft_options;
constexpr std::size_t clip_length = 480000;

std::span<const float> samples_of(const rig& on) {
  return {reinterpret_cast<const float*>(on.noise.data()), 2 * on.noise.size()};
}

oracle::frames model(const mel_options& options, std::span<const float> clip) { return oracle::mel(options, clip); }
oracle::frames model(const stft_options& options, std::span<const float> clip) { return oracle::stft(options, clip); }

/// Times as many of `clips` as the rig's input holds, and checks the last.
template <class Plan, class Value, class Options>
double time_clips(rig& on, benchmark::State& state, const Options& options, std::size_t clips) {
  clips = std::min(clips, samples_of(on).size() / clip_length);
  const Plan plan(on.ctx, options);
  const chirpvk::buffer_view<const float> in{on.input.handle(), 0, clips * clip_length};
  std::vector<Value> last(plan.output_size(clip_length));
  chirpvk::buffer<Value> out(on.ctx, clips * last.size());
  on.spoil(out.handle());
  const double seconds =
      on.measure(on.on_device([&](chirpvk::recorder& rec) { plan(rec, in, out, {.count = clips}); }));

  out.download(last, (clips - 1) * last.size());
  const oracle::frames expected = model(options, samples_of(on).subspan((clips - 1) * clip_length, clip_length));
  const double error =
      oracle::relative_error(last, oracle::flatten(expected, plan.width(), plan.frames(clip_length), options.layout));
  if (!(error < 1e-5)) on.fail(state, chirpvk::detail::join("wrong result: error ", error));
  state.counters["clips"] = static_cast<double>(clips);
  state.counters["error"] = error;
  return seconds;
}

double time_inverse(rig& on, benchmark::State& state, const stft_options& options) {
  const std::size_t clips = std::min<std::size_t>(256, samples_of(on).size() / clip_length);
  const chirpvk::stft_plan<float> forward(on.ctx, options);
  const chirpvk::istft_plan<float> inverse(on.ctx, options);
  chirpvk::buffer<complex> spectra(on.ctx, clips * forward.output_size(clip_length));
  chirpvk::buffer<float> samples(on.ctx, clips * clip_length);
  on.ctx.run([&](auto& rec) {
    forward(rec, chirpvk::buffer_view<float>{on.input.handle(), 0, samples.size()}, spectra, {.count = clips});
  });
  const double seconds =
      on.measure(on.on_device([&](chirpvk::recorder& rec) { inverse(rec, spectra, samples, clips); }));
  if (!(oracle::relative_error(samples.download(), samples_of(on).first(samples.size())) < 1e-6))
    on.fail(state, "wrong result");
  return seconds;
}

double time_host_call(rig& on) {
  const chirpvk::mel_plan<float> plan(on.ctx, mel_options::whisper({.sample_rate = 16000}));
  std::vector<float> features(plan.output_size(clip_length));
  return on.measure([&](int repeats) {
    const double start = seconds_now();
    for (int i = 0; i < repeats; ++i) plan(samples_of(on).first(clip_length), features);
    return seconds_now() - start;
  });
}

/// Counts the bytes of every Vulkan allocation made through its entry point.
struct counted_memory {
  static inline std::map<VkDeviceMemory, double> live;
  static inline double peak = 0;

  static VKAPI_ATTR VkResult VKAPI_CALL allocate(VkDevice device, const VkMemoryAllocateInfo* info,
                                                 const VkAllocationCallbacks* host, VkDeviceMemory* memory) {
    const VkResult result = vkAllocateMemory(device, info, host, memory);
    if (result == VK_SUCCESS) live[*memory] = static_cast<double>(info->allocationSize);
    double total = 0;
    for (const auto& entry : live) total += entry.second;
    peak = std::max(peak, total);
    return result;
  }

  static VKAPI_ATTR void VKAPI_CALL free(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* host) {
    live.erase(memory);
    vkFreeMemory(device, memory, host);
  }

  static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_function(VkDevice device, const char* name) {
    if (name == std::string_view("vkAllocateMemory")) return reinterpret_cast<PFN_vkVoidFunction>(allocate);
    if (name == std::string_view("vkFreeMemory")) return reinterpret_cast<PFN_vkVoidFunction>(free);
    return vkGetDeviceProcAddr(device, name);
  }

  static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL instance_function(VkInstance instance, const char* name) {
    if (name == std::string_view("vkGetDeviceProcAddr")) return reinterpret_cast<PFN_vkVoidFunction>(device_function);
    return vkGetInstanceProcAddr(instance, name);
  }
};

double resident_bytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

/// The peaks count from an idle context, so they include the plan and its compilation.
double stream_ten_hours(rig& on, benchmark::State& state) {
  const chirpvk::context ctx({.queue_family = on.options.queue, .get_proc_addr = counted_memory::instance_function});
  const double idle = resident_bytes();
  const double start = seconds_now();
  const chirpvk::mel_plan<float> plan(ctx, mel_options::whisper({.sample_rate = 16000}));
  chirpvk::audio_stream stream(plan);
  constexpr std::size_t chunk = 160000;
  constexpr std::size_t chunks = 3600;
  std::size_t values = 0;
  double peak = 0;
  for (std::size_t i = 0; i < chunks; ++i) {
    values += stream.push(samples_of(on).first(chunk)).size();
    peak = std::max(peak, resident_bytes());
  }
  values += stream.flush().size();
  if (values != plan.frames(chunk * chunks) * plan.width()) on.fail(state, "wrong frame count");
  state.counters["host_MiB"] = (peak - idle) / (1 << 20);
  state.counters["device_MiB"] = counted_memory::peak / (1 << 20);
  return seconds_now() - start;
}

mel_options log_mel(std::size_t n_fft, std::size_t hop, std::size_t mels) {
  return {.sample_rate = 16000,
          .frames = {.n_fft = n_fft, .hop = hop, .pad = chirpvk::padding::reflect},
          .bank = {.mels = mels},
          .log = {.scale = chirpvk::log_scale::log10}};
}

}  // namespace

void add_audio_benchmarks(rig& on) {
  const auto add_mel = [&](const std::string& name, const mel_options& options, std::size_t clips = 256) {
    on.add("audio " + name,
           [=, &on](auto& state) { return time_clips<chirpvk::mel_plan<float>, float>(on, state, options, clips); });
  };
  add_mel("log-mel 400/160/80", log_mel(400, 160, 80));
  add_mel("log-mel 400/160/80, one clip", log_mel(400, 160, 80), 1);
  add_mel("Kaldi fbank 512/400/160/80", mel_options::kaldi({16000, 80}));
  add_mel("log-mel 2048/512/128", log_mel(2048, 512, 128));
  add_mel("log-mel 882/441/128", log_mel(882, 441, 128));
  add_mel("log-mel 1103/441/80", log_mel(1103, 441, 80));
  add_mel("Whisper, with its clamp", mel_options::whisper({16000}));
  add_mel("Whisper, with its clamp, one clip", mel_options::whisper({16000}), 1);
  add_mel("Parakeet", mel_options::parakeet({16000}));
  add_mel("MFCC 2048/512/128/20", mel_options::librosa_mfcc({16000}));
  for (const std::size_t n_fft : {400U, 2048U}) {
    for (const auto layout : {chirpvk::layout::frame_major, chirpvk::layout::band_major}) {
      const stft_options options{
          .frames = {.n_fft = n_fft, .hop = n_fft == 400 ? 160 : 512, .pad = chirpvk::padding::reflect},
          .layout = layout};
      const std::string name = chirpvk::detail::join("STFT ", n_fft, "/", *options.frames.hop,
                                                     layout == chirpvk::layout::band_major ? ", band-major" : "");
      on.add("audio " + name,
             [=, &on](auto& state) { return time_clips<chirpvk::stft_plan<float>, complex>(on, state, options, 256); });
      if (n_fft == 400)
        on.add("audio inverse " + name, [=, &on](auto& state) { return time_inverse(on, state, options); });
    }
  }
  on.add("host call Whisper, one clip", [&on](auto&) { return time_host_call(on); });
  on.add("stream ten hours", [&on](auto& state) { return stream_ten_hours(on, state); });
}

}  // namespace bench
