#include <CLI/CLI.hpp>

#include <algorithm>
#include <iostream>

#include "choices.hpp"
#include "commands.hpp"

namespace {

// Unsigned options would otherwise wrap a negative number round, and read "010" as octal.
const CLI::Validator whole_number(
    [](std::string& text) -> std::string {
      if (text.empty() || text.size() > 18 || text.find_first_not_of("0123456789") != std::string::npos) {
        return "needs digits only, but got " + text;
      }
      text = std::to_string(std::stoull(text));
      return "";
    },
    "");

void add_count(CLI::App& command, const char* name, std::optional<std::size_t>& value, const char* help) {
  command.add_option(name, value, help)->transform(whole_number);
}

/// One or two numbers in one argument. A list option would also take the next argument, or a repeat of itself.
CLI::Option* add_pair(CLI::App& command, const char* name, std::vector<double>& values, const char* help) {
  const auto parse = [name, &values](const std::string& text) {
    for (const std::string& part : CLI::detail::split(text, ',')) {
      if (values.size() == 2 || !CLI::detail::lexical_cast(part, values.emplace_back()))
        throw CLI::ValidationError(name, "needs one or two numbers, but got " + text);
    }
  };
  return command.add_option_function<std::string>(name, parse, help);
}

template <class Flags>
CLI::App& add_command(CLI::App& app, const char* name, const char* help, Flags& flags, void (*run)(const Flags&)) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_option("IN", flags.input, "A sound file or a .npy array")->required();
  command.add_option("OUT", flags.output, "A .npy array or a .png picture")->required();
  command.callback([&flags, run] {
    cli::check_input(flags.input);
    cli::check_output(flags.output, {".png"});
    run(flags);
  });
  return command;
}

void add_transform_flags(CLI::App& command, cli::fft_flags& flags) {
  command.add_flag("--inverse", flags.inverse, "From spectrum to signal");
  command.add_option("--axes", flags.axes, "Such as 0,1; negative ones count from the end (-1)")
      ->delimiter(',')
      ->check(CLI::Number)
      ->allow_extra_args(false);
  add_count(command, "--length", flags.length, "Crop or pad the last of the axes with zeros to this length");
  command.add_option("--norm", flags.norm, "Scaling, as in NumPy (backward)")->check(CLI::IsMember(cli::norms));
}

void add_frame_flags(CLI::App& command, cli::audio_flags& flags) {
  add_count(command, "--n-fft", flags.n_fft, "FFT size (2048)");
  add_count(command, "--hop", flags.hop, "Samples from frame to frame (stft: a quarter of the window; mel: 512)");
  add_count(command, "--win-length", flags.win_length, "Window length (the FFT size)");
  command.add_option("--window", flags.window, "Window (hann)")->check(CLI::IsMember(cli::windows));
  command.add_option("--pad", flags.pad, "What lies beyond the ends (zeros)")->check(CLI::IsMember(cli::paddings));
}

void add_filter_command(CLI::App& app, cli::filter_flags& flags) {
  CLI::App& command = *app.add_subcommand("filter", "Filter a picture, as in OpenCV");
  command.add_option("IN", flags.input, "A PNG, a JPEG, or a .npy array of rows, columns and channels")->required();
  command.add_option("OUT", flags.output, "The same")->required();
  CLI::App& filters = *command.add_option_group("Filters")->require_option(1);
  CLI::Option* gaussian = add_pair(filters, "--gaussian", flags.sigmas, "Blur by sigma SX[,SY]; 0 follows from --size");
  CLI::Option* kernel = filters.add_option("--kernel", flags.kernel, "Correlate with the weights in a .npy");
  filters.add_option("--sobel", flags.sobel, "A gradient")->check(CLI::IsMember(cli::gradients));
  filters.add_flag("--edges", flags.edges, "The colours' gradients as one grey");
  CLI::Option* unsharp = filters.add_option("--unsharp", flags.unsharp, "Unsharp mask of this sigma");
  filters.add_flag("--sharpen", flags.sharpen);
  filters.add_flag("--emboss", flags.emboss);
  add_pair(command, "--size", flags.size, "The Gaussian's taps W[,H], odd")->needs(gaussian);
  command.add_flag("--normalize", flags.normalize, "Divide the kernel by its sum")->needs(kernel);
  command.add_option("--bias", flags.bias, "Add this to the kernel's result")->needs(kernel);
  command.add_option("--amount", flags.amount, "Of the unsharp mask (1.5)")->needs(unsharp);
  command.add_option("--threshold", flags.threshold, "The least difference that it sharpens (0)")->needs(unsharp);
  command.add_option("--border", flags.border, "What lies outside (reflect101)")->check(CLI::IsMember(cli::borders));
  command.add_option("--alpha", flags.alpha, "How alpha is treated (for a PNG, straight)")
      ->check(CLI::IsMember(cli::alphas));
  command.add_flag("--linear-light", flags.linear_light, "Decode sRGB first, and encode it afterwards");
  command.callback([&flags] {
    cli::check_input(flags.input);
    if (flags.kernel) cli::check_input(*flags.kernel);
    cli::check_output(flags.output, {".png", ".jpg", ".jpeg"});
    cli::run_filter(flags);
  });
}

