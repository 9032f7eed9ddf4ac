// All that a benchmark sees of a GPU API. Failures are thrown as Failure.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "gpu/kernel_spec.hpp"
#include "os/load.hpp"
#include "records/device_info.hpp"
#include "records/monitor.hpp"
#include "records/timing.hpp"
#include "records/warning.hpp"
#include "specs/gemm.hpp"
#include "support/error.hpp"

namespace clpeak::gpu {

inline constexpr uint32_t preferred_group_size = 256;

// Device memory, or an image. Nothing that a device makes may outlive it.
class Buffer {
 public:
  virtual ~Buffer() = default;
};

// Host memory that the device reaches directly.
class Pinned {
 public:
  virtual ~Pinned() = default;

  std::span<std::byte> bytes;
};

// A vendor library's GEMM, ready to be called.
class Gemm {
 public:
  virtual ~Gemm() = default;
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
  const Pinned* pinned = nullptr;  // what `from` is a part of, if it is pinned
};

struct Download {
  Buffer* from;
  uint64_t offset;
  std::span<std::byte> to;
  const Pinned* pinned = nullptr;
};

struct Copy {
  Buffer* to;
  uint64_t to_offset;
  Buffer* from;
  uint64_t from_offset;
  uint64_t bytes;
};

struct Multiply {
  const Gemm* gemm;
  Buffer* a;
  Buffer* b;
  Buffer* c;
};

using Command = std::variant<Launch, Upload, Download, Copy, Multiply>;
using Commands = std::vector<Command>;

// For an API that must pass such memory through a buffer of its own.
inline uint64_t pageable_bytes_in(const Commands& commands) {
  uint64_t bytes = 0;
  for (const Command& command : commands) {
    if (const auto* upload = std::get_if<Upload>(&command)) {
      bytes += upload->pinned != nullptr ? 0 : upload->from.size();
    } else if (const auto* download = std::get_if<Download>(&command)) {
      bytes += download->pinned != nullptr ? 0 : download->to.size();
    }
  }
  return bytes;
}

inline constexpr uint32_t most_launches_in_a_submit = 256;

class Device {
 public:
  virtual ~Device() = default;

  virtual std::unique_ptr<Buffer> allocate(uint64_t bytes) = 0;

  // May be called from several threads at once.
  virtual std::unique_ptr<Kernel> build(const KernelSpec& spec) = 0;

  // The same for several in one program, where the adapter allows that. Fails if any would.
  virtual std::vector<std::unique_ptr<Kernel>> build_together(
      std::span<const KernelSpec> /*specs*/) {
    throw Unsupported("the API builds one kernel at a time");
  }

  // Runs the commands in strict order, and waits for the last.
  virtual Timing submit(const Commands& commands) = 0;

  // The same by the host's clock alone, without what the device's timer costs. `alongside` runs
  // at the same time on a second queue; both must then be copies.
  virtual Seconds time_on_host(const Commands& commands, const Commands& alongside) = 0;

  // The same for pinned uploads and downloads, which take turns on one queue in small pieces.
  virtual Seconds time_interleaved(const Commands& /*uploads*/, const Commands& /*downloads*/) {
    throw Unsupported("the commands of one queue do not overlap");
  }

  virtual std::unique_ptr<Pinned> allocate_pinned(uint64_t bytes) = 0;

  // An image of texels of four 32-bit words, copied from `texels`, which holds them by rows.
  virtual std::unique_ptr<Buffer> make_image(Buffer& texels, uint32_t width, uint32_t height) = 0;

  // Memory on one of the adapter's peers, for Copy alone.
  virtual std::unique_ptr<Buffer> allocate_on_peer(uint32_t /*peer*/, uint64_t /*bytes*/) {
    throw Unsupported("the API has no copy between devices");
  }

  // Throws Unsupported if the library is absent or lacks the type.
  virtual std::unique_ptr<Gemm> prepare_gemm(const GemmSpec& /*spec*/) {
    throw Unsupported("the API has no GEMM library");
  }

  // From any thread. Does the slow part of preparing such a product, where it can be done ahead.
  virtual void load_gemm_kernels(const GemmSpec& /*spec*/) {}

  // It spins, as a sleep this short would overrun.
  virtual void idle_for(Seconds time) {
    for (const auto start = HostClock::now(); HostClock::now() - start < time;) {
    }
  }

  // So far, of the thread that waits for the device. A simulated device has a clock of its own.
  virtual Seconds time_kept_from_cpu() const { return os::time_kept_from_cpu(); }

  // Nothing if the API does not tell.
  virtual std::optional<uint64_t> free_memory_bytes() = 0;
};

// Why not; nothing for a kernel that can be built.
using Refusal = std::optional<std::string>;

struct MatrixOffer {
  std::vector<MatrixKernel> forms;
  std::string why_missing = "the API has no matrix instructions";  // for a type with no form
  std::optional<Warning> warning;                                  // for every row
  // An engine whose rows ask for a report instead. Until it has met hardware, the vendor's
  // GEMM stands beside it, so that the peak is at least that.
  std::optional<MatrixEngine> untried_engine;
};

struct Peer {
  uint32_t index;  // among the backend's devices
  bool direct;     // copies do not pass through the host
};

// A device before it is opened.
class Adapter {
 public:
  virtual ~Adapter() = default;

  virtual Refusal refuses(const KernelSpec& spec) const = 0;
  virtual Refusal refuses_gemm(DataType /*type*/) const { return "the API has no GEMM library"; }
  virtual const char* gemm_library_for(DataType /*type*/) const { return gemm_library; }
  // From any thread. Does what it can of the first `prepare_gemm` without the device.
  virtual void load_gemm_library() const {}
  virtual std::unique_ptr<Device> open(Monitor& monitor) const = 0;

  DeviceInfo info;
  uint32_t max_arithmetic_lanes = 1;  // the widest vector that the API's language computes on
  uint32_t max_access_lanes = 4;      // and the widest that it loads
  uint32_t max_groups = 1U << 22;     // in one launch
  uint64_t max_copied_bytes = 0;      // where a buffer that no kernel reads may be larger
  uint32_t max_image_side = 0;        // 0 without images
  uint32_t kernels_in_a_program = 1;  // at most; more where each program has a cost of its own
  bool compiles_in_turn = false;      // one kernel at a time in a process, into a shared cache
  bool has_copy_engines = false;      // which fetch from the host each time, past the caches
  bool loads_gemm_kernels_ahead = false;
  bool can_interleave_copies = false;
  bool has_met_hardware = true;      // otherwise every row asks for a report
  bool pays_for_dot_chains = false;  // at every trip of a loop, so that fewer chains are faster
  bool can_skip_l1 = true;           // it has a load that the first-level cache may not answer
  bool hides_its_gemm_sums = false;  // the library does not say in which type it sums fp16
  const char* gemm_library = "";
  MatrixOffer matrices;
  std::vector<Peer> peers;
  const char* why_no_peer = "the API has no copy between devices";
};

using Adapters = std::vector<std::unique_ptr<Adapter>>;

}  // namespace clpeak::gpu
