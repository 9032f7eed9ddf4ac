// The children that run CLBlast for one device. They build and check side by side, as compiling
// takes most of a search's time, and time one after another.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "cli/session.hpp"
#include "isolation/channel.hpp"
#include "protocol.hpp"

namespace clpeak::tune {

// Thrown by a wait on Ctrl-C, or at the deadline.
struct Halted {};

using Moment = std::chrono::time_point<HostClock, Seconds>;

class Crew final : private Monitor {
 public:
  // A child that is silent for `timeout` counts as hung.
  Crew(const cli::Session& session, std::string selector, Seconds timeout,
       std::optional<Moment> deadline);
  ~Crew() override;

  // Request i goes to child i. A child that fails, crashes or hangs gives a reply with the
  // failure, and is replaced.
  std::vector<Reply> ask_each(const std::vector<Request>& requests);
  Reply ask(size_t child, const Request& request);

 private:
  void send(size_t child, const Request& request);
  Reply receive(size_t child);

  void log(LogLevel level, std::string_view message) override;
  void phase(std::string_view /*name*/) override {}
  void checkpoint() override;

  const cli::Session& session_;
  std::string selector_;
  Seconds timeout_;
  std::optional<Moment> deadline_;
  std::vector<std::unique_ptr<Channel>> children_;
};

// Whether the failure was a child's silence, which says nothing about the speed of a set.
bool is_a_timeout(const std::string& failure);

}  // namespace clpeak::tune
