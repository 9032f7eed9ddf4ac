// Lines of text to and from a child process, with a deadline on its silence.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "os/process.hpp"
#include "os/socket.hpp"
#include "records/monitor.hpp"
#include "support/error.hpp"

namespace clpeak {

class Channel {
 public:
  // `monitor` gets what the child prints, and a checkpoint every 25 ms of waiting.
  // Throws std::system_error.
  Channel(const std::string& program, const std::vector<std::string>& arguments, Monitor& monitor);
  // To a thread, which has no deadline as it cannot be killed.
  Channel(os::Socket socket, Monitor& monitor);
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  // Waits for the child's end, unless a checkpoint throws: then a thread does. A monitor that has
  // thrown must therefore throw again when it is next asked.
  ~Channel();

  bool is_to_a_process() const { return process_ != nullptr; }

  // If the child is gone, the next receive says how it ended.
  void send(const std::string& line) const { socket_.send(line); }

  // Throws a Failure (crash or timeout) if the child is lost, and is then of no more use.
  std::string receive(Seconds timeout);
  // The same for a caller with several children, who asks again soon if `wait` brings no line.
  std::optional<std::string> poll(Seconds wait, Seconds timeout);

  // Kills the child, and throws the Failure. An empty `what` is replaced by how it ended.
  [[noreturn]] void lose(Cause cause, const std::string& what);

  enum class Leaving { awaited, unwatched, killed };

  // Starts the child's end, without waiting for it. Otherwise the destructor kills it. For one that
  // leaves unwatched the destructor waits only briefly, and then lets a thread reap it.
  void dismiss(Leaving leaving);

 private:
  void forward_output();
  void start_afresh();  // with the count of its silence
  bool await_process(Seconds limit);
  void end_process(Seconds grace);

  Monitor& monitor_;
  os::Socket socket_;
  os::Socket output_;
  std::string received_;
  std::string printed_;
  Seconds silence_{};                               // of the wait in hand
  std::optional<HostClock::time_point> last_look_;  // in that wait
  std::shared_ptr<os::Process> process_;
  std::optional<Leaving> leaving_;
};

// Cuts the first whole line off the front of `received`.
std::optional<std::string> take_line(std::string& received);

}  // namespace clpeak
