// How much of the machine this process may use.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "os/files.hpp"

namespace clpeak::os {

// Reads /proc and /sys. Tests replay recorded machines through it. Only Linux calls it.
using FileReader = std::function<std::optional<std::string>(const std::string& path)>;

// The CPUs in the calling thread's affinity mask, which the kernel keeps inside its cpuset.
// On Windows it is the process's mask, as a worker inherits that one.
std::vector<uint32_t> allowed_cpus();
// Always false on macOS, which only takes hints.
bool pin_this_thread(uint32_t cpu);

// The tightest cgroup quota above this process, in CPUs.
std::optional<double> cpu_quota(const FileReader& read = read_file);

// How many threads can work at once, within the mask and that quota.
size_t usable_cpu_count();

// What `ulimit -v` leaves; nothing without that limit.
std::optional<uint64_t> unused_address_space(const FileReader& read = read_file);

// What can be taken without swapping or meeting that limit or a cgroup's.
uint64_t available_memory_bytes(const FileReader& read = read_file);

}  // namespace clpeak::os
