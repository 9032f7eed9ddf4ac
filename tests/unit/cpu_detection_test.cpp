// Detection, replayed from the registers and files of machines that are not this one.
#include <map>

#include "core/text.hpp"
#include "core/units.hpp"
#include "cpu/features.hpp"
#include "cpu/topology.hpp"
#include "support/checks.hpp"

namespace clpeak::test {
namespace {

using Files = std::map<std::string, std::string>;
using Cpus = std::vector<uint32_t>;

// Leaf 0's eax, leaf 1's ecx and leaf 7's ebx.
cpu::Features intel(uint32_t last_leaf, uint32_t basic, uint32_t extended, uint64_t saved_state) {
  const auto cpuid = [=](uint32_t leaf) -> std::array<uint32_t, 4> {
    switch (leaf) {
      case 0:
        return {last_leaf, 0x756e6547, 0x6c65746e, 0x49656e69};
      case 0x80000000:
        return {0x80000008};
      case 0x80000002:
        return {0x65582020, 0x00206e6f};
      default:
        return {0, leaf == 7 ? extended : 0, leaf == 1 ? basic : 0};
    }
  };
  return cpu::decode_x86(cpuid, saved_state);
}

os::FileReader reader(const Files& files) {
  return [files](const std::string& path) {
    const auto found = files.find(path);
    return found == files.end() ? std::nullopt : std::optional(found->second + '\n');
  };
}

// Four cores of two threads, numbered side by side. Each pair of cores has an L3 of its own.
Files chiplets() {
  Files files{{"/proc/self/cgroup", "0::/pod/job"}};
  for (uint32_t cpu = 0; cpu < 8; ++cpu) {
    const std::string folder = concat("/sys/devices/system/cpu/cpu", cpu, '/');
    const std::string core = concat(cpu & 6, '-', cpu | 1);
    files[folder + "topology/thread_siblings_list"] = core;
    const auto add = [&](int index, int level, const char* type, const char* size,
                         const std::string& sharers) {
      const std::string cache = concat(folder, "cache/index", index, '/');
      files[cache + "level"] = concat(level);
      files[cache + "type"] = type;
      files[cache + "size"] = size;
      files[cache + "shared_cpu_list"] = sharers;
    };
    add(0, 1, "Instruction", "64K", core);
    add(1, 1, "Data", "32K", core);
    add(2, 2, "Unified", "512K", core);
    add(3, 3, "Unified", "32768K", concat(cpu & 4, '-', cpu | 3));
  }
  return files;
}

}  // namespace

TEST_CASE("an instruction set counts if the processor has it and the system saves its registers") {
  const cpu::Features skylake_server = intel(0x16, 0x7ffefbff, 0xd39ffffb, 0xe7);
  CHECK(skylake_server.vendor == "GenuineIntel");
  CHECK(skylake_server.name == "Xeon");
  CHECK(skylake_server.avx512);

  const cpu::Features without_zmm_state = intel(0x16, 0x7ffefbff, 0xd39ffffb, 0x07);
  CHECK(without_zmm_state.avx2_fma);
  CHECK_FALSE(without_zmm_state.avx512);
  CHECK_FALSE(intel(0x16, 0x7ffefbff, 0xd39ffffb, 0x03).avx2_fma);

  const cpu::Features haswell = intel(0x0d, 0x7ffafbff, 0x000027ab, 0xe7);
  CHECK(haswell.avx2_fma);
  CHECK_FALSE(haswell.avx512);

  const cpu::Features ivy_bridge = intel(0x0d, 0x7fbae3ff, 0x00000281, 0x07);
  CHECK_FALSE(ivy_bridge.avx2_fma);
  CHECK(cpu::usable_kernels(ivy_bridge).size() == 1);

  // A hypervisor may hide FMA alone, or leaf 7, which then answers with another leaf's bits.
  CHECK_FALSE(intel(0x0d, 0x7ffaebff, 0x000027ab, 0x07).avx2_fma);
  CHECK_FALSE(intel(0x05, 0x7ffafbff, 0xffffffff, 0xe7).avx2_fma);
}

TEST_CASE("caches are summed over their instances, and cores come before second threads") {
  const cpu::Topology topology = cpu::read_topology({0, 1, 2, 3, 4, 5, 6, 7}, reader(chiplets()));
  CHECK(topology.cpus == Cpus{0, 2, 4, 6, 1, 3, 5, 7});
  CHECK(topology.cache_bytes[0] == 128 * KiB);
  CHECK(topology.cache_bytes[1] == 2 * MiB);
  CHECK(topology.last_level_cache_bytes() == 64 * MiB);
}

TEST_CASE("only allowed CPUs and their caches count") {
  const cpu::Topology topology = cpu::read_topology({4, 5, 7}, reader(chiplets()));
  CHECK(topology.cpus == Cpus{4, 7, 5});
  CHECK(topology.last_level_cache_bytes() == 32 * MiB);
  CHECK(cpu::read_topology({3, 9}, reader({})).cpus == Cpus{3, 9});
}

TEST_CASE("the tightest cgroup quota limits the threads") {
  const auto cpus_under = [](const char* pod, const char* job) {
    Files files = chiplets();
    files["/sys/fs/cgroup/pod/cpu.max"] = pod;
    files["/sys/fs/cgroup/pod/job/cpu.max"] = job;
    return cpu::read_topology({0, 1, 2, 3}, reader(files)).cpus;
  };
  CHECK(cpus_under("250000 100000", "300000 100000") == Cpus{0, 2});
  CHECK(cpus_under("max 100000", "50000 100000") == Cpus{0});
  CHECK(cpus_under("max 100000", "max 100000").size() == 4);
  CHECK(cpus_under("6400000 100000", "1 0").size() == 4);
}

TEST_CASE("version 1 cgroups are read too") {
  Files files{{"/proc/self/cgroup", "5:memory:/box\n3:cpu,cpuacct:/box"},
              {"/proc/meminfo", "MemAvailable:    8388608 kB"},
              {"/sys/fs/cgroup/memory/box/memory.limit_in_bytes", concat(GiB)},
              {"/sys/fs/cgroup/cpu/box/cpu.cfs_period_us", "100000"},
              {"/sys/fs/cgroup/cpu/box/cpu.cfs_quota_us", "150000"}};
  CHECK(os::cpu_quota(reader(files)).value_or(0) == 1.5);
  CHECK(os::available_memory_bytes(reader(files)) == GiB);
  files["/sys/fs/cgroup/cpu/box/cpu.cfs_quota_us"] = "-1";
  CHECK_FALSE(os::cpu_quota(reader(files)).has_value());
}

TEST_CASE("available memory is what the cgroup leaves, with its idle file cache") {
  Files files{{"/proc/self/cgroup", "0::/job"},
              {"/proc/meminfo", "MemFree:  1 kB\nMemAvailable:    8388608 kB"},
              {"/sys/fs/cgroup/job/memory.max", "max"},
              {"/sys/fs/cgroup/job/memory.current", concat(3 * GiB)},
              {"/sys/fs/cgroup/job/memory.stat", concat("anon 5\ninactive_file ", GiB)}};
  CHECK(os::available_memory_bytes(reader(files)) == 8 * GiB);
  files["/sys/fs/cgroup/job/memory.max"] = concat(5 * GiB);
  CHECK(os::available_memory_bytes(reader(files)) == 3 * GiB);
  files["/sys/fs/cgroup/job/memory.max"] = concat(GiB);
  CHECK(os::available_memory_bytes(reader(files)) == 0);
}

}  // namespace clpeak::test
