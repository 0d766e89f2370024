#pragma once

#include <array>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "chirpvk/vk/pipeline.hpp"
#include "chirpvk/vk/workspace.hpp"

namespace chirpvk {

namespace detail {

using grid = std::array<std::uint32_t, 3>;

struct dispatch {
  const pipeline* kernel = nullptr;
  bindings bound{};
  grid groups{1, 1, 1};  ///< May exceed the device's limits.
  /// They follow the coordinates of the first workgroup among the push constants.
  std::array<std::byte, push_constant_bytes - sizeof(grid)> arguments{};
  VkDescriptorSet set = VK_NULL_HANDLE;  ///< For the recorder.

  /// Lays the pieces end to end, from byte `First` on.
  template <std::size_t First = 0, class... Pieces>
  void set_arguments(const Pieces&... pieces) {
    static_assert((sizeof(Pieces) + ... + First) <= sizeof(arguments));
    std::size_t at = First;
    ((std::memcpy(&arguments[at], &pieces, sizeof(pieces)), at += sizeof(pieces)), ...);
  }
};

/// Two views of one image cannot be told from views of two, so for barriers all images count as one.
inline constexpr region any_image{VK_NULL_HANDLE, 0, 1};

}  // namespace detail

struct recorder_options {
  /// Whether the work is ordered after all earlier commands and before all later ones, host reads included. If not,
  /// the caller places barriers to and from the compute shader stage.
  bool outer_barriers = true;
};

/// Adds work to a command buffer, with a barrier wherever a step touches what an earlier one did. It never submits or
/// waits. Let it go out of scope before recording anything that uses the results.
class recorder {
 public:
  /// `commands` must be recording, outside a render pass.
  recorder(workspace& space, VkCommandBuffer commands, recorder_options options = {})
      : space_(space), device_(*space.device_), commands_(commands), options_(options) {
    detail::require(commands != VK_NULL_HANDLE, "the recorder's command buffer is null");
  }

  recorder(const recorder&) = delete;
  recorder& operator=(const recorder&) = delete;

  ~recorder() {
    if (stage_ != 0 && options_.outer_barriers) {
      place_barrier(stage_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT);
    } else if (stage_ == transfer) {
      place_barrier(transfer, compute);
    }
  }

  [[nodiscard]] VkCommandBuffer command_buffer() const { return commands_; }

  /// Copies between views of one size that do not overlap. Their buffers need transfer usage.
  template <class From, class To>
  void copy(const From& from, To&& to) {
    using element = typename std::remove_cvref_t<To>::value_type;
    const detail::region source = use(buffer_view<const element>(from), "source");
    const detail::region sink = use(buffer_view<element>(to), "destination");
    detail::require(source.bytes == sink.bytes, "cannot copy ", from.size(), " elements to a view of ", to.size());
    detail::require(!source.overlaps(sink), "the source and the destination of a copy overlap");
    copy_region(source, sink);
  }

  /// Orders the next step after all so far. Needed only where different buffers share memory.
  void barrier() { must_wait_ = true; }

  // The rest is for plans.

  [[nodiscard]] const detail::device& device() const { return device_; }

  /// Memory for the call being recorded; the next call gets the same. A call that records others takes a level above
  /// theirs.
  detail::region scratch(VkDeviceSize bytes, std::size_t level = 0) {
    detail::region& block = scratch_.at(level);
    // Outgrown blocks stay in use until the reset, so each new one is at least twice the last.
    if (block.bytes < bytes) {
      const VkDeviceSize doubled = std::min(2 * block.bytes, detail::scratch_budget);
      block = space_.scratch_.take(space_.device_, std::max(bytes, doubled)).whole();
    }
    return block.part(0, bytes);
  }

  /// Keeps `resource` alive until the workspace is reset.
  void keep(std::shared_ptr<const void> resource) {
    if (resource) space_.kept_.push_back(std::move(resource));
  }

  /// The same for what a plan made on the device `of`.
  void use_plan(std::shared_ptr<const void> engine, const detail::device& of) {
    detail::require(&of == &device_, "the plan and the recorder belong to different contexts");
    keep(std::move(engine));
  }

  /// Checks a view and keeps its owner; `role` names it in errors.
  template <class T>
  detail::region use(const buffer_view<T>& view, const char* role) {
    keep(view.owner);
    return detail::region_of(view, device_.handles.device, role);
  }

  VkDescriptorImageInfo use(const image_view& image, const char* role) {
    keep(image.owner);
    detail::require(image.view != VK_NULL_HANDLE, "the ", role, " has no image view");
    detail::require(image.device == VK_NULL_HANDLE || image.device == device_.handles.device, "the ", role,
                    " belongs to another device");
    return {VK_NULL_HANDLE, image.view, image.layout};
  }

  /// For state that recording changes: context::run calls `undo` if it gives the recording up, and drops it on
  /// submission. When the application submits is unknown, so there it is dropped at once.
  void unless_submitted(std::function<void()> undo) {
    if (space_.keeps_undos_) space_.undos_.push_back(std::move(undo));
  }

