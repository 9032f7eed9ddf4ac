#include "cpu/topology.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "core/text.hpp"
#include "core/units.hpp"

namespace clpeak::cpu {
namespace {

// What /sys says of one CPU.
struct Listed {
  LogicalCpu cpu;
  uint32_t thread_of_its_core = 0;
  uint64_t capacity = 0;
  uint32_t line_bytes = 0;
  std::array<std::string, cache_levels> sharers;
};

// Such as "0-3,8".
std::vector<uint32_t> parse_list(const std::optional<std::string>& text) {
  constexpr uint64_t most = 1 << 16;
  std::vector<uint32_t> numbers;
  for (const std::string& range : split(text.value_or(""), ',')) {
    const std::vector<std::string> ends = split(range, '-');
    const auto first = ends.empty() ? std::nullopt : parse_unsigned(ends.front());
    for (uint64_t number = first.value_or(most);
         number < most && number <= parse_unsigned(ends.back()).value_or(0); ++number) {
      numbers.push_back(static_cast<uint32_t>(number));
    }
  }
  return numbers;
}

uint64_t parse_size(std::string_view text) {
  const uint64_t unit = text.ends_with('K') ? KiB : text.ends_with('M') ? MiB : 1;
  text.remove_suffix(unit == 1 ? 0 : 1);
  return unit * parse_unsigned(text).value_or(0);
}

std::string cpu_file(const os::FileReader& read, uint32_t cpu, const std::string& name) {
  return std::string(
      trim(read(concat("/sys/devices/system/cpu/cpu", cpu, '/', name)).value_or("")));
}

Listed read_cpu(uint32_t id, const os::FileReader& read) {
  const auto number = [&](const std::string& name) { return parse_size(cpu_file(read, id, name)); };
  Listed listed{.cpu = {.id = id}, .capacity = number("cpu_capacity")};
  listed.cpu.max_clock_mhz = static_cast<uint32_t>(number("cpufreq/cpuinfo_max_freq") / 1000);
  if (const auto text = cpu_file(read, id, "regs/identification/midr_el1"); text.size() > 2) {
    const uint64_t midr = parse_unsigned(text.substr(2), 16).value_or(0);
    listed.cpu.arm_core = static_cast<uint32_t>((midr >> 12 & 0xff000) | (midr >> 4 & 0xfff));
  }
  for (int index = 0;; ++index) {
    const std::string cache = concat("cache/index", index, '/');
    const uint64_t level = number(cache + "level");
    if (level == 0 || level > cache_levels) {
      return listed;
    }
    if (cpu_file(read, id, cache + "type") != "Instruction") {
      listed.cpu.caches[level - 1].bytes = number(cache + "size");
      listed.sharers[level - 1] = cpu_file(read, id, cache + "shared_cpu_list");
      if (level == 1) {
        listed.line_bytes = static_cast<uint32_t>(number(cache + "coherency_line_size"));
      }
    }
  }
}

std::vector<Listed> read_cpus(const std::vector<uint32_t>& allowed, const os::FileReader& read) {
  std::map<uint32_t, uint32_t> nodes;
  for (const uint32_t node : parse_list(read("/sys/devices/system/node/online"))) {
    for (const uint32_t id :
         parse_list(read(concat("/sys/devices/system/node/node", node, "/cpulist")))) {
      nodes[id] = node;
    }
  }
  const std::vector<uint32_t> atoms = parse_list(read("/sys/devices/cpu_atom/cpus"));
  std::map<std::string, uint32_t> seen_on_core;
  std::vector<Listed> all;
  for (const uint32_t id : allowed) {
    Listed& listed = all.emplace_back(read_cpu(id, read));
    listed.cpu.node = nodes[id];
    listed.cpu.is_atom = std::ranges::count(atoms, id) > 0;
    const std::string core = cpu_file(read, id, "topology/thread_siblings_list");
    listed.thread_of_its_core = core.empty() ? 0 : seen_on_core[core]++;
  }
  return all;
}

// Favoured cores of one design are a few percent faster than the rest.
bool is_same_kind(const Listed& faster, const Listed& other) {
  const auto design = [](const LogicalCpu& cpu) {
    return std::tuple(cpu.is_atom, cpu.arm_core, cpu.caches[1].bytes, cpu.caches[2].bytes);
  };
  const auto is_near = [](uint64_t high, uint64_t low) { return 100 * low >= 85 * high; };
  return design(faster.cpu) == design(other.cpu) && is_near(faster.capacity, other.capacity) &&
         is_near(faster.cpu.max_clock_mhz, other.cpu.max_clock_mhz);
}

void sort_into_kinds(std::vector<Listed>& all) {
  std::ranges::stable_sort(all, std::greater(), [](const Listed& listed) {
    return std::tuple(!listed.cpu.is_atom, listed.capacity, listed.cpu.max_clock_mhz);
  });
  std::vector<const Listed*> kinds;
  for (Listed& listed : all) {
    const auto kind = std::ranges::find_if(
        kinds, [&](const Listed* first) { return is_same_kind(*first, listed); });
    listed.cpu.kind = static_cast<uint32_t>(kind - kinds.begin());
    if (kind == kinds.end()) {
      kinds.push_back(&listed);
    }
  }
  std::ranges::stable_sort(all, {}, [](const Listed& listed) {
    return std::pair(listed.thread_of_its_core, listed.cpu.kind);
  });
}

}  // namespace

uint64_t LogicalCpu::last_level_cache_bytes() const {
  const auto last = std::find_if(caches.rbegin(), caches.rend(), std::mem_fn(&Cache::bytes));
  return last == caches.rend() ? 0 : last->bytes;
}

std::vector<uint32_t> Topology::ids() const {
  std::vector<uint32_t> all(cpus.size());
  std::ranges::transform(cpus, all.begin(), &LogicalCpu::id);
  return all;
}

std::vector<uint32_t> Topology::firsts_of_their_kind() const {
  std::vector<uint32_t> firsts;
  for (uint32_t place = 0; place < cores; ++place) {
    if (place == 0 || cpus[place].kind != cpus[place - 1].kind) {
      firsts.push_back(place);
    }
  }
  return firsts;
}

uint64_t Topology::cache_bytes(uint32_t level) const {
  double bytes = 0;
  for (const LogicalCpu& cpu : cpus) {
    const Cache& cache = cpu.caches.at(level - 1);
    bytes += static_cast<double>(cache.bytes) / cache.users;
  }
  return static_cast<uint64_t>(std::llround(bytes));
}

uint64_t Topology::last_level_cache_bytes() const {
  uint64_t bytes = 0;
  for (uint32_t level = cache_levels; level > 0 && bytes == 0; --level) {
    bytes = cache_bytes(level);
  }
  return bytes;
}

Topology read_topology(const std::vector<uint32_t>& allowed, const os::FileReader& read) {
  std::vector<Listed> all = read_cpus(allowed, read);
  sort_into_kinds(all);
  // More threads than the quota would be stopped for part of every period.
  if (const auto quota = os::cpu_quota(read)) {
    all.resize(std::clamp<size_t>(static_cast<size_t>(*quota), 1, all.size()));
  }
  std::map<std::pair<uint32_t, std::string>, uint32_t> users;
  for (const Listed& listed : all) {
    for (uint32_t level = 0; level < cache_levels; ++level) {
      ++users[{level, listed.sharers[level]}];
    }
  }
  Topology topology;
  for (Listed& listed : all) {
    for (uint32_t level = 0; level < cache_levels; ++level) {
      listed.cpu.caches[level].users = users[{level, listed.sharers[level]}];
    }
    topology.cpus.push_back(listed.cpu);
    topology.cores += listed.thread_of_its_core == 0 ? 1 : 0;
    if (listed.line_bytes == 128 || listed.line_bytes == 256) {
      topology.line_bytes = std::max(topology.line_bytes, listed.line_bytes);
    }
  }
  return topology;
}

}  // namespace clpeak::cpu
