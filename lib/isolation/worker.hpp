// The host's side of one worker. Without isolation the worker is a thread that speaks the same
// messages, so callbacks, affinity and driver state still stay off the caller's thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <thread>

#include "core/error.hpp"
#include "core/monitor.hpp"
#include "isolation/messages.hpp"
#include "os/process.hpp"
#include "os/socket.hpp"

namespace clpeak {

enum class Isolation : clpeak_isolation {
  automatic = CLPEAK_ISOLATION_AUTO,
  required = CLPEAK_ISOLATION_REQUIRED,
  off = CLPEAK_ISOLATION_OFF,
};

struct WorkerOptions {
  Isolation isolation = Isolation::automatic;
  std::string path;  // empty: relative to the library
  Seconds timeout = 60s;
};

class Worker {
 public:
  // `monitor` gets the worker's log and what its drivers print, and a checkpoint every 25 ms.
  // Throws a CallError if isolation is required and cannot be had.
  Worker(const WorkerOptions& options, Monitor& monitor);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  bool is_isolated() const { return process_ != nullptr; }

  void send(const message::Message& request);

  // The next message other than a log line or a sign of life. Throws a Failure (crash or timeout)
  // if the worker is lost, and is then of no more use.
  message::Message receive();

  enum class Leaving { awaited, unwatched };

  // Lets a worker leave by itself. Without this, the destructor kills it. For one that leaves
  // unwatched the destructor waits only briefly, and then lets a thread reap it.
  void dismiss(Leaving leaving);

 private:
  void start_process(const std::string& path);
  void start_thread();
  void forward_output();
  [[noreturn]] void lose(Cause cause, const std::string& what);

  Monitor& monitor_;
  Seconds timeout_;
  os::Socket socket_;
  os::Socket output_;
  std::string received_;
  std::string printed_;
  std::shared_ptr<os::Process> process_;
  std::thread thread_;
  std::optional<Leaving> leaving_;
};

}  // namespace clpeak
