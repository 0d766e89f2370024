#pragma once

// A batch of transforms, its data, and what a library must offer to be timed on it.

#include <memory>
#include <optional>

#include "rig.hpp"

namespace bench {

enum class variant { forward, inverse, in_place };

/// Such as "c2c f32 1000" or "r2c f64 1080 1920". The kinds are c2c, r2c, and dct1 to dct4. The precisions are f32,
/// f64, f16 for half storage, and f16a for half arithmetic too.
struct fft_case {
  explicit fft_case(const std::string& text);

  std::string name;
  std::vector<std::size_t> shape;
  bool is_real = false;
  int dct_type = 0;
  std::size_t real_bytes = 4;
  bool half_arithmetic = false;
  bool has_count = false;
  std::size_t count = 0;  ///< Unless the text ends like "x 20", what fills the input.

  /// The real numbers in one transform's signal, or in its spectrum.
  [[nodiscard]] std::size_t signal_reals() const;
  [[nodiscard]] std::size_t spectrum_reals() const;
  [[nodiscard]] std::size_t input_bytes() const { return count * signal_reals() * real_bytes; }
  [[nodiscard]] std::size_t output_bytes() const { return count * spectrum_reals() * real_bytes; }
};

/// The rig's noise in one precision, twice over, because a half spectrum is longer than its signal.
struct stored_noise {
  stored_noise(const rig& on, std::size_t bytes_of_a_real);

  std::size_t real_bytes;
  std::vector<std::byte> bytes;  ///< Once over.
  chirpvk::buffer<std::byte> on_device;
};

std::vector<double> decoded(std::span<const std::byte> bytes, std::size_t real_bytes);

/// One library, planned for one case. It transforms the noise.
struct contender {
  timed_work work;
  /// Reads the output from byte `first` on.
  std::function<void(std::span<std::byte> bytes, std::size_t first)> read;
};

using make_contender = contender (*)(const rig&, const stored_noise&, const fft_case&);
contender make_chirpvk(const rig& on, const stored_noise& noise, const fft_case& problem, variant way);
contender make_cufft(const rig& on, const stored_noise& noise, const fft_case& problem);
contender make_vkfft(const rig& on, const stored_noise& noise, const fft_case& problem);

/// The planning alone.
recording plan_chirpvk(const chirpvk::context& ctx, const fft_case& problem, variant way, VkBuffer in, VkBuffer out);
recording plan_vkfft(const rig& on, VkBuffer in, const fft_case& problem, bool both_directions);

/// A batch of complex transforms from ordinary host memory and back.
using host_transform = std::function<void(std::span<const complex>, std::span<complex>)>;
host_transform cufft_on_host(const rig& on, std::size_t length, std::size_t count);

/// For work that writes the rig's output.
contender vulkan_contender(const rig& on, recording work);

/// What item `number` of the output must be, as real numbers.
std::vector<double> expected_item(const stored_noise& noise, const fft_case& problem, variant way, std::size_t number);

}  // namespace bench
