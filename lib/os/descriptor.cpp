#include "os/descriptor.hpp"

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace clpeak::os {

void Descriptor::close() {
  if (is_open()) {
    ::close(std::exchange(number_, -1));
  }
}

std::string last_error() {
  return std::generic_category().message(errno);
}

}  // namespace clpeak::os
