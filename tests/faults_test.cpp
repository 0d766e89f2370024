// Each Vulkan call fails in turn. The validation layers report whatever is left alive when the device goes.
#include "support/fixture.hpp"

namespace faults_test {

using namespace testing_support;
using namespace chirpvk;

/// Calls succeed until this reaches 0. Then one fails or, if the device is lost, all.
std::atomic<int> countdown = -1;
std::atomic<VkResult> failure = VK_SUCCESS;

template <int Number, class Function>
struct faulty;

template <int Number, class... Arguments>
struct faulty<Number, VkResult(VKAPI_PTR*)(Arguments...)> {
  static inline VkResult(VKAPI_PTR* real)(Arguments...);
  static inline bool waits;

  static VKAPI_ATTR VkResult VKAPI_CALL call(Arguments... arguments) {
    const int left = countdown--;
    if (failure == VK_SUCCESS || left > 0 || (left < 0 && failure != VK_ERROR_DEVICE_LOST)) return real(arguments...);
    // A device that is really lost has stopped working by now.
    if (waits && failure == VK_ERROR_DEVICE_LOST) real(arguments...);
    return failure;
  }

  static PFN_vkVoidFunction around(PFN_vkVoidFunction function, std::string_view name) {
    real = reinterpret_cast<decltype(real)>(function);
    waits = name.find("Wait") != std::string_view::npos;
    return reinterpret_cast<PFN_vkVoidFunction>(call);
  }
};

PFN_vkGetDeviceProcAddr spied_device_entry;

PFN_vkVoidFunction with_faults(PFN_vkVoidFunction function, std::string_view name) {
#define FAULTY(call) \
  if (name == "vk" #call) return faulty<__COUNTER__, PFN_vk##call>::around(function, name);
  // clang-format off
  FAULTY(EnumerateInstanceExtensionProperties) FAULTY(CreateInstance) FAULTY(EnumeratePhysicalDevices)
  FAULTY(EnumerateDeviceExtensionProperties) FAULTY(CreateDevice) FAULTY(QueueSubmit) FAULTY(QueueWaitIdle)
  FAULTY(CreateFence) FAULTY(WaitForFences) FAULTY(ResetFences) FAULTY(AllocateMemory) FAULTY(MapMemory)
  FAULTY(CreateBuffer) FAULTY(BindBufferMemory) FAULTY(CreateDescriptorSetLayout) FAULTY(CreateDescriptorPool)
  FAULTY(AllocateDescriptorSets) FAULTY(CreatePipelineLayout) FAULTY(CreateShaderModule) FAULTY(CreateComputePipelines)
  FAULTY(CreateCommandPool) FAULTY(ResetCommandPool) FAULTY(AllocateCommandBuffers) FAULTY(BeginCommandBuffer)
  FAULTY(EndCommandBuffer) FAULTY(CreateImage) FAULTY(BindImageMemory) FAULTY(CreateImageView) FAULTY(CreatePipelineCache)
  return function;
  // clang-format on
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_entry(VkDevice device, const char* name) {
  return with_faults(spied_device_entry(device, name), name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL entry(VkInstance instance, const char* name) {
  const PFN_vkVoidFunction function = spy::get_proc_addr(instance, name);
  if (name != std::string_view("vkGetDeviceProcAddr")) return with_faults(function, name);
  spied_device_entry = reinterpret_cast<PFN_vkGetDeviceProcAddr>(function);
  return reinterpret_cast<PFN_vkVoidFunction>(device_entry);
}

/// Tries `work` with the first call failing, then the second, and so on until it gets through. Returns the failures.
int fail_in_turn(
    VkResult result, const std::function<void()>& work, const std::function<void()>& before = [] {}) {
  for (int calls = 0;; ++calls) {
    before();
    countdown = calls;
    failure = result;
    try {
      work();
      failure = VK_SUCCESS;
      EXPECT_GE(countdown, 0) << "the failure of call " << calls << " went unnoticed";
      return calls;
    } catch (const error& raised) {
      failure = VK_SUCCESS;
      EXPECT_EQ(raised.result(), result) << raised.what();
      EXPECT_EQ(raised.code(), result == VK_ERROR_DEVICE_LOST ? errc::device_lost : errc::out_of_memory);
    }
  }
}

TEST(Faults, WhileAContextOpens) {
  const std::string cache = testing::TempDir() + "no such folder/cache";
  EXPECT_GE(fail_in_turn(VK_ERROR_OUT_OF_HOST_MEMORY,
                         [&] { context({.get_proc_addr = entry, .pipeline_cache_file = cache}); }),
            11);
  EXPECT_EQ(spy::live_instances, 0);
}

TEST(Faults, WhilePlanningRecordingAndCalling) {
  const std::size_t bytes_before = spy::live_bytes;
  for (const VkResult result : {VK_ERROR_OUT_OF_DEVICE_MEMORY, VK_ERROR_DEVICE_LOST}) {
    const context ctx = open_context(entry);
    // The context would keep what an earlier try made for its blocking calls, and those calls would not come again.
    std::vector<detail::runner_pool::lease_type> withheld;
    const auto expect_to_recover = [&](int least_calls, const std::function<void()>& work) {
      EXPECT_GE(fail_in_turn(result, work, [&] { withheld.push_back(ctx.lease_runner()); }), least_calls);
      withheld.clear();
    };
    std::optional<fft_plan<float>> plan;
    expect_to_recover(10, [&] { plan.emplace(ctx, fft_options{.shape = {2}}); });
    expect_to_recover(20, [&] {
      buffer<complex> data(ctx, std::vector<complex>{3, 1});
      ctx.run([&](recorder& rec) { plan->forward(rec, data, data); });
      EXPECT_EQ(data.download(), (std::vector<complex>{4, 2}));
    });
    // Two slices, and so two threads.
    const std::vector<complex> ones(200'000, 1);
    expect_to_recover(15, [&] {
      std::vector<complex> out(ones.size());
      plan->forward(ones, out);
      EXPECT_EQ(std::ranges::count(out, complex(2)), 100'000);
    });
    expect_to_recover(10, [&] { image(ctx, VK_FORMAT_R8G8B8A8_SRGB, {2, 2}); });
    // A chunk that fails before it runs is not taken in. After that it stops the stream.
    fir_stream<float> sums(ctx, std::vector<float>{1, 1}, {.block = 2});
    std::vector<float> out(2);
    int stops = 0;
    const auto restart_if_stopped = [&] {
      try {
        sums(std::vector<float>{1, 2}, out);
        EXPECT_NEAR(out[0], 3, 1e-5);
      } catch (const error& raised) {
        EXPECT_NE(std::string(raised.what()).find("reset()"), std::string::npos);
        ++stops;
        sums.reset();
        sums(std::vector<float>{1, 2}, out);
      }
    };
    sums(std::vector<float>{1, 2}, out);
    EXPECT_GE(fail_in_turn(
                  result,
                  [&] {
                    sums(std::vector<float>{4, 8}, out);
                  },
                  restart_if_stopped),
              10);
    EXPECT_NEAR(out[0], 6, 1e-5);
    EXPECT_EQ(stops, 1);
  }
  EXPECT_EQ(spy::live_bytes, bytes_before);
}

}  // namespace faults_test
