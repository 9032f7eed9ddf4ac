#pragma once

#include <sys/types.h>

#include <functional>
#include <memory>
#include <optional>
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

  // Waits up to `grace` for the child to end, and then kills it.
  void stop(Seconds grace) noexcept;

  // With whatever it has started, as some drivers start compilers.
  void kill() noexcept;
  // Whether it ended within this time.
  bool wait_for(Seconds limit) noexcept;
  // Leaves a child that is stuck inside a kernel driver, which nothing can reap.
  void abandon() noexcept { id_ = 0; }

  // How it ended, after "the worker".
  std::string ending() const;

 private:
  bool has_ended() noexcept;

  pid_t id_ = 0;
  std::optional<int> status_;  // none if the host reaps its children itself
};

// How long a killed child may take to go.
inline constexpr Seconds longest_death = 2s;

// Stops it as `stop` does. If that takes more than a few milliseconds, a thread does the rest.
void stop_in_background(const std::shared_ptr<Process>& process, Seconds grace) noexcept;

// In a child: whether the process that started it has gone.
std::function<bool()> parent_watcher();

// In a child: ends it and whatever it has started.
[[noreturn]] void end_own_group();

// Closes what a child inherited by accident, so that it holds none of its host's files open.
void close_descriptors_above(int number);

}  // namespace clpeak::os