void add_tune_command(CLI::App& app, cli::tune_flags& flags) {
  CLI::App& command =
      *app.add_subcommand("tune", "Find the fastest FFTs on this device, and add them to a tuning file");
  command.add_option("FILE", flags.file, "The tuning file")->required();
  const auto parse = [&flags](const std::vector<std::string>& shapes) {
    for (const std::string& shape : shapes) {
      std::vector<std::size_t>& lengths = flags.shapes.emplace_back();
      for (std::string length : CLI::detail::split(shape + "x", 'x')) {
        if (!whole_number(length).empty())
          throw CLI::ValidationError("SHAPE", "must be like 1000 or 1080x1920, but is " + shape);
        lengths.push_back(std::stoull(length));
      }
    }
  };
  command.add_option_function<std::vector<std::string>>("SHAPE", parse, "Such as 1000 or 1080x1920")->required();
  command.add_flag("--real", flags.real, "Of real signals");
  command.add_flag("--double", flags.is_double, "In double precision");
  command.add_flag("--graphics", flags.graphics, "For the graphics queue");
  command.callback([&flags] { cli::run_tune(flags); });
}

int run(int argc, char** argv) {
  CLI::App app(
      "FFTs, audio features, convolution and image filters on Vulkan compute. CHIRPVK_DEVICE picks a device by number "
      "or name.",
      "chirpvk");
  app.set_version_flag("--version", CHIRPVK_VERSION);
  app.require_subcommand(1);

  std::optional<std::size_t> length;
  CLI::App& info = *app.add_subcommand("info", "Show the device and its limits");
  add_count(info, "--length", length, "Also show the passes for an FFT of this length");
  info.callback([&] { cli::run_info(length); });

  cli::fft_flags fft_flags;
  CLI::App& fft = add_command(app, "fft", "Fourier transform of an array, or of each channel", fft_flags, cli::run_fft);
  add_transform_flags(fft, fft_flags);
  fft.add_flag("--real", fft_flags.real, "A real signal and half its spectrum; with --inverse it needs --length");

  cli::fft_flags dct_flags{.is_cosine = true};
  CLI::App& dct = add_command(app, "dct", "Cosine or sine transform, as in SciPy", dct_flags, cli::run_fft);
  add_transform_flags(dct, dct_flags);
  dct.add_option("--type", dct_flags.type, "1 to 4 (2)")->check(CLI::Range(1, 4));
  dct.add_flag("--sine", dct_flags.sine, "The sine transform");

  cli::audio_flags audio;
  add_frame_flags(add_command(app, "stft", "Short-time Fourier transform, as (bin, frame)", audio, cli::run_stft),
                  audio);

  CLI::App& mel = add_command(app, "mel", "Mel spectrogram or MFCCs; flags override the preset", audio, cli::run_mel);
  mel.add_option("--preset", audio.preset, "The front end to reproduce (librosa)")->check(CLI::IsMember(cli::presets));
  add_frame_flags(mel, audio);
  add_count(mel, "--mels", audio.mels, "Bands");
  add_count(mel, "--rate", audio.rate, "In Hz: the rate of a .npy, or the rate to resample a sound file to");
  mel.add_option("--fmin", audio.fmin, "The bank's lowest frequency in Hz");
  mel.add_option("--fmax", audio.fmax, "Its highest; zero or less counts down from Nyquist");
  add_count(mel, "--mfcc", audio.mfcc, "Give so many cepstral coefficients instead");
  mel.add_option("--lifter", audio.lifter, "Their lifter, as in librosa");

  cli::convolve_flags convolve_flags;
  CLI::App& convolve = *app.add_subcommand("convolve", "Convolve a sound or an array with another, as in SciPy");
  convolve.add_option("IN", convolve_flags.input, "A sound file or a .npy array")->required();
  convolve.add_option("KERNEL", convolve_flags.kernel, "The same")->required();
  convolve.add_option("OUT", convolve_flags.output, "A .npy array or a .wav file")->required();
  convolve.add_option("--mode", convolve_flags.mode, "Which outputs to keep (full)")->check(CLI::IsMember(cli::modes));
  convolve.callback([&] {
    for (const cli::path& file : {convolve_flags.input, convolve_flags.kernel}) cli::check_input(file);
    cli::check_output(convolve_flags.output, {".wav"});
    cli::run_convolve(convolve_flags);
  });

  cli::filter_flags filter_flags;
  add_filter_command(app, filter_flags);
  cli::tune_flags tune_flags;
  add_tune_command(app, tune_flags);

  const std::string first = argc > 1 ? argv[1] : "";
  if (!first.starts_with('-') &&
      app.get_subcommands([&](const CLI::App* known) { return known->check_name(first); }).empty()) {
    throw std::runtime_error((first.empty() ? "give" : first + " is not") +
                             " a command: info, fft, dct, stft, mel, convolve, filter or tune (see --help)");
  }
  // The parser would take one, such as an unset shell variable, for zero.
  for (int i = 2; i < argc; ++i) {
    if (*argv[i] == '\0') throw std::runtime_error(std::string("the argument after ") + argv[i - 1] + " is empty");
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  }
  return 0;
}

int report(std::string cause) {
  std::ranges::replace(cause, '\n', ' ');
  std::cerr << "chirpvk: " << cause << '\n';
  return 1;
}

}  // namespace

int main(int argc, char** argv) try { return run(argc, argv); } catch (const std::bad_alloc&) {
  return report("out of host memory");
} catch (const std::exception& failure) {
  return report(failure.what());
}
