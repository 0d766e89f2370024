// Contexts, workspaces and recorders, as an application with its own command buffers sees them.
#include "support/fixture.hpp"

namespace context_test {

using namespace testing_support;
using chirpvk::detail::blank;
using plan = chirpvk::fft_plan<float>;

class own_commands {
 public:
  explicit own_commands(const chirpvk::context& ctx) : device_(*ctx.device()) {
    auto pool_info = blank<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    pool_info.queueFamilyIndex = device_.handles.queue.family();
    pool_info.flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT;
    pool_ = device_.create(vkCreateCommandPool, vkDestroyCommandPool, pool_info, "vkCreateCommandPool");
    auto info = blank<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    info.commandPool = pool_.get();
    info.commandBufferCount = 1;
    EXPECT_EQ(vkAllocateCommandBuffers(device_.handles.device, &info, &commands_), VK_SUCCESS);
  }

  template <class Record>
  void record(Record work) {
    const auto info = blank<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    ASSERT_EQ(device_.vk.BeginCommandBuffer(commands_, &info), VK_SUCCESS);
    work(commands_);
    ASSERT_EQ(vkEndCommandBuffer(commands_), VK_SUCCESS);
  }

  void submit_and_wait() const {
    auto info = blank<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
    info.commandBufferCount = 1;
    info.pCommandBuffers = &commands_;
    ASSERT_EQ(vkQueueSubmit(device_.handles.queue.handle(), 1, &info, VK_NULL_HANDLE), VK_SUCCESS);
    ASSERT_EQ(vkQueueWaitIdle(device_.handles.queue.handle()), VK_SUCCESS);
  }

 private:
  const chirpvk::detail::device& device_;
  chirpvk::detail::owned<VkCommandPool> pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
};

double error_of(const std::vector<complex>& spectrum, const std::vector<complex>& signal, std::size_t length) {
  return oracle::relative_error(spectrum, oracle::fft({signal.begin(), signal.end()}, length));
}

class Context : public device_test {
 protected:
  const std::vector<complex> signal = oracle::noise<complex>(640, 1);
  const plan transform{ctx, {.shape = {64}}};
  chirpvk::buffer<complex> x{ctx, signal};
  chirpvk::buffer<complex> y{ctx, signal.size()};
  chirpvk::workspace space{ctx};
  own_commands commands{ctx};
};

TEST_F(Context, TheDeviceIsChosenByNameOrVariable) {
  std::string name = ctx.device_name().substr(1, 5);
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
  EXPECT_EQ(chirpvk::context({.device_name = name}).device_name(), ctx.device_name());
  EXPECT_FALSE(chirpvk::context({.device_name = "0"}).device_name().empty());

  const char* variable = std::getenv("CHIRPVK_DEVICE");
  const std::string before = variable != nullptr ? variable : "";
  setenv("CHIRPVK_DEVICE", "abacus", 1);
  expect_error(chirpvk::errc::no_device, {"abacus", ctx.device_name()}, [] { const chirpvk::context none; });
  EXPECT_EQ(chirpvk::context({.device_name = name}).device_name(), ctx.device_name());
  setenv("CHIRPVK_DEVICE", before.c_str(), 1);
}

TEST_F(Context, AGuestSubmitsOnlyUnderTheApplicationsLock) {
  struct counting_mutex {
    void lock() { submitted_before = spy::calls.submissions; }
    void unlock() { submitted_inside += spy::calls.submissions - submitted_before; }
    int submitted_before = 0;
    int submitted_inside = 0;
  } mutex;
  const chirpvk::device_handles& host = ctx.handles();
  spy::calls = {};
  const chirpvk::context guest({.instance = host.instance,
                                .physical_device = host.physical_device,
                                .device = host.device,
                                .queue = chirpvk::shared_queue{host.queue.handle(), host.queue.family(), mutex},
                                .get_proc_addr = spy::get_proc_addr});
  const plan guest_transform(guest, {.shape = {64}});
  guest.run([&](auto& rec) { guest_transform.forward(rec, chirpvk::buffer_view<complex>{x.handle(), 0, 640}, y); });
  EXPECT_GE(spy::calls.submissions, 2);
  EXPECT_EQ(mutex.submitted_inside, spy::calls.submissions);
  EXPECT_LT(error_of(y.download(), signal, 64), 4e-7);
}

TEST_F(Context, OnePlanIsRecordedManyTimesWithOtherBuffers) {
  spy::calls = {};
  commands.record([&](VkCommandBuffer cmd) {
    chirpvk::recorder rec(space, cmd);
    // More calls than one descriptor pool has sets.
    for (std::size_t call = 0; call < 150; ++call)
      transform.forward(rec, x.subview(call % 10 * 64, 64), y.subview(call % 10 * 64, 64));
  });
  EXPECT_EQ(spy::calls.submissions, 0);
  commands.submit_and_wait();
  EXPECT_LT(error_of(y.download(), signal, 64), 4e-7);
}

TEST_F(Context, ANewBufferMayGetAnOldHandle) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const std::vector<complex> fresh = oracle::noise<complex>(64, seed);
    chirpvk::buffer<complex> data(ctx, fresh);
    ctx.run([&](auto& rec) { transform.forward(rec, data, data); });
    EXPECT_LT(error_of(data.download(), fresh, 64), 4e-7);
  }
}

