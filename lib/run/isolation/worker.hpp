// The host's side of one worker. Without isolation the worker is a thread that speaks the same
// messages, so callbacks, affinity and driver state still stay off the caller's thread.
#pragma once

#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "run/isolation/channel.hpp"
#include "run/isolation/messages.hpp"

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
  std::vector<uint32_t> cpus;  // that it runs on
};

template <class Expected>
Expected expect(message::Message message) {
  if (auto* expected = std::get_if<Expected>(&message)) {
    return std::move(*expected);
  }
  throw Failure(Cause::crash, "the worker sent a message out of turn");
}

class Worker {
 public:
  // `monitor` gets the worker's log and what its drivers print, and a checkpoint every 25 ms.
  // Throws a CallError if isolation is required and cannot be had.
  Worker(const WorkerOptions& options, Monitor& monitor);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  bool is_isolated() const { return channel_->is_to_a_process(); }

  void send(const message::Message& request);

  // The next message other than a log line or a sign of life. Throws a Failure (crash or timeout)
  // if the worker is lost, and is then of no more use.
  message::Message receive();
  // The same for a caller with several workers, who asks again soon if `wait` brings none.
  std::optional<message::Message> poll(Seconds wait);

  void dismiss(Channel::Leaving leaving) { channel_->dismiss(leaving); }

 private:
  void start_process(const std::string& path);
  void start_thread();
  // Nothing for a log line or a sign of life.
  std::optional<message::Message> take(const std::string& line);

  Monitor& monitor_;
  Seconds timeout_;
  std::optional<Channel> channel_;
  std::thread thread_;
};

}  // namespace clpeak
