// For the programs that write kernels' sources during the build.
#pragma once

#include <string>

#include "os/files.hpp"

namespace clpeak::gpu {

// A file that keeps its date is not compiled again.
inline void save_if_different(const std::string& path, const std::string& text) {
  if (os::read_file(path) != text) {
    os::save_file(path, text);
  }
}

}  // namespace clpeak::gpu
