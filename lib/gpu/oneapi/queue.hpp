// Runs commands in strict order on one engine. After any failure it is good only for destroying.
#pragma once

#include <array>

#include "gpu/device.hpp"
#include "gpu/oneapi/description.hpp"

namespace clpeak::gpu::oneapi {

class Queue {
 public:
  Queue(ze_context_handle_t context, const DeviceDescription& description, uint32_t engine);
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  ~Queue();

  // Timestamps cost time, so what the host times has none.
  enum class Timer { off, on };

  void record(const Commands& commands, Timer timer);
  void record_image_fill(Buffer& image, Buffer& texels);
  void start();
  void wait();
  // Zero, which the sampler does not believe, if the driver does not tell.
  Seconds device_time() const;
  // Before the next recording, and before anything that the last one used is freed.
  void clear();

 private:
  void append(const Launch& launch, ze_event_handle_t event) const;
  void append(const Upload& copy, ze_event_handle_t event) const;
  void append(const Download& copy, ze_event_handle_t event) const;
  void append(const Copy& copy, ze_event_handle_t event) const;
  static void append(const Multiply& multiply, ze_event_handle_t event);
  void append_copy(void* to, const void* from, uint64_t bytes, ze_event_handle_t event) const;
  ze_event_handle_t next_event();

  ze_context_handle_t context_;
  const DeviceDescription& description_;
  Owned<ze_event_pool_handle_t> pool_;
  std::array<Owned<ze_event_handle_t>, 2> events_;  // of the first command and of the last
  uint32_t used_events_ = 0;
  Owned<ze_command_queue_handle_t> queue_;
  Owned<ze_fence_handle_t> fence_;
  Owned<ze_command_list_handle_t> list_;
  bool is_running_ = false;
};

}  // namespace clpeak::gpu::oneapi
