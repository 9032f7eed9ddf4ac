#include "os/posix/descriptor.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace clpeak::os {

void Descriptor::close() {
  if (is_open()) {
    ::close(std::exchange(number_, -1));
  }
}

Descriptor above_reserved_numbers(Descriptor descriptor) {
  if (!descriptor.is_open() || descriptor.number() > inherited_socket) {
    return descriptor;
  }
  return Descriptor(fcntl(descriptor.number(), F_DUPFD_CLOEXEC, inherited_socket + 1));
}

Descriptor open_under_any_number(const char* path, int flags) {
  Descriptor file;
  do {
    file = Descriptor(open(path, flags | O_CLOEXEC | O_NOCTTY, 0666));
  } while (!file.is_open() && errno == EINTR);
  return file;
}

Descriptor open_file(const char* path, int flags) {
  return above_reserved_numbers(open_under_any_number(path, flags));
}

std::string last_error() {
  return std::generic_category().message(errno);
}

}  // namespace clpeak::os
