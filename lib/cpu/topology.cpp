#include "cpu/topology.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/text.hpp"
#include "core/units.hpp"

namespace clpeak::cpu {
namespace {

std::string cpu_file(const os::FileReader& read, uint32_t cpu, const std::string& name) {
  return std::string(
      trim(read(concat("/sys/devices/system/cpu/cpu", cpu, '/', name)).value_or("")));
}

std::vector<uint32_t> cores_first(const std::vector<uint32_t>& allowed,
                                  const os::FileReader& read) {
  std::map<std::string, uint32_t> seen_on_core;
  std::map<uint32_t, uint32_t> rank;
  for (const uint32_t cpu : allowed) {
    const std::string core = cpu_file(read, cpu, "topology/thread_siblings_list");
    rank[cpu] = core.empty() ? 0 : seen_on_core[core]++;
  }
  std::vector<uint32_t> cpus = allowed;
  std::ranges::stable_sort(cpus, {}, [&](uint32_t cpu) { return rank[cpu]; });
  return cpus;
}

uint64_t parse_size(std::string_view text) {
  const uint64_t unit = text.ends_with('K') ? KiB : text.ends_with('M') ? MiB : 1;
  text.remove_suffix(unit == 1 ? 0 : 1);
  return unit * parse_unsigned(text).value_or(0);
}

}  // namespace

uint64_t Topology::last_level_cache_bytes() const {
  const auto last = std::find_if(cache_bytes.rbegin(), cache_bytes.rend(), std::identity());
  return last == cache_bytes.rend() ? 0 : *last;
}

Topology read_topology(const std::vector<uint32_t>& allowed, const os::FileReader& read) {
  Topology topology{cores_first(allowed, read)};
  // More threads than the quota would be stopped for part of every period.
  if (const auto quota = os::cpu_quota(read)) {
    topology.cpus.resize(std::clamp<size_t>(static_cast<size_t>(*quota), 1, allowed.size()));
  }
  std::set<std::string> instances;
  for (const uint32_t cpu : topology.cpus) {
    for (int index = 0;; ++index) {
      const auto field = [&](const char* name) {
        return cpu_file(read, cpu, concat("cache/index", index, '/', name));
      };
      const uint64_t level = parse_unsigned(field("level")).value_or(0);
      if (level == 0 || level > topology.cache_bytes.size()) {
        break;
      }
      if (field("type") != "Instruction" &&
          instances.insert(concat(level, ' ', field("shared_cpu_list"))).second) {
        topology.cache_bytes[level - 1] += parse_size(field("size"));
      }
    }
  }
  return topology;
}

}  // namespace clpeak::cpu
