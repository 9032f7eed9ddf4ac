// Runs commands on one in-order queue.
#pragma once

#include <utility>
#include <vector>

#include "gpu/device.hpp"
#include "gpu/opencl/loader.hpp"

namespace clpeak::gpu::opencl {

struct OpenClBuffer final : Buffer {
  explicit OpenClBuffer(Owned<cl_mem> made) : memory(std::move(made)) {}

  Owned<cl_mem> memory;
};

inline cl_mem memory_of(const Buffer* buffer) {
  return static_cast<const OpenClBuffer*>(buffer)->memory.get();
}

struct OpenClKernel final : Kernel {
  Owned<cl_program> program;
  Owned<cl_kernel> kernel;
};

class Queue {
 public:
  Queue(cl_context context, cl_device_id device);

  cl_command_queue handle() const { return queue_.get(); }

  void start(const Commands& commands);
  void finish();
  // Zero, which the sampler does not believe, if the driver does not tell.
  Seconds device_time() const;

 private:
  cl_event enqueue(const Launch& launch) const;
  cl_event enqueue(const Upload& copy) const;
  cl_event enqueue(const Download& copy) const;
  cl_event enqueue(const Copy& copy) const;
  cl_event enqueue(const Multiply& multiply) const;

  Owned<cl_command_queue> queue_;
  std::vector<Owned<cl_event>> events_;
};

}  // namespace clpeak::gpu::opencl
