// A Level Zero driver for the real loader. It runs kernels on the CPU, and is as strict and as
// lazy as the specification allows. Beside CLPEAK_STAND_IN_DEVICES it reads:
//   CLPEAK_STAND_IN_FAULT  "lost:TEXT" or "hung:TEXT". A kernel with TEXT in its name then breaks
//                          the device for this process, or its own queue for good.
#pragma once

#include <level_zero/ze_ddi.h>

#include <atomic>
#include <functional>
#include <map>

#include "models.hpp"
#include "runtime.hpp"

// The header leaves these for a driver to define.
struct _ze_device_handle_t {
  stand_in::Model model;
  uint32_t index;
};

struct _ze_context_handle_t {
  std::atomic<int> children = 0;
};

namespace stand_in {

// Keeps count for a context, which may be destroyed only after all that it made.
class Child {
 public:
  explicit Child(ze_context_handle_t parent) : context(parent) { ++context->children; }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { --context->children; }

  ze_context_handle_t context;
};

template <class Object>
ze_result_t destroy(Object* object) {
  delete object;
  return ZE_RESULT_SUCCESS;
}

inline constexpr uint32_t compute_engine = 1;  // not 0, which a careless caller would assume
inline constexpr uint64_t allocation_limit = uint64_t{64} << 20;
inline constexpr uint64_t ticks_per_second = 19'200'000;

// Whether the range lies in an allocation of the context. It must not lie partly in any.
bool is_allocated(ze_context_handle_t context, const void* address, size_t bytes);

void fill(ze_global_dditable_t& table);
void fill(ze_driver_dditable_t& table);
void fill(ze_device_dditable_t& table);
void fill(ze_context_dditable_t& table);
void fill(ze_mem_dditable_t& table);
void fill(ze_image_dditable_t& table);
void fill(ze_module_dditable_t& table);
void fill(ze_module_build_log_dditable_t& table);
void fill(ze_kernel_dditable_t& table);
void fill(ze_command_queue_dditable_t& table);
void fill(ze_command_list_dditable_t& table);
void fill(ze_fence_dditable_t& table);
void fill(ze_event_pool_dditable_t& table);
void fill(ze_event_dditable_t& table);

}  // namespace stand_in

struct _ze_image_handle_t : stand_in::Child {
  using Child::Child;
  ~_ze_image_handle_t() { clReleaseMemObject(memory); }

  cl_mem memory = nullptr;
  std::array<size_t, 3> region{};
};

struct _ze_kernel_handle_t : stand_in::Child {
  using Child::Child;
  ~_ze_kernel_handle_t() { clReleaseKernel(kernel); }

  cl_kernel kernel = nullptr;
  std::string name;
  uint32_t subgroup = 0;
  size_t group_size = 0;
  std::vector<std::function<cl_int()>> arguments;  // each passes itself to the runtime
};
