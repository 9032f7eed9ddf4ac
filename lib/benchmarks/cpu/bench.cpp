#include "benchmarks/cpu/bench.hpp"

#include <utility>

#include "benchmarks/cpu/compute.hpp"
#include "benchmarks/cpu/global_bandwidth.hpp"
#include "cpu/features.hpp"
#include "cpu/topology.hpp"
#include "os/files.hpp"
#include "os/host.hpp"

namespace clpeak {
namespace cpu {
namespace {

class CpuBench final : public Bench {
 public:
  CpuBench(const DeviceInfo& info, std::vector<const KernelTable*> tables,
           std::vector<uint32_t> cpus, Monitor& monitor)
      : session_{info, std::move(tables), monitor}, cpus_(std::move(cpus)) {}

  std::vector<Row> plan(std::string_view test) override {
    if (test.starts_with("compute.")) {
      return plan_compute(session_, test);
    }
    return plan_global_bandwidth(session_, arena_, test);
  }

  void open() override { session_.team.emplace(cpus_); }

  void warm_up() override {
    const ArithmeticEntry& widest = session_.tables.back()->arithmetic[0];
    clpeak::warm_up(*make_arithmetic_workload(session_, widest, session_.info.compute_units),
                    session_.monitor);
  }

 private:
  Session session_;
  std::vector<uint32_t> cpus_;
  Arena arena_{session_};
};

DeviceInfo describe(const Topology& topology, const KernelTable& widest) {
  const Features features = detect_features();
  const auto khz = os::read_file(
      concat("/sys/devices/system/cpu/cpu", topology.cpus[0], "/cpufreq/cpuinfo_max_freq"));
  return {.type = DeviceType::cpu,
          .name = features.name,
          .vendor = features.vendor,
          .platform = "CPU",
          .architecture = os::machine_name(),
          .compute_types = CLPEAK_TYPE_BIT(CLPEAK_TYPE_FP32) | CLPEAK_TYPE_BIT(CLPEAK_TYPE_FP64),
          .compute_units = static_cast<uint32_t>(topology.cpus.size()),
          .max_clock_mhz =
              static_cast<uint32_t>(parse_unsigned(trim(khz.value_or(""))).value_or(0) / 1000),
          .vector_bytes = widest.vector_bytes,
          .l1_cache_bytes = topology.cache_bytes[0],
          .l2_cache_bytes = topology.cache_bytes[1],
          .last_level_cache_bytes = topology.last_level_cache_bytes(),
          .memory_bytes = os::physical_memory_bytes(),
          .max_allocation_bytes = os::available_memory_bytes(os::read_file)};
}

}  // namespace
}  // namespace cpu

Target cpu_target() {
  return cpu_target(cpu::usable_kernels(cpu::detect_features()));
}

Target cpu_target(std::vector<const cpu::KernelTable*> tables) {
  const cpu::Topology topology = cpu::read_topology(os::allowed_cpus(), os::read_file);
  const DeviceInfo info = cpu::describe(topology, *tables.back());
  return {info, [info, tables = std::move(tables), cpus = topology.cpus](Monitor& monitor) {
            return std::make_unique<cpu::CpuBench>(info, tables, cpus, monitor);
          }};
}

}  // namespace clpeak
