// All that a benchmark sees of a GPU API. Failures are thrown as Failure.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/device_info.hpp"
#include "core/monitor.hpp"
#include "core/workload.hpp"
#include "gpu/kernel_spec.hpp"

namespace clpeak::gpu {

inline constexpr uint32_t preferred_group_size = 256;

// Buffers and kernels must not outlive their device.
class Buffer {
 public:
  virtual ~Buffer() = default;
};

class Kernel {
 public:
  virtual ~Kernel() = default;

  uint32_t group_size = preferred_group_size;  // a power of two that this kernel can run with
  std::string build_log;
};

struct Launch {
  const Kernel* kernel;
  uint32_t groups;
  std::vector<Buffer*> buffers;
  std::vector<uint32_t> scalars;
};

struct Upload {
  Buffer* to;
  uint64_t offset;
  std::span<const std::byte> from;
};

struct Download {
  Buffer* from;
  uint64_t offset;
  std::span<std::byte> to;
};

using Command = std::variant<Launch, Upload, Download>;

class Device {
 public:
  virtual ~Device() = default;

  virtual std::unique_ptr<Buffer> allocate(uint64_t bytes) = 0;

  // May be called from several threads at once.
  virtual std::unique_ptr<Kernel> build(const KernelSpec& spec) = 0;

  // Runs the commands in strict order, and waits for the last.
  virtual Timing submit(const std::vector<Command>& commands) = 0;

  // Nothing if the API does not tell.
  virtual std::optional<uint64_t> free_memory_bytes() = 0;
};

// Why not; nothing for a kernel that can be built.
using Refusal = std::optional<std::string>;

// A device before it is opened.
class Adapter {
 public:
  virtual ~Adapter() = default;

  virtual Refusal refuses(const KernelSpec& spec) const = 0;
  virtual std::unique_ptr<Device> open(Monitor& monitor) const = 0;

  DeviceInfo info;
  uint32_t max_arithmetic_lanes = 1;  // the widest vector that the API's language computes on
  uint32_t max_access_lanes = 4;      // and the widest that it loads
  uint32_t max_groups = 1U << 22;     // in one launch
};

using Adapters = std::vector<std::unique_ptr<Adapter>>;

}  // namespace clpeak::gpu
