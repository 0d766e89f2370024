#include <chirpvk/audio.hpp>

#include <iostream>

#include "choices.hpp"
#include "commands.hpp"
#include "plots.hpp"
#include "sound.hpp"

namespace cli {
namespace {

void apply_flags(chirpvk::frame_options& frames, const audio_flags& flags) {
  frames.n_fft = flags.n_fft.value_or(frames.n_fft);
  if (flags.hop) frames.hop = flags.hop;
  if (flags.win_length) frames.win_length = flags.win_length;
  if (flags.window) frames.window = windows.at(*flags.window);
  if (flags.pad) frames.pad = paddings.at(*flags.pad);
}

/// A line on standard error, for a long file. However the work ends, so does the line.
struct progress {
  ~progress() {
    if (shown_percent > 0) std::cerr << '\n';
  }

  void show(std::size_t read) {
    if (length < (std::size_t{1} << 23) || 100 * read / length == shown_percent) return;
    shown_percent = 100 * read / length;
    std::cerr << '\r' << name << ": " << shown_percent << '%' << std::flush;
  }

  std::string name;
  std::size_t length = 0;
  std::size_t shown_percent = 0;
};

/// A sound file, which is streamed, or an array with a clip in each row.
class recording {
 public:
  explicit recording(const path& file) : file_(file) {
    if (extension_of(file) == ".npy") {
      clips_ = read_samples(file);
    } else {
      sound_.emplace(file);
    }
  }

  /// 0 for an array.
  [[nodiscard]] std::size_t rate() const { return sound_ ? sound_->rate() : 0; }

  /// The plan's layout must be frame-major, as streams are, and so is the result.
  template <class Value>
  array run(const chirpvk::audio_plan& plan, std::size_t from_rate, std::size_t to_rate) {
    std::vector<Value> values =
        sound_ ? stream<Value>(plan, from_rate, to_rate) : batch<Value>(plan, from_rate, to_rate);
    std::vector<std::size_t> shape(clips_.shape.begin(), clips_.shape.end() - (sound_ ? 0 : 1));
    const std::size_t frames = values.size() / plan.width() / (sound_ ? 1 : clips_.size() / clips_.shape.back());
    if (frames == 0) fail(file_, "too short for a single frame");
    shape.insert(shape.end(), {frames, plan.width()});
    return make_array(shape, std::move(values));
  }

 private:
  template <class Value>
  std::vector<Value> batch(const chirpvk::audio_plan& plan, std::size_t from_rate, std::size_t to_rate) const {
    const std::size_t length = clips_.shape.back();
    const chirpvk::clip_batch rows{.count = clips_.size() / length};
    std::vector<float> samples;
    for (std::size_t row = 0; row < rows.count; ++row) {
      resampler resample(from_rate, to_rate);
      for (const std::size_t count : {length, std::size_t{0}}) {
        const std::vector<float> block = resample(std::span(clips_.values).subspan(row * length, count));
        samples.insert(samples.end(), block.begin(), block.end());
      }
    }
    std::vector<Value> values(plan.output_size(samples.size(), rows));
    plan(samples, values, rows);
    return values;
  }

  template <class Value>
  std::vector<Value> stream(const chirpvk::audio_plan& plan, std::size_t from_rate, std::size_t to_rate) {
    chirpvk::audio_stream frames(plan);
    const std::size_t length = sound_->length();
    const auto resampled = static_cast<std::size_t>(static_cast<double>(length) * static_cast<double>(to_rate) /
                                                    static_cast<double>(from_rate));
    if (frames.needs_finish() && frames.frames_from_push(resampled) > plan.max_frames()) {
      fail(file_, "too long for this preset's whole-clip step, which takes at most " +
                      std::to_string(plan.max_frames()) + " frames on this device");
    }

    resampler resample(from_rate, to_rate);
    std::vector<Value> values;
    const auto append = [&](const std::vector<Value>& more) { values.insert(values.end(), more.begin(), more.end()); };
    progress line{file_.filename().string(), length};
    for (std::size_t read = 0, got = 1; got > 0; read += got) {
      line.show(read);
      const std::vector<float> block = sound_->read_mixed();
      got = block.size();
      append(frames.push<Value>(resample(block)));
      if (read + got == 0) fail(file_, "holds no samples");
    }
    append(frames.flush<Value>());
    if constexpr (std::is_same_v<Value, float>) {
      if (frames.needs_finish()) return frames.finish(values);
    }
    return values;
  }

