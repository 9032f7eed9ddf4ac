// Facts about the machine as a whole.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "core/units.hpp"

namespace clpeak::os {

std::string host_name();
std::string system_name();   // "Linux", "Darwin" or "Windows"
std::string machine_name();  // "x86_64"
std::string utc_now();       // ISO 8601
std::string kernel_release();
double seconds_since_1970();
uint64_t physical_memory_bytes();
uint64_t page_bytes();
uint32_t online_cpus();
uint64_t process_id();

// Whether other work is running on half of the CPUs or more, at this moment.
bool machine_is_busy();

// How long other work has kept the calling thread from a CPU so far. 0 where that is not counted.
Seconds time_kept_from_cpu() noexcept;

// The same for each thread of this process, by its id.
std::map<std::string, Seconds> times_kept_from_cpus();

}  // namespace clpeak::os
