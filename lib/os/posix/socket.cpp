#include "os/socket.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cmath>
#include <system_error>
#include <vector>

#include "os/posix/descriptor.hpp"
#include "os/posix/dialect.hpp"

namespace clpeak::os {
namespace {

int milliseconds(Seconds time) {
  return static_cast<int>(std::ceil(time / 1ms));
}

}  // namespace

std::pair<Socket, Socket> Socket::make_pair(Use /*use*/) {
  std::array<int, 2> ends{};
  if (!open_socket_pair(ends)) {
    throw std::system_error(errno, std::generic_category(), "socketpair");
  }
  std::pair pair{Socket(above_reserved_numbers(Descriptor(ends[0]))),
                 Socket(above_reserved_numbers(Descriptor(ends[1])))};
  if (!pair.first.is_open() || !pair.second.is_open()) {
    throw std::system_error(errno, std::generic_category(), "fcntl");
  }
  return pair;
}

void Socket::hang_up() {
  if (is_open()) {
    shutdown(number(), SHUT_RDWR);
  }
  close();
}

void Socket::wait_for_any(std::initializer_list<const Socket*> sockets, Seconds timeout) {
  std::vector<pollfd> watched;
  for (const Socket* socket : sockets) {
    watched.push_back({socket->number(), POLLIN, 0});
  }
  poll(watched.data(), static_cast<nfds_t>(watched.size()), milliseconds(timeout));
}

bool Socket::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = send_without_signals(number(), bytes);
    if (sent < 0 && errno != EINTR) {
      return false;
    }
    bytes.remove_prefix(sent < 0 ? 0 : static_cast<size_t>(sent));
  }
  return true;
}

void Socket::receive_into(std::string& bytes) {
  if (!is_open()) {
    return;
  }
  std::array<char, 16 * KiB> chunk{};
  const ssize_t count = recv(number(), chunk.data(), chunk.size(), MSG_DONTWAIT);
  if (count > 0) {
    bytes.append(chunk.data(), static_cast<size_t>(count));
  } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
    close();
  }
}

bool Socket::peer_is_gone(Seconds timeout) const {
  pollfd watched{number(), POLLHUP, 0};  // macOS watches nothing unless asked
  return !is_open() || poll(&watched, 1, milliseconds(timeout)) > 0;
}

}  // namespace clpeak::os
