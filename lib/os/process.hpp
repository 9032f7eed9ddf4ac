#pragma once

#include <sys/types.h>

#include <memory>
#include <string>
#include <vector>

#include "core/units.hpp"
#include "os/socket.hpp"

namespace clpeak::os {

// A child process that does not outlive this object.
class Process {
 public:
  // The child gets `channel` as inherited_socket, and `output` as standard output and error.
  // Throws std::system_error.
  Process(const std::string& program, std::vector<std::string> arguments, const Socket& channel,
          const Socket& output);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { stop(0s); }

  // Waits up to `grace` for the child to end, and then kills it. Says how it ended.
  std::string stop(Seconds grace);

  // Whether it ended within this time.
  bool wait_for(Seconds limit);

 private:
  bool has_ended();

  pid_t id_ = 0;
  std::string ending_;
};

// Stops it as `stop` does. If that takes more than a few milliseconds, a thread does the rest.
void stop_in_background(std::shared_ptr<Process> process, Seconds grace) noexcept;

// Closes what a child inherited by accident, so that it holds none of its host's files open.
void close_descriptors_above(int number);

}  // namespace clpeak::os