  path file_;
  std::optional<sound_file> sound_;
  array clips_;
};

/// The first clip over time. `rate` is 0 if unknown.
heat_map picture_of(const array& features, const std::string& what, const audio_flags& flags,
                    const chirpvk::audio_plan& plan, std::size_t rate) {
  const std::size_t frames = features.shape[features.shape.size() - 2];
  const double step = rate > 0 ? static_cast<double>(plan.hop()) / static_cast<double>(rate) : 1;
  heat_map picture{.title = what + " of " + flags.input.filename().string() +
                            (features.size() > frames * plan.width() ? ", first clip" : ""),
                   .x = {rate > 0 ? "Time (s)" : "Frame", -0.5 * step, (static_cast<double>(frames) - 0.5) * step},
                   .y_label = "",
                   .values = std::span(features.values).first(frames * plan.width())};
  for (std::size_t row = 0; row < plan.width(); ++row) picture.row_labels.push_back(static_cast<double>(row));
  return picture;
}

void draw_in_decibels(const path& file, heat_map picture, bool is_magnitude) {
  std::vector<float> levels;
  for (const double value : picture.values) levels.push_back(decibels(is_magnitude ? value * value : value));
  picture.values = levels;
  picture.unit = "dB";
  picture.depth = 80;
  draw(file, picture);
}

chirpvk::mel_options mel_options_for(const audio_flags& flags, std::size_t rate) {
  chirpvk::mel_options options = presets.at(flags.preset).make({rate, flags.mels});
  apply_flags(options.frames, flags);
  if (presets.at(flags.preset).hops_half_a_window && !flags.hop) {
    options.frames.hop = std::max<std::size_t>(options.frames.win_length.value_or(options.frames.n_fft) / 2, 1);
  }
  options.bank.fmin = flags.fmin.value_or(options.bank.fmin);
  options.bank.fmax = flags.fmax.value_or(options.bank.fmax);
  if (flags.mfcc == 0U) throw std::runtime_error("--mfcc must be at least 1");
  options.mfcc = flags.mfcc.value_or(0);
  options.lifter = flags.lifter.value_or(0);
  if (flags.mfcc && options.log.scale == chirpvk::log_scale::none) {
    const chirpvk::mel_options usual = chirpvk::mel_options::librosa_mfcc({rate});
    options.log = usual.log;
    options.clip = usual.clip;
  }
  return options;
}

void draw_mel(const array& features, const chirpvk::mel_plan<float>& plan, const chirpvk::mel_options& options,
              const audio_flags& flags) {
  const std::string what = (flags.mfcc ? "MFCCs (" : "Mel spectrogram (") + flags.preset + ")";
  heat_map picture = picture_of(features, what, flags, plan, options.sample_rate);
  picture.y_label = flags.mfcc ? "Coefficient" : "Frequency (Hz)";
  if (!flags.mfcc) picture.row_labels = plan.band_frequencies();
  if (options.log.scale == chirpvk::log_scale::none) return draw_in_decibels(flags.output, picture, false);
  picture.unit = "Value";
  // A few outliers, or the first coefficient, would take up the whole scale.
  picture.saturated = flags.mfcc ? 0.03 : 0.001;
  draw(flags.output, picture);
}

}  // namespace

void run_stft(const audio_flags& flags) {
  recording input(flags.input);
  const bool draws = extension_of(flags.output) == ".png";
  chirpvk::stft_options options{.output = draws ? chirpvk::stft_output::magnitude : chirpvk::stft_output::complex,
                                .layout = chirpvk::layout::frame_major};
  apply_flags(options.frames, flags);
  const chirpvk::context ctx({.pipeline_cache_file = pipeline_cache_file()});
  const chirpvk::stft_plan<float> plan(ctx, options);
  const array spectra = draws ? input.run<float>(plan, 1, 1) : input.run<std::complex<float>>(plan, 1, 1);
  const array result = transposed(spectra);
  if (draws) {
    heat_map picture = picture_of(spectra, "Spectrogram", flags, plan, input.rate());
    picture.y_label = input.rate() > 0 ? "Frequency (Hz)" : "Bin";
    for (double& row : picture.row_labels) {
      if (input.rate() > 0) row *= static_cast<double>(input.rate()) / static_cast<double>(options.frames.n_fft);
    }
    draw_in_decibels(flags.output, picture, true);
  } else {
    write_npy(flags.output, result);
  }
  std::cout << flags.output.string() << ": " << result.summary() << ", on " << ctx.device_name() << '\n';
}

void run_mel(const audio_flags& flags) {
  recording input(flags.input);
  const preset& chosen = presets.at(flags.preset);
  if (flags.rate == 0U) throw std::runtime_error("--rate must be at least 1");
  if (input.rate() == 0 && !flags.rate) fail(flags.input, "a .npy has no sample rate: give --rate");
  const std::size_t from_rate = input.rate() > 0 ? input.rate() : flags.rate.value_or(0);
  const std::size_t rate = input.rate() > 0     ? flags.rate.value_or(chosen.resamples_sound ? 16000 : from_rate)
                           : chosen.only_16_khz ? 16000
                                                : from_rate;
  chirpvk::mel_options options = mel_options_for(flags, rate);
  const chirpvk::layout wanted = std::exchange(options.layout, chirpvk::layout::frame_major);
  const chirpvk::context ctx({.pipeline_cache_file = pipeline_cache_file()});
  const chirpvk::mel_plan<float> plan(ctx, options);
  const array features = input.run<float>(plan, from_rate, rate);
  const array result = wanted == chirpvk::layout::frame_major ? features : transposed(features);
  if (extension_of(flags.output) == ".png") {
    draw_mel(features, plan, options, flags);
  } else {
    write_npy(flags.output, result);
  }
  std::cout << flags.output.string() << ": " << result.summary();
  if (rate != from_rate) std::cout << ", resampled from " << from_rate << " to " << rate << " Hz";
  if (!plan.empty_bands().empty()) std::cout << ", with " << plan.empty_bands().size() << " empty bands";
  std::cout << ", on " << ctx.device_name() << '\n';
}

}  // namespace cli
