#pragma once

#include <cstdint>
#include <string>

namespace clpeak::os {

// Zero or empty if the system has no such name.
uint64_t sysctl_number(const std::string& name);
std::string sysctl_text(const char* name);

}  // namespace clpeak::os
