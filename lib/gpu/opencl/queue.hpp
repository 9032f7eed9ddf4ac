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
  std::shared_ptr<Owned<cl_program>> program;
  Owned<cl_kernel> kernel;
};

class Queue {
 public:
  // Events cost time, so a queue that the host times has none.
  enum class Timer { off, on };

  Queue(cl_context context, cl_device_id device, Timer timer);

  cl_command_queue handle() const { return queue_.get(); }

  void start(const Commands& commands);
  void finish();
  // Zero, which the sampler does not believe, if the driver does not tell.
  Seconds device_time(Seconds tick) const;

 private:
  void enqueue(const Launch& launch, cl_event* event) const;
  void enqueue(const Upload& copy, cl_event* event) const;
  void enqueue(const Download& copy, cl_event* event) const;
  void enqueue(const Copy& copy, cl_event* event) const;
  void enqueue(const Multiply& multiply, cl_event* event) const;

  Timer timer_;
  Owned<cl_command_queue> queue_;
  std::vector<Owned<cl_event>> events_;
};

}  // namespace clpeak::gpu::opencl
