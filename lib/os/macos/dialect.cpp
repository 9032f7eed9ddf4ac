#include "os/posix/dialect.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace clpeak::os {

// macOS sends these signals to the whole process, so blocking them on this thread would not do.
ptrdiff_t write_without_signals(const Descriptor& file, std::string_view bytes) {
  struct stat status {};
  rlimit limit{};
  if (fstat(file.number(), &status) == 0 && S_ISREG(status.st_mode) &&
      getrlimit(RLIMIT_FSIZE, &limit) == 0 && status.st_size + bytes.size() > limit.rlim_cur) {
    errno = EFBIG;
    return -1;
  }
  // Opening /dev/stdout duplicates the host's descriptor, which then shares this flag.
  const int usual = fcntl(file.number(), F_GETNOSIGPIPE);
  fcntl(file.number(), F_SETNOSIGPIPE, 1);
  const ptrdiff_t written = write(file.number(), bytes.data(), bytes.size());
  const int error = errno;
  fcntl(file.number(), F_SETNOSIGPIPE, usual);
  errno = error;
  return written;
}

// A fork between these calls holds the ends, which hang_up and the child's watcher allow for.
bool open_socket_pair(std::array<int, 2>& ends) {
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    return false;
  }
  for (const int end : ends) {
    constexpr int on = 1;
    fcntl(end, F_SETFD, FD_CLOEXEC);
    setsockopt(end, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
  }
  return true;
}

ptrdiff_t send_without_signals(int socket, std::string_view bytes) {
  return send(socket, bytes.data(), bytes.size(), 0);
}

int further_spawn_flags() {
  return POSIX_SPAWN_CLOEXEC_DEFAULT;
}

// That flag has left none.
void close_descriptors_above(int /*number*/) {}

// macOS takes no such advice.
void advise_page_size(void* /*start*/, size_t /*bytes*/, Pages::Size /*size*/) {}

}  // namespace clpeak::os
