#pragma once

#include <sys/types.h>

#include <string>

#include "core/units.hpp"
#include "os/socket.hpp"

namespace clpeak::os {

// A child process that does not outlive this object.
class Process {
 public:
  // The child gets `channel` as inherited_socket, and `output` as standard output and error.
  // Throws std::system_error.
  Process(const std::string& program, const Socket& channel, const Socket& output);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { stop(0s); }

  // Waits up to `grace` for the child to end, and then kills it. Says how it ended.
  std::string stop(Seconds grace);

 private:
  bool has_ended();

  pid_t id_ = 0;
  std::string ending_;
};

// Closes what a child inherited by accident, so that it holds none of its host's files open.
void close_descriptors_above(int number);

}  // namespace clpeak::os