TEST_F(Context, ACommandBufferOutlivesItsPlanAndRunsAgain) {
  commands.record([&](VkCommandBuffer cmd) {
    chirpvk::recorder rec(space, cmd);
    plan(ctx, {.shape = {40}}).forward(rec, x, y);
  });
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    const std::vector<complex> fresh = oracle::noise<complex>(640, seed);
    x.upload(fresh);
    commands.submit_and_wait();
    EXPECT_LT(error_of(y.download(), fresh, 40), 4e-7);
  }
}

TEST_F(Context, RecordedWorkKeepsItsBuffersAlive) {
  ctx.run([&](chirpvk::recorder& rec) {
    chirpvk::buffer<complex> between(ctx, signal.size());
    transform.forward(rec, chirpvk::buffer(ctx, signal), between);
    rec.copy(between, y);
  });
  EXPECT_LT(error_of(y.download(), signal, 64), 4e-7);
}

TEST_F(Context, OnlyDependentCallsGetBarriers) {
  chirpvk::buffer<complex> z(ctx, 640);
  for (const bool outer : {true, false}) {
    spy::calls = {};
    commands.record([&](VkCommandBuffer cmd) {
      chirpvk::recorder rec(space, cmd, {.outer_barriers = outer});
      transform.forward(rec, x, y);
      transform.forward(rec, x, z);
      EXPECT_EQ(spy::calls.barriers, outer ? 1 : 0);
      transform.inverse(rec, y, y);
      EXPECT_EQ(spy::calls.barriers, outer ? 2 : 1);
    });
    EXPECT_EQ(spy::calls.barriers, outer ? 3 : 1);
  }
}

TEST_F(Context, APlantedHazardIsNoticed) {
  std::vector<std::string> problems;
  spy::expected_problems = &problems;
  commands.record([&](VkCommandBuffer cmd) {
    const VkBufferCopy range{0, 0, 64};
    for (int twice = 0; twice < 2; ++twice) ctx.device()->vk.CmdCopyBuffer(cmd, x.handle(), y.handle(), 1, &range);
  });
  spy::expected_problems = nullptr;
  const auto reported = [&](const char* word) {
    return std::ranges::any_of(problems, [&](auto& p) { return p.find(word) != std::string::npos; });
  };
  EXPECT_TRUE(reported("no barrier"));
  EXPECT_EQ(reported("SYNC-HAZARD"), spy::validates());
}

TEST_F(Context, RepeatedWorkAllocatesNothing) {
  const plan long_transform(ctx, {.shape = {1 << 16}});
  chirpvk::buffer<complex> data(ctx, std::vector<complex>(1 << 17));
  std::vector<complex> out(signal.size());
  for (int frame = 0; frame < 3; ++frame) {
    spy::calls = {};
    commands.record([&](VkCommandBuffer cmd) {
      chirpvk::recorder rec(space, cmd);
      long_transform.forward(rec, data.subview(0, 1 << 16), data.subview(0, 1 << 16));
      long_transform.inverse(rec, data, data);
    });
    commands.submit_and_wait();
    space.reset();
    transform.forward(signal, out);
    EXPECT_EQ(spy::calls.allocations == 0, frame > 0);
  }
}

TEST_F(Context, GrowingCallsNeedFewAllocations) {
  spy::calls = {};
  ctx.run([](chirpvk::recorder& rec) {
    for (VkDeviceSize bytes = 1024; bytes <= 1 << 20; bytes += 1024) rec.scratch(bytes);
  });
  EXPECT_LE(spy::calls.allocations, 11);
}

TEST_F(Context, WithoutOuterBarriersCopiesAreStillTiedToTheComputeStage) {
  spy::calls = {};
  commands.record([&](VkCommandBuffer cmd) { chirpvk::recorder(space, cmd, {.outer_barriers = false}).copy(x, y); });
  EXPECT_EQ(spy::calls.barriers, 2);
}

TEST_F(Context, TwoRecordersOfOneWorkspaceDoNotShareScratch) {
  commands.record([&](VkCommandBuffer cmd) {
    EXPECT_FALSE(chirpvk::recorder(space, cmd).scratch(64).overlaps(chirpvk::recorder(space, cmd).scratch(64)));
  });
}

TEST_F(Context, PlansSharePipelines) {
  const int before = spy::pipelines_made;
  const plan same(ctx, {.shape = {64}, .norm = chirpvk::norm::ortho});
  EXPECT_EQ(spy::pipelines_made, before);
  const plan elsewhere(open_context(), {.shape = {64}});
  EXPECT_EQ(spy::pipelines_made, before + 1);
  std::vector<complex> out(signal.size());
  elsewhere.forward(signal, out);
  EXPECT_LT(error_of(out, signal, 64), 4e-7);
}

TEST_F(Context, AThrowWhileRecordingRunsNothing) {
  const auto throws = [&](chirpvk::recorder& rec) {
    transform.forward(rec, x, x);
    throw std::logic_error("the caller's own");
  };
  EXPECT_THROW(ctx.run(throws), std::logic_error);
  EXPECT_TRUE(x.download() == signal);
}

TEST_F(Context, BuffersHoldAnyBytes) {
  std::vector<std::uint8_t> bytes((33 << 20) + 1);
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<std::uint8_t>(i % 251);
  chirpvk::buffer<std::uint8_t> held(ctx, bytes);
  held.upload(std::vector<std::uint8_t>{7, 7}, 3);
  bytes[3] = bytes[4] = 7;
  EXPECT_TRUE(held.download() == bytes);
  EXPECT_TRUE(chirpvk::buffer<float>(ctx, 0).download().empty());
}

}  // namespace context_test
