#pragma once

#include "benchmarks/gpu/sweep.hpp"

namespace clpeak::gpu {

// The arrays that a test's variants share, each made and filled on the device when first needed.
class StreamArrays {
 public:
  // `size` is asked once the device is open. It gives each array's bytes: a power of two.
  StreamArrays(Session& session, std::function<uint64_t()> size);

  static StreamKernel fill_kernel(const DeviceInfo& device);

  uint64_t bytes();
  Buffer& a() { return filled(a_, key_a); }
  Buffer& b() { return filled(b_, key_b); }
  // Filled too, so that its pages exist before anything is timed.
  Buffer& out() { return filled(out_, 0); }

  // Where the last launch stopped, so that short ones do not meet what it left in a cache.
  uint64_t next_byte = 0;

 private:
  Buffer& filled(std::unique_ptr<Buffer>& buffer, uint32_t key);

  Session& session_;
  std::function<uint64_t()> size_;
  uint64_t bytes_ = 0;
  std::unique_ptr<Buffer> a_;
  std::unique_ptr<Buffer> b_;
  std::unique_ptr<Buffer> out_;
};

// A unit is one tile. Every row of the workload carries `warnings`.
std::unique_ptr<Workload> make_stream_workload(Session& session, StreamArrays& arrays,
                                               const StreamKernel& spec,
                                               std::vector<std::string> warnings);

}  // namespace clpeak::gpu
