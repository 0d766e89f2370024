#pragma once

#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "chirpvk/vk/transfer.hpp"

namespace chirpvk {

/// An array in device memory. Its views, and recorded work that uses them, keep the memory alive.
template <class T>
class buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  /// The contents are undefined.
  buffer(const context& ctx, std::size_t count) : ctx_(ctx), count_(count) {
    // Shaders read narrow types as whole words.
    const std::size_t spare = sizeof(T) % 4 == 0 ? 0 : 3;
    if (count > (std::numeric_limits<std::size_t>::max() - spare) / sizeof(T)) {
      detail::raise(errc::too_large, detail::join("the size of a buffer of ", count, " elements overflows"));
    }
    memory_ = std::make_shared<detail::allocation>(ctx.device(), count * sizeof(T) + spare, "buffer");
  }

  buffer(const context& ctx, std::span<const T> values) : buffer(ctx, values.size()) { upload(values); }

  buffer(buffer&&) noexcept = default;
  buffer& operator=(buffer&&) noexcept = default;
  ~buffer() = default;

  [[nodiscard]] std::size_t size() const { return memory_ ? count_ : 0; }

  [[nodiscard]] buffer_view<T> view() { return {handle(), 0, size(), ctx_.handles().device, memory_}; }
  [[nodiscard]] buffer_view<const T> view() const { return {handle(), 0, size(), ctx_.handles().device, memory_}; }
  [[nodiscard]] buffer_view<T> subview(std::size_t first, std::size_t count) { return view().subview(first, count); }
  [[nodiscard]] buffer_view<const T> subview(std::size_t first, std::size_t count) const {
    return view().subview(first, count);
  }
  template <class U>
  [[nodiscard]] buffer_view<U> as() {
    return view().template as<U>();
  }
  operator buffer_view<T>() { return view(); }
  operator buffer_view<const T>() const { return view(); }

  [[nodiscard]] VkBuffer handle() const { return memory_ ? memory_->whole().buffer : VK_NULL_HANDLE; }

  /// Overwrites the elements from `first` on. Blocks.
  void upload(std::span<const T> values, std::size_t first = 0) {
    detail::upload(ctx_, std::as_bytes(values), part(first, values.size()));
  }

  /// Reads the elements from `first` on. Blocks.
  void download(std::span<T> values, std::size_t first = 0) const {
    detail::download(ctx_, part(first, values.size()), std::as_writable_bytes(values));
  }

  [[nodiscard]] std::vector<T> download() const {
    std::vector<T> values(size());
    download(values);
    return values;
  }

 private:
  [[nodiscard]] detail::region part(std::size_t first, std::size_t count) const {
    return detail::region_of(subview(first, count), ctx_.handles().device, "buffer");
  }

  context ctx_;
  std::size_t count_;
  std::shared_ptr<const detail::allocation> memory_;
};

template <class Values>
buffer(const context&, const Values&) -> buffer<typename Values::value_type>;

}  // namespace chirpvk
