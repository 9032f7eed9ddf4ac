// An OpenCL device, opened. Everything here throws std::runtime_error.
#pragma once

#include <CL/cl.h>

#include <memory>
#include <span>
#include <string>
#include <type_traits>

namespace clpeak::tune {

template <class Handle>
using Held = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int(CL_API_CALL*)(Handle)>;

// For OpenCL's statuses, and CLBlast's.
void require_success(int status, const std::string& action);

class Queue {
 public:
  explicit Queue(const std::string& selector);

  cl_device_id device() const { return device_; }
  cl_command_queue get() const { return queue_.get(); }

  Held<cl_mem> allocate(size_t bytes) const;
  void write(cl_mem buffer, std::span<const std::byte> bytes) const;
  void read(cl_mem buffer, std::span<std::byte> bytes) const;

 private:
  cl_device_id device_;
  Held<cl_context> context_{nullptr, clReleaseContext};
  Held<cl_command_queue> queue_{nullptr, clReleaseCommandQueue};
};

}  // namespace clpeak::tune
