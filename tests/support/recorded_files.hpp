// /proc and /sys of machines that are not this one.
#pragma once

#include <map>

#include "os/allowance.hpp"

namespace clpeak::test {

using Files = std::map<std::string, std::string>;

inline os::FileReader reader(const Files& files) {
  return [files](const std::string& path) {
    const auto found = files.find(path);
    return found == files.end() ? std::nullopt : std::optional(found->second + '\n');
  };
}

}  // namespace clpeak::test
