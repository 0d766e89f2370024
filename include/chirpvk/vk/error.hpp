#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "chirpvk/text.hpp"

namespace chirpvk {

enum class errc {
  invalid_argument,  ///< The call is wrong on any device.
  too_large,         ///< Past a limit of this device.
  unsupported,       ///< The device lacks a feature, or it was not enabled.
  no_device,         ///< No loader, no driver, or no device that matches.
  out_of_memory,
  device_lost,
  file,    ///< A file is damaged, or cannot be read or written.
  vulkan,  ///< Any other failed Vulkan call.
};

class error : public std::runtime_error {
 public:
  error(errc code, VkResult result, const std::string& message)
      : std::runtime_error(message), code_(code), result_(result) {}

  [[nodiscard]] errc code() const noexcept { return code_; }
  /// VK_SUCCESS unless a Vulkan call failed.
  [[nodiscard]] VkResult result() const noexcept { return result_; }

 private:
  errc code_;
  VkResult result_;
};

namespace detail {

/// The one place that throws.
[[noreturn]] inline void raise(errc code, const std::string& message, [[maybe_unused]] VkResult result = VK_SUCCESS) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  throw error(code, result, message);
#else
  std::fprintf(stderr, "chirpvk error %d: %s\n", static_cast<int>(code), message.c_str());
  std::abort();
#endif
}

template <class... Parts>
void require(bool condition, const Parts&... message) {
  if (!condition) raise(errc::invalid_argument, join(message...));
}

inline void check(VkResult result, const char* call) {
  const auto fail = [&](errc code, const char* cause) {
    raise(code, join(call, " failed: ", cause, " (VkResult ", static_cast<int>(result), ")"), result);
  };
  switch (result) {
    case VK_SUCCESS: return;
    case VK_ERROR_OUT_OF_HOST_MEMORY: return fail(errc::out_of_memory, "out of host memory");
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return fail(errc::out_of_memory, "out of device memory");
    case VK_ERROR_DEVICE_LOST: return fail(errc::device_lost, "the device was lost");
    case VK_ERROR_INCOMPATIBLE_DRIVER: return fail(errc::no_device, "no Vulkan 1.1 driver is installed");
    default: return fail(errc::vulkan, "the driver reported an error");
  }
}

}  // namespace detail
}  // namespace chirpvk