  /// Records all the dispatches or, if that fails, none.
  void record(std::span<detail::dispatch> dispatches) {
    for (detail::dispatch& d : dispatches) d.set = space_.descriptors_.write(device_, d.bound);
    for (const detail::dispatch& d : dispatches) {
      const auto& [source, sink, tables, extra, second_sink, images, may_write_extra, uniforms] = d.bound;
      const auto image = [](const VkDescriptorImageInfo& i) {
        return i.imageView != VK_NULL_HANDLE ? detail::any_image : detail::region{};
      };
      order(compute, {source, tables, extra, image(images[0])},
            {images[1].imageView != VK_NULL_HANDLE ? detail::any_image : sink, second_sink,
             may_write_extra ? extra : detail::region{}});
      const VkDebugUtilsLabelEXT label{VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, d.kernel->name(), {}};
      if (device_.handles.debug_names) device_.vk.CmdBeginDebugUtilsLabelEXT(commands_, &label);
      device_.vk.CmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, d.kernel->handle());
      device_.vk.CmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, device_.pipeline_layout.get(), 0, 1,
                                       &d.set, 0, nullptr);
      launch(d);
      if (device_.handles.debug_names) device_.vk.CmdEndDebugUtilsLabelEXT(commands_);
    }
  }

  void copy_region(const detail::region& source, const detail::region& sink) {
    if (source.bytes == 0) return;
    order(transfer, {source}, {sink});
    const VkBufferCopy range{source.offset, sink.offset, source.bytes};
    device_.vk.CmdCopyBuffer(commands_, source.buffer, sink.buffer, 1, &range);
  }

  /// Orders a transfer command of the caller's own, which must follow at once, after all so far.
  void before_transfer() {
    barrier();
    order(transfer, {}, {});
  }

  /// Writes a few bytes, which travel in the command buffer.
  void write_region(const detail::region& sink, std::span<const std::byte> bytes) {
    order(transfer, {}, {sink});
    constexpr std::size_t most = 65536;
    for (std::size_t at = 0; at < bytes.size(); at += most) {
      device_.vk.CmdUpdateBuffer(commands_, sink.buffer, sink.offset + at, std::min(bytes.size() - at, most),
                                 &bytes[at]);
    }
  }

 private:
  static constexpr VkPipelineStageFlags compute = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
  static constexpr VkPipelineStageFlags transfer = VK_PIPELINE_STAGE_TRANSFER_BIT;

  /// A grid past the device's limits goes out in blocks. They write different points, but validation layers cannot
  /// know that, so they get barriers too.
  void launch(const detail::dispatch& d) const {
    const auto& limit = device_.properties.limits.maxComputeWorkGroupCount;
    struct {
      detail::grid first;
      decltype(d.arguments) arguments;
    } push{{}, d.arguments};
    const auto block = [&](std::size_t axis) { return std::min(d.groups[axis] - push.first[axis], limit[axis]); };
    auto& [x, y, z] = push.first;
    for (z = 0; z < d.groups[2]; z += block(2)) {
      for (y = 0; y < d.groups[1]; y += block(1)) {
        for (x = 0; x < d.groups[0]; x += block(0)) {
          if (push.first != detail::grid{}) place_barrier(compute, compute);
          device_.vk.CmdPushConstants(commands_, device_.pipeline_layout.get(), VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                      sizeof(push), &push);
          device_.vk.CmdDispatch(commands_, block(0), block(1), block(2));
        }
      }
    }
  }

  /// Places a barrier if the next step conflicts with one since the last, or runs in another stage.
  void order(VkPipelineStageFlags stage, std::initializer_list<detail::region> reads,
             std::initializer_list<detail::region> writes) {
    const auto touches = [](const std::vector<detail::region>& regions, const detail::region& other) {
      return std::any_of(regions.begin(), regions.end(), [&](const auto& known) { return known.overlaps(other); });
    };
    // The cap keeps this check quick in a long run of independent steps.
    must_wait_ |= stage != stage_ || written_.size() >= 192;
    for (const detail::region& write : writes) must_wait_ |= touches(written_, write) || touches(read_, write);
    for (const detail::region& read : reads) must_wait_ |= touches(written_, read);
    if (std::exchange(must_wait_, false)) {
      if (stage_ != 0) {
        place_barrier(stage_, stage);
      } else if (options_.outer_barriers) {
        place_barrier(VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, stage);
      } else if (stage == transfer) {
        place_barrier(compute, transfer);
      }
      stage_ = stage;
      read_.clear();
      written_.clear();
    }
    for (const detail::region& read : reads) read_.push_back(read);
    for (const detail::region& write : writes) written_.push_back(write);
  }

  void place_barrier(VkPipelineStageFlags after, VkPipelineStageFlags before) const {
    auto memory = detail::blank<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER);
    // Between two kernels, no other cache need be emptied.
    const bool is_inner = after == compute && before == compute;
    memory.srcAccessMask = is_inner ? VK_ACCESS_SHADER_WRITE_BIT : VK_ACCESS_MEMORY_WRITE_BIT;
    memory.dstAccessMask = memory.srcAccessMask | (is_inner ? VK_ACCESS_SHADER_READ_BIT : VK_ACCESS_MEMORY_READ_BIT);
    device_.vk.CmdPipelineBarrier(commands_, after, before, 0, 1, &memory, 0, nullptr, 0, nullptr);
  }

  workspace& space_;
  const detail::device& device_;
  VkCommandBuffer commands_;
  recorder_options options_;
  std::array<detail::region, 3> scratch_{};
  VkPipelineStageFlags stage_ = 0;  ///< Of the last step.
  bool must_wait_ = false;
  std::vector<detail::region> read_;
  std::vector<detail::region> written_;
};

}  // namespace chirpvk
