#include "fft_case.hpp"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

// VkFFT 1.2 lists the compiler's limits in a layout that glslang 12 no longer has. This takes any such list, and
// gives glslang's defaults in its place.
struct default_limits {
  struct entry {
    entry(int /*value*/) {}
    entry(std::initializer_list<int> /*values*/) {}
  };
  default_limits(std::initializer_list<entry> /*list*/) {}
  const glslang_resource_t* operator&() const { return glslang_default_resource(); }
};

#define glslang_resource_t default_limits
#define VKFFT_BACKEND 0
#include <vkFFT.h>

namespace bench {
namespace {

using chirpvk::detail::blank;

void check(VkFFTResult result) {
  if (result != VKFFT_SUCCESS) throw std::runtime_error("VkFFT error " + std::to_string(result));
}

/// VkFFT keeps pointers to all of these.
struct vkfft_plan {
  vkfft_plan(const rig& on, VkBuffer in, const fft_case& problem, bool both_directions)
      : gpu(on.ctx.handles().physical_device),
        device(on.ctx.handles().device),
        queue(on.ctx.handles().queue.handle()),
        input(in),
        output(on.output.handle()),
        input_bytes(problem.input_bytes()),
        output_bytes(problem.output_bytes()) {
    const chirpvk::detail::device& dev = *on.ctx.device();
    auto pool_info = blank<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    pool_info.queueFamilyIndex = dev.handles.queue.family();
    pool_info.flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT;
    owned_pool = dev.create(vkCreateCommandPool, vkDestroyCommandPool, pool_info, "vkCreateCommandPool");
    owned_fence = dev.create(vkCreateFence, vkDestroyFence,
                             blank<VkFenceCreateInfo>(VK_STRUCTURE_TYPE_FENCE_CREATE_INFO), "vkCreateFence");
    pool = owned_pool.get();
    fence = owned_fence.get();

    VkFFTConfiguration config{};
    if (problem.shape.size() > 3) throw std::runtime_error("VkFFT takes at most 3 axes");
    config.FFTdim = problem.shape.size();
    // Its axes run from the rows outward.
    for (std::size_t axis = 0, stride = 1; axis < 3; ++axis) {
      config.size[axis] = axis < problem.shape.size() ? problem.shape[problem.shape.size() - 1 - axis] : 1;
      config.inputBufferStride[axis] = stride *= config.size[axis];
    }
    config.doublePrecision = problem.real_bytes == 8 ? 1 : 0;
    config.numberBatches = problem.count;
    config.performR2C = problem.is_real ? 1 : 0;
    config.makeForwardPlanOnly = both_directions ? 0 : 1;
    config.physicalDevice = &gpu;
    config.device = &device;
    config.queue = &queue;
    config.commandPool = &pool;
    config.fence = &fence;
    config.isInputFormatted = 1;
    config.inputBufferSize = &input_bytes;
    config.bufferSize = &output_bytes;
    check(initializeVkFFT(&application, config));
  }

  vkfft_plan(const vkfft_plan&) = delete;
  vkfft_plan& operator=(const vkfft_plan&) = delete;
  ~vkfft_plan() { deleteVkFFT(&application); }

  VkPhysicalDevice gpu;
  VkDevice device;
  VkQueue queue;
  VkBuffer input;
  VkBuffer output;
  std::uint64_t input_bytes;
  std::uint64_t output_bytes;
  chirpvk::detail::owned<VkCommandPool> owned_pool;
  chirpvk::detail::owned<VkFence> owned_fence;
  VkCommandPool pool = VK_NULL_HANDLE;
  VkFence fence = VK_NULL_HANDLE;
  VkFFTApplication application{};
};

}  // namespace

recording plan_vkfft(const rig& on, VkBuffer in, const fft_case& problem, bool both_directions) {
  return [plan = std::make_shared<vkfft_plan>(on, in, problem, both_directions)](chirpvk::recorder& rec) {
    VkCommandBuffer commands = rec.command_buffer();
    VkFFTLaunchParams launch{};
    launch.commandBuffer = &commands;
    // Given any earlier, they make VkFFT 1.2 bind its Bluestein tables before it has made them.
    launch.inputBuffer = &plan->input;
    launch.buffer = &plan->output;
    check(VkFFTAppend(&plan->application, -1, &launch));
  };
}

contender make_vkfft(const rig& on, const stored_noise& noise, const fft_case& problem) {
  return vulkan_contender(on, plan_vkfft(on, noise.on_device.handle(), problem, false));
}

}  // namespace bench
