#include "gpu/oneapi/queue.hpp"

#include "gpu/oneapi/memory.hpp"
#include "gpu/oneapi/module.hpp"

namespace clpeak::gpu::oneapi {

Queue::Queue(ze_context_handle_t context, const DeviceDescription& description, uint32_t engine)
    : context_(context), description_(description) {
  const ze_command_queue_desc_t queue{.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
                                      .ordinal = engine,
                                      .mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS};
  queue_ = create<ze_command_queue_handle_t>("create a queue", ze().CommandQueueCreate, context,
                                             description.device, &queue);
  const ze_fence_desc_t fence{ZE_STRUCTURE_TYPE_FENCE_DESC};
  fence_ = create<ze_fence_handle_t>("create a fence", ze().FenceCreate, queue_.get(), &fence);
  const ze_command_list_desc_t list{.stype = ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC,
                                    .commandQueueGroupOrdinal = engine};
  list_ = create<ze_command_list_handle_t>("create a command list", ze().CommandListCreate, context,
                                           description.device, &list);
}

// A failure on another queue leaves this one's copies using the caller's memory.
// NOLINTNEXTLINE(bugprone-exception-escape): the loader is open by now
Queue::~Queue() {
  if (is_running_) {
    ze().FenceHostSynchronize(fence_.get(), UINT64_MAX);
  }
}

void Queue::record(const Commands& commands, Timer timer) {
  for (size_t index = 0; index < commands.size(); ++index) {
    // The commands of a list may otherwise overlap.
    if (index > 0) {
      check(ze().CommandListAppendBarrier(list_.get(), nullptr, 0, nullptr), "order its commands");
    }
    const bool is_timed = timer == Timer::on && (index == 0 || index + 1 == commands.size());
    ze_event_handle_t event = is_timed ? next_event() : nullptr;
    std::visit([&, this](const auto& command) { this->append(command, event); }, commands[index]);
  }
  check(ze().CommandListClose(list_.get()), "close a command list");
}

void Queue::record_image_fill(Buffer& image, Buffer& texels) {
  check(ze().CommandListAppendImageCopyFromMemory(list_.get(), own(&image).image.get(),
                                                  own(&texels).memory.get(), nullptr, nullptr, 0,
                                                  nullptr),
        "fill an image");
  check(ze().CommandListClose(list_.get()), "close a command list");
}

void Queue::start() {
  ze_command_list_handle_t list = list_.get();
  check(ze().CommandQueueExecuteCommandLists(queue_.get(), 1, &list, fence_.get()),
        "start its work");
  is_running_ = true;
}

void Queue::wait() {
  is_running_ = false;
  check(ze().FenceHostSynchronize(fence_.get(), UINT64_MAX), "finish its work");
}

Seconds Queue::device_time() const {
  ze_kernel_timestamp_result_t first{};
  ze_kernel_timestamp_result_t last{};
  if (used_events_ == 0 || description_.ticks_per_second == 0 ||
      ze().EventQueryKernelTimestamp(events_[0].get(), &first) != ZE_RESULT_SUCCESS ||
      ze().EventQueryKernelTimestamp(events_[used_events_ - 1].get(), &last) != ZE_RESULT_SUCCESS) {
    return 0s;
  }
  // The counter may have only 32 bits, and then wraps every few minutes.
  const uint32_t bits = description_.timestamp_bits;
  const uint64_t mask = bits < 64 ? (uint64_t{1} << bits) - 1 : UINT64_MAX;
  const uint64_t ticks = (last.global.kernelEnd - first.global.kernelStart) & mask;
  return Seconds(static_cast<double>(ticks) / static_cast<double>(description_.ticks_per_second));
}

void Queue::clear() {
  check(ze().CommandListReset(list_.get()), "reset a command list");
  check(ze().FenceReset(fence_.get()), "reset a fence");
  while (used_events_ > 0) {
    check(ze().EventHostReset(events_[--used_events_].get()), "reset an event");
  }
}

ze_event_handle_t Queue::next_event() {
  if (!pool_) {
    const ze_event_pool_desc_t pool{
        .stype = ZE_STRUCTURE_TYPE_EVENT_POOL_DESC,
        .flags = ZE_EVENT_POOL_FLAG_HOST_VISIBLE | ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP,
        .count = 2};
    ze_device_handle_t device = description_.device;
    pool_ = create<ze_event_pool_handle_t>("create an event pool", ze().EventPoolCreate, context_,
                                           &pool, 1U, &device);
  }
  Owned<ze_event_handle_t>& event = events_.at(used_events_);
  if (!event) {
    // With no scope, so that no cache is flushed inside a batch. The fence does that at its end.
    const ze_event_desc_t place{.stype = ZE_STRUCTURE_TYPE_EVENT_DESC, .index = used_events_};
    event = create<ze_event_handle_t>("create an event", ze().EventCreate, pool_.get(), &place);
  }
  ++used_events_;
  return event.get();
}

void Queue::append(const Launch& launch, ze_event_handle_t event) const {
  const auto& built = static_cast<const OneApiKernel&>(*launch.kernel);
  ze_kernel_handle_t kernel = built.kernel.get();
  uint32_t index = 0;
  for (Buffer* argument : launch.buffers) {
    const OneApiBuffer& buffer = own(argument);
    const void* value = buffer.image ? static_cast<void*>(buffer.image.get()) : buffer.memory.get();
    check(ze().KernelSetArgumentValue(kernel, index++, sizeof value, &value), "set an argument");
  }
  for (const uint32_t& scalar : launch.scalars) {
    check(ze().KernelSetArgumentValue(kernel, index++, sizeof scalar, &scalar), "set an argument");
  }
  const ze_group_count_t groups{launch.groups, 1, 1};
  check(ze().CommandListAppendLaunchKernel(list_.get(), kernel, &groups, event, 0, nullptr),
        "launch the kernel");
}

void Queue::append(const Upload& copy, ze_event_handle_t event) const {
  append_copy(own(copy.to).memory.get() + copy.offset, copy.from.data(), copy.from.size(), event);
}

void Queue::append(const Download& copy, ze_event_handle_t event) const {
  append_copy(copy.to.data(), own(copy.from).memory.get() + copy.offset, copy.to.size(), event);
}

void Queue::append(const Copy& copy, ze_event_handle_t event) const {
  append_copy(own(copy.to).memory.get() + copy.to_offset,
              own(copy.from).memory.get() + copy.from_offset, copy.bytes, event);
}

void Queue::append(const Multiply& /*multiply*/, ze_event_handle_t /*event*/) {
  throw Failure(Cause::driver, "a call of oneMKL cannot be put into a command list");
}

void Queue::append_copy(void* to, const void* from, uint64_t bytes, ze_event_handle_t event) const {
  check(ze().CommandListAppendMemoryCopy(list_.get(), to, from, bytes, event, 0, nullptr),
        "copy memory");
}

}  // namespace clpeak::gpu::oneapi
