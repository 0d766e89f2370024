#pragma once

// The variants of the FFT shader, and which of them a pass runs in.

#include <vector>

#include "chirpvk/exec/limits.hpp"
#include "chirpvk/plan/specialize.hpp"
#include "chirpvk/spirv/fft.hpp"
#include "chirpvk/vk/pipeline.hpp"

namespace chirpvk::detail {

/// A plan lists only the variants that its types can need, so that a program links no others.
struct fft_modules {
  spirv plain = fft_spirv;  ///< In the plan's precision.
  spirv narrow{};
  spirv half{};
  spirv product{};
  spirv from_image{};
  spirv to_image{};
  spirv between_images{};
  /// If given, it stands in for all the others, with the constants of its own load and store.
  spirv fused{};
  std::vector<u32> fused_constants{};
  /// If given, it does the first and the last pass. Its constants follow two that say which of those it is.
  spirv hook{};
  std::vector<u32> hook_constants{};
};

/// For a kernel that holds no FFT, but shares the constants of one's ends.
template <class Constants>
specialization small_kernel_constants(const Constants& ends) {
  std::vector<u32> words = words_of(ends);
  words.insert(words.begin(), first_end_id, 0);
  words[0] = small_kernel_threads;
  return {words};
}

struct kernel_module {
  spirv code;
  std::vector<u32> end_constants;
};

/// Refuses a pass that needs a feature which the device does not offer.
inline kernel_module module_for(const device& dev, const fft_modules& modules, const program& whole, const pass& p) {
  if (!modules.fused.empty() && p.from == place::input) return {modules.fused, modules.fused_constants};
  if (!modules.hook.empty() && (p.from == place::input || p.to == place::output)) {
    kernel_module hooked{modules.hook, {flag(p.from == place::input), flag(p.to == place::output)}};
    for (const u32 word : modules.hook_constants) hooked.end_constants.push_back(word);
    return hooked;
  }
  const element_format source = end_at(whole, p.from).format;
  const element_format sink = end_at(whole, p.to).format;
  kernel_module chosen{modules.plain, line_words(whole, p, limits_of(dev))};
  if (p.task.real_bytes == sizeof(double)) dev.require_float64();
  if (source.bytes() == 2 || sink.bytes() == 2 || p.task.real_bytes == 2) {
    dev.require_feature(&device_features::storage16, "storageBuffer16BitAccess",
                        p.task.real_bytes == 2 ? "half arithmetic" : "real or split storage in half precision");
    chosen.code = modules.narrow;
  }
  if (p.task.real_bytes == 2) {
    dev.require_feature(&device_features::float16, "shaderFloat16", "half arithmetic");
    chosen.code = modules.half;
  }
  if (source.is_product) chosen.code = modules.product;
  if (source.image_planes > 0) chosen.code = modules.from_image;
  if (sink.image_planes > 0) {
    dev.require_image_writes();
    chosen.code = source.image_planes > 0 ? modules.between_images : modules.to_image;
  }
  return chosen;
}

}  // namespace chirpvk::detail
