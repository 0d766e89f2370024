#pragma once

#include <memory>
#include <span>
#include <vector>

#include "chirpvk/vk/buffer.hpp"
#include "chirpvk/vk/formats.hpp"

namespace chirpvk {

/// A 2-D image in device memory, always in the layout GENERAL. Shaders can read it, and write it if the device allows
/// that for its format. Its views, and recorded work that uses them, keep it alive.
class image {
 public:
  /// The contents are undefined. Blocks.
  image(const context& ctx, VkFormat format, VkExtent2D extent)
      : ctx_(ctx),
        texel_(detail::texel_format_of(format, "image")),
        extent_(extent),
        objects_(std::make_shared<objects>(ctx.device())) {
    create();
    ctx.run([&](recorder& rec) {
      auto barrier = detail::blank<VkImageMemoryBarrier>(VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER);
      barrier.dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
      barrier.newLayout = VK_IMAGE_LAYOUT_GENERAL;
      barrier.srcQueueFamilyIndex = barrier.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED;
      barrier.image = handle();
      barrier.subresourceRange = all_of_it;
      rec.device().vk.CmdPipelineBarrier(rec.command_buffer(), VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &barrier);
    });
  }

  image(image&&) noexcept = default;
  image& operator=(image&&) noexcept = default;
  ~image() = default;

  [[nodiscard]] VkImage handle() const { return objects_ ? objects_->handle.get() : VK_NULL_HANDLE; }
  [[nodiscard]] VkExtent2D extent() const { return extent_; }
  [[nodiscard]] std::size_t size_bytes() const { return std::size_t{extent_.width} * extent_.height * texel_.bytes; }

  [[nodiscard]] image_view view() const {
    return {objects_ ? objects_->view.get() : VK_NULL_HANDLE,
            texel_.format,
            extent_,
            VK_IMAGE_LAYOUT_GENERAL,
            ctx_.handles().device,
            objects_,
            objects_ ? objects_->unorm_view.get() : VK_NULL_HANDLE};
  }
  operator image_view() const { return view(); }

  /// Overwrites all the texels, row after row, from a contiguous range of any type. Blocks.
  template <class Values>
  void upload(const Values& values) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(values));
    detail::require(bytes.size() == size_bytes(), "the image has ", size_bytes(), " bytes, but was given ",
                    bytes.size());
    const buffer<std::byte> staged(ctx_, bytes);
    ctx_.run([&](recorder& rec) {
      const VkBufferImageCopy range = copy_range(rec);
      rec.device().vk.CmdCopyBufferToImage(rec.command_buffer(), staged.handle(), handle(), VK_IMAGE_LAYOUT_GENERAL, 1,
                                           &range);
    });
  }

  /// Reads them as channels or whole texels of type `T`. Blocks.
  template <class T>
  [[nodiscard]] std::vector<T> download() const {
    detail::require(texel_.bytes % sizeof(T) == 0, "a texel of ", texel_.bytes,
                    " bytes is not a whole number of elements of ", sizeof(T));
    const buffer<T> staged(ctx_, size_bytes() / sizeof(T));
    ctx_.run([&](recorder& rec) {
      const VkBufferImageCopy range = copy_range(rec);
      rec.device().vk.CmdCopyImageToBuffer(rec.command_buffer(), handle(), VK_IMAGE_LAYOUT_GENERAL, staged.handle(), 1,
                                           &range);
    });
    return staged.download();
  }

 private:
  static constexpr VkImageSubresourceRange all_of_it{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

  struct objects {
    explicit objects(detail::shared_device on) : device(std::move(on)) {}

    detail::shared_device device;
    detail::owned<VkDeviceMemory> memory;
    detail::owned<VkImage> handle;
    detail::owned<VkImageView> view;
    detail::owned<VkImageView> unorm_view;
  };

  void create() {
    const detail::device& dev = *ctx_.device();
    detail::require(extent_.width > 0 && extent_.height > 0, "an image must be at least 1 x 1, but is ", extent_.width,
                    " x ", extent_.height);
    if (const std::uint32_t most = dev.properties.limits.maxImageDimension2D;
        std::max(extent_.width, extent_.height) > most) {
      detail::raise(errc::too_large,
                    detail::join("an image must be at most ", most, " wide and high on this device, but is ",
                                 extent_.width, " x ", extent_.height));
    }
    if (!detail::format_allows(dev, texel_.format, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT)) {
      detail::raise(errc::unsupported,
                    detail::join("the device cannot read images of VkFormat ", static_cast<int>(texel_.format)));
    }
    auto info = detail::blank<VkImageCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO);
    info.imageType = VK_IMAGE_TYPE_2D;
    info.format = texel_.format;
    info.extent = {extent_.width, extent_.height, 1};
    info.mipLevels = info.arrayLayers = 1;
    info.samples = VK_SAMPLE_COUNT_1_BIT;
    info.usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    const VkFormat written = detail::without_srgb(texel_.format);
    if (detail::format_allows(dev, written, VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT))
      info.usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    if (written != texel_.format) info.flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT | VK_IMAGE_CREATE_EXTENDED_USAGE_BIT;
    detail::share_between_families(dev, info);
    objects_->handle = dev.create(dev.vk.CreateImage, dev.vk.DestroyImage, info, "vkCreateImage");

    dev.name(VK_OBJECT_TYPE_IMAGE, handle(), "image");

    VkMemoryRequirements needs{};
    dev.vk.GetImageMemoryRequirements(dev.handles.device, handle(), &needs);
    objects_->memory = detail::allocate_memory(dev, needs, detail::memory_kind::device);
    detail::check(dev.vk.BindImageMemory(dev.handles.device, handle(), objects_->memory.get(), 0), "vkBindImageMemory");

    const bool is_storage = detail::format_allows(dev, texel_.format, VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT);
    objects_->view =
        create_view(texel_.format, is_storage ? info.usage : VkImageUsageFlags{VK_IMAGE_USAGE_SAMPLED_BIT});
    if (written != texel_.format) objects_->unorm_view = create_view(written, info.usage);
  }

  [[nodiscard]] detail::owned<VkImageView> create_view(VkFormat format, VkImageUsageFlags usage) const {
    const detail::device& dev = *ctx_.device();
    const VkImageViewUsageCreateInfo uses{VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO, nullptr, usage};
    auto info = detail::blank<VkImageViewCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO);
    info.pNext = &uses;
    info.image = handle();
    info.viewType = VK_IMAGE_VIEW_TYPE_2D;
    info.format = format;
    info.subresourceRange = all_of_it;
    return dev.create(dev.vk.CreateImageView, dev.vk.DestroyImageView, info, "vkCreateImageView");
  }

  /// Also places the barriers around the copy, which must be all that `rec` records.
  [[nodiscard]] VkBufferImageCopy copy_range(recorder& rec) const {
    static_cast<void>(rec.use(view(), "image"));
    rec.before_transfer();
    return {0, 0, 0, {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, {}, {extent_.width, extent_.height, 1}};
  }

  context ctx_;
  detail::texel_format texel_;
  VkExtent2D extent_;
  std::shared_ptr<objects> objects_;
};

}  // namespace chirpvk
