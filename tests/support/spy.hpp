#pragma once

// An entry point to Vulkan that the tests' contexts use. It turns the validation layers on, fails the running test on
// anything they report, and checks what they cannot: barriers between dispatches, and lowered limits.
//
// CHIRPVK_TEST_LIMITS=minimum makes every device report the least that Vulkan allows.
// CHIRPVK_TEST_LIMITS=gpu makes a software driver claim to be a GPU.
// CHIRPVK_TEST_VALIDATION=off runs without the layers.
// CHIRPVK_TEST_VALIDATION=bounds has them check each access of a shader to a buffer, which is slow.

#include <volk.h>

#include <atomic>
#include <string>
#include <vector>

namespace spy {

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_proc_addr(VkInstance instance, const char* name);
/// The same, but a software driver claims to be a GPU, and so gets a GPU's larger kernels.
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_proc_addr_as_gpu(VkInstance instance, const char* name);

bool has_minimum_limits();
bool validates();
bool checks_bounds();

struct counts {
  int dispatches = 0;
  int barriers = 0;
  int commands = 0;
  int submissions = 0;
  int allocations = 0;
};
/// Of the calls that this thread has made.
extern thread_local counts calls;
extern std::atomic<int> pipelines_made;
/// Of device memory.
extern std::atomic<std::size_t> live_bytes;

extern std::atomic<int> live_instances;
extern std::atomic<VkPipelineCache> last_pipeline_cache;
extern std::atomic<bool> last_pipeline_is_unchecked;
/// Of the pipeline cache that was made last.
extern std::atomic<std::size_t> initial_cache_bytes;

/// The first debug names and labels since the last call, one a line.
std::string take_names();

/// While set, barriers are left out, as if the library had forgotten them.
extern thread_local bool drops_barriers;
/// Each allocation fails with this while it is not VK_SUCCESS.
extern thread_local VkResult allocation_result;
/// While set, problems go here and do not fail the test. The layers may report them from a thread of their own.
extern std::vector<std::string>* expected_problems;

}  // namespace spy
