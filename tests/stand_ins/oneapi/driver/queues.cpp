// The stand-in driver's lists, queues, fences and events. Work runs only once it is waited for,
// and commands with no barrier between them run backwards.
#include <chrono>
#include <cstring>
#include <deque>
#include <utility>

#include "driver.hpp"

struct _ze_event_pool_handle_t : stand_in::Child {
  using Child::Child;
};

struct _ze_event_handle_t : stand_in::Child {
  using Child::Child;

  bool is_signalled = false;
  ze_kernel_timestamp_data_t ticks{};
};

struct _ze_command_list_handle_t : stand_in::Child {
  struct Step {
    std::function<void()> work;
    ze_event_handle_t event;
    std::string kernel;
  };

  using Child::Child;

  uint32_t engine = 0;
  std::vector<std::deque<Step>> stages{1};  // between barriers
  bool is_closed = false;
  bool is_pending = false;
};

struct _ze_command_queue_handle_t : stand_in::Child {
  using Child::Child;

  uint32_t engine = 0;
  bool is_hung = false;
};

struct _ze_fence_handle_t : stand_in::Child {
  using Child::Child;

  ze_command_queue_handle_t queue = nullptr;
  ze_command_list_handle_t list = nullptr;  // until it is reset
};

namespace stand_in {
namespace {

using List = _ze_command_list_handle_t;

bool is_lost = false;

ze_result_t append(List* list, uint32_t waits, List::Step step) {
  require(!list->is_closed, "a closed list is appended to");
  require(waits == 0, "the stand-in does not wait for events");
  list->stages.back().push_front(std::move(step));
  return ZE_RESULT_SUCCESS;
}

ze_result_t append_launch(List* list, ze_kernel_handle_t kernel, const ze_group_count_t* groups,
                          ze_event_handle_t event, uint32_t waits, ze_event_handle_t* /*events*/) {
  require(list->engine == compute_engine, "a kernel is given to an engine that only copies");
  require(groups->groupCountY == 1 && groups->groupCountZ == 1, "a launch has several dimensions");
  const auto launch = [kernel, arguments = kernel->arguments, size = kernel->group_size,
                       items = kernel->group_size * groups->groupCountX] {
    for (const auto& pass : arguments) {
      require(pass && pass() == CL_SUCCESS, "an argument is missing or of the wrong kind");
    }
    require(clEnqueueNDRangeKernel(runtime().queue, kernel->kernel, 1, nullptr, &items, &size, 0,
                                   nullptr, nullptr) == CL_SUCCESS &&
                clFinish(runtime().queue) == CL_SUCCESS,
            "the runtime refuses the launch");
  };
  return append(list, waits, {launch, event, kernel->name});
}

ze_result_t append_copy(List* list, void* to, const void* from, size_t bytes,
                        ze_event_handle_t event, uint32_t waits, ze_event_handle_t* /*events*/) {
  const auto copy = [=] {
    const bool reads_ours = is_allocated(list->context, from, bytes);
    require(is_allocated(list->context, to, bytes) || reads_ours, "a copy meets no allocation");
    std::memcpy(to, from, bytes);
  };
  return append(list, waits, {copy, event});
}

ze_result_t append_image_fill(List* list, ze_image_handle_t image, const void* from,
                              const ze_image_region_t* region, ze_event_handle_t event,
                              uint32_t waits, ze_event_handle_t* /*events*/) {
  const auto copy = [=] {
    constexpr std::array<size_t, 3> origin{};
    require(region == nullptr &&
                is_allocated(list->context, from, 16 * image->region[0] * image->region[1]) &&
                clEnqueueWriteImage(runtime().queue, image->memory, CL_TRUE, origin.data(),
                                    image->region.data(), 0, 0, from, 0, nullptr,
                                    nullptr) == CL_SUCCESS,
            "an image is not filled whole from an allocation");
  };
  return append(list, waits, {copy, event});
}

bool is_faulty(std::string_view kind, const std::string& kernel) {
  const std::string fault = variable("CLPEAK_STAND_IN_FAULT");
  return fault.starts_with(kind) && kernel.find(fault.substr(kind.size())) != std::string::npos;
}

ze_result_t health_of(ze_command_queue_handle_t queue) {
  if (is_lost) {
    return ZE_RESULT_ERROR_DEVICE_LOST;
  }
  return queue->is_hung ? ZE_RESULT_ERROR_UNKNOWN : ZE_RESULT_SUCCESS;
}

void run(const List& list, ze_command_queue_handle_t queue) {
  // The 32-bit counter wraps during every list.
  const auto start = std::chrono::steady_clock::now();
  const auto ticks = [start] {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    return (UINT32_MAX - 20 + static_cast<uint64_t>(taken.count() * ticks_per_second)) & UINT32_MAX;
  };
  for (const auto& stage : list.stages) {
    for (const List::Step& step : stage) {
      is_lost = is_lost || is_faulty("lost:", step.kernel);
      queue->is_hung = queue->is_hung || is_faulty("hung:", step.kernel);
      if (health_of(queue) != ZE_RESULT_SUCCESS) {
        return;
      }
      const uint64_t before = ticks();
      step.work();
      if (step.event != nullptr) {
        require(!std::exchange(step.event->is_signalled, true), "an event was not reset");
        step.event->ticks = {before, ticks()};
      }
    }
  }
}

}  // namespace

void fill(ze_command_list_dditable_t& table) {
  table.pfnCreate = [](ze_context_handle_t context, ze_device_handle_t device,
                       const ze_command_list_desc_t* wanted, List** list) {
    const uint32_t engine = wanted->commandQueueGroupOrdinal;
    require(engine == compute_engine || (engine == 0 && device->model.copy_engine),
            "no such engine");
    *list = new List(context);
    (*list)->engine = engine;
    return ZE_RESULT_SUCCESS;
  };
  table.pfnDestroy = [](List* list) {
    require(!list->is_pending, "a list is destroyed while it runs");
    return destroy(list);
  };
  table.pfnClose = [](List* list) {
    list->is_closed = true;
    return ZE_RESULT_SUCCESS;
  };
  table.pfnReset = [](List* list) {
    require(!list->is_pending, "a list is reset while it runs");
    list->stages.assign(1, {});
    list->is_closed = false;
    return ZE_RESULT_SUCCESS;
  };
  table.pfnAppendBarrier = [](List* list, ze_event_handle_t event, uint32_t waits,
                              ze_event_handle_t*) {
    require(event == nullptr && waits == 0, "the stand-in's barriers take no events");
    list->stages.emplace_back();
    return ZE_RESULT_SUCCESS;
  };
  table.pfnAppendLaunchKernel = append_launch;
  table.pfnAppendMemoryCopy = append_copy;
  table.pfnAppendImageCopyFromMemory = append_image_fill;
}

void fill(ze_command_queue_dditable_t& table) {
  table.pfnCreate = [](ze_context_handle_t context, ze_device_handle_t,
                       const ze_command_queue_desc_t* wanted, ze_command_queue_handle_t* queue) {
    *queue = new _ze_command_queue_handle_t(context);
    (*queue)->engine = wanted->ordinal;
    return ZE_RESULT_SUCCESS;
  };
  table.pfnDestroy = destroy;
  table.pfnExecuteCommandLists = [](ze_command_queue_handle_t queue, uint32_t count, List** lists,
                                    ze_fence_handle_t fence) {
    require(count == 1 && lists[0]->is_closed && lists[0]->engine == queue->engine,
            "a list is open, or for another engine");
    require(fence != nullptr && fence->queue == queue && fence->list == nullptr,
            "a fence is another queue's, or was not reset");
    fence->list = lists[0];
    lists[0]->is_pending = health_of(queue) == ZE_RESULT_SUCCESS;
    return health_of(queue);
  };
}

void fill(ze_fence_dditable_t& table) {
  table.pfnCreate = [](ze_command_queue_handle_t queue, const ze_fence_desc_t*,
                       ze_fence_handle_t* fence) {
    *fence = new _ze_fence_handle_t(queue->context);
    (*fence)->queue = queue;
    return ZE_RESULT_SUCCESS;
  };
  table.pfnDestroy = destroy;
  table.pfnHostSynchronize = [](ze_fence_handle_t fence, uint64_t) {
    require(fence->list != nullptr, "a fence is waited for that nothing signals");
    if (std::exchange(fence->list->is_pending, false)) {
      run(*fence->list, fence->queue);
    }
    return health_of(fence->queue);
  };
  table.pfnReset = [](ze_fence_handle_t fence) {
    fence->list = nullptr;
    return ZE_RESULT_SUCCESS;
  };
}

void fill(ze_event_pool_dditable_t& table) {
  table.pfnCreate = [](ze_context_handle_t context, const ze_event_pool_desc_t* wanted, uint32_t,
                       ze_device_handle_t*, ze_event_pool_handle_t* pool) {
    require((wanted->flags & ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP) != 0, "a pool has no timestamps");
    *pool = new _ze_event_pool_handle_t(context);
    return ZE_RESULT_SUCCESS;
  };
  table.pfnDestroy = destroy;
}

void fill(ze_event_dditable_t& table) {
  table.pfnCreate = [](ze_event_pool_handle_t pool, const ze_event_desc_t*,
                       ze_event_handle_t* event) {
    *event = new _ze_event_handle_t(pool->context);
    return ZE_RESULT_SUCCESS;
  };
  table.pfnDestroy = destroy;
  table.pfnHostReset = [](ze_event_handle_t event) {
    event->is_signalled = false;
    return ZE_RESULT_SUCCESS;
  };
  table.pfnQueryKernelTimestamp = [](ze_event_handle_t event, ze_kernel_timestamp_result_t* times) {
    *times = {event->ticks, event->ticks};
    return event->is_signalled ? ZE_RESULT_SUCCESS : ZE_RESULT_NOT_READY;
  };
}

}  // namespace stand_in
