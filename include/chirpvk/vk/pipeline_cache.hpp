#pragma once

// A VkPipelineCache that is kept in a file. A driver trusts the data that it is given, so the file starts with the
// data's length and hash, and with the driver's identity.

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>

#include "chirpvk/vk/device.hpp"
#include "chirpvk/vk/files.hpp"

namespace chirpvk::detail {

class pipeline_cache_file {
 public:
  /// A cache that outgrows this starts afresh.
  static constexpr std::size_t most_bytes = std::size_t{64} << 20;

  pipeline_cache_file(shared_device on, std::string path) : device_(std::move(on)), path_(std::move(path)) {
    const std::string data = read();
    auto info = blank<VkPipelineCacheCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO);
    info.initialDataSize = data.size();
    info.pInitialData = data.data();
    cache_ = device_->create(device_->vk.CreatePipelineCache, device_->vk.DestroyPipelineCache, info,
                             "vkCreatePipelineCache");
    if (!data.empty())
      check(device_->vk.GetPipelineCacheData(device_->handles.device, handle(), &saved_bytes_, nullptr),
            "vkGetPipelineCacheData");
  }

  pipeline_cache_file(const pipeline_cache_file&) = delete;
  pipeline_cache_file& operator=(const pipeline_cache_file&) = delete;
  ~pipeline_cache_file() { static_cast<void>(save()); }

  [[nodiscard]] VkPipelineCache handle() const { return cache_.get(); }

  /// Replaces the file if the cache has grown. Returns what went wrong, or nothing.
  [[nodiscard]] std::string save() {
    const std::scoped_lock lock(mutex_);
    const auto fetch = [&](std::size_t& bytes, void* to) {
      return device_->vk.GetPipelineCacheData(device_->handles.device, handle(), &bytes, to) >= VK_SUCCESS;
    };
    std::size_t bytes = 0;
    if (!fetch(bytes, nullptr)) return "the driver gave no data";
    if (bytes == saved_bytes_) return {};
    const std::size_t reported = bytes;
    std::string data(bytes, '\0');
    if (!fetch(bytes, data.data())) return "the driver gave no data";
    data.resize(bytes <= most_bytes ? bytes : 0);
    if (!write(header_for(data).append(data))) return join(path_, ": ", std::strerror(errno));
    saved_bytes_ = reported;
    return {};
  }

 private:
  static constexpr std::string_view title = "chirpvk pipelines ";

  /// One line of text.
  [[nodiscard]] std::string header_for(std::string_view data) const {
    const VkPhysicalDeviceProperties& gpu = device_->properties;
    std::string header = join(title, gpu.vendorID, " ", gpu.deviceID, " ", gpu.driverVersion, " ");
    for (const unsigned byte : gpu.pipelineCacheUUID) header += join(byte, ".");
    return join(header, " ", data.size(), " ", std::hash<std::string_view>()(data), "\n");
  }

  /// Empty unless the file is whole and this driver's.
  [[nodiscard]] std::string read() const {
    std::string all;
    if (!read_file(path_, 2 * most_bytes, all)) return {};
    std::string data = all.substr(all.find('\n') + 1);
    return all.starts_with(header_for(data)) ? data : "";
  }

  /// Through a draft, so that another process never meets half a file.
  [[nodiscard]] bool write(const std::string& all) const {
    // What is not a cache yet may be a link or a device, which must stay.
    if (std::string start; read_file(path_, 0, start) && !start.starts_with(title))
      return write_file(open_file(std::fopen(path_.c_str(), "wb")), all);
    std::string draft;
    open_file file;
    for (int number = 0; !file && (number == 0 || errno == EEXIST); ++number)
      file.reset(std::fopen((draft = join(path_, ".", number)).c_str(), "wbx"));
    if (!file) return false;
    const bool is_written = write_file(std::move(file), all);
#ifdef _WIN32
    std::remove(path_.c_str());
#endif
    if (is_written && std::rename(draft.c_str(), path_.c_str()) == 0) return true;
    const int cause = errno;
    std::remove(draft.c_str());
    errno = cause;
    return false;
  }

  shared_device device_;
  std::string path_;
  owned<VkPipelineCache> cache_;
  std::mutex mutex_;
  std::size_t saved_bytes_ = 0;
};

}  // namespace chirpvk::detail
