#include "isolation/worker.hpp"

#include <unistd.h>

#include <system_error>

#include "core/text.hpp"
#include "core/version.hpp"
#include "isolation/serve.hpp"
#include "os/library.hpp"
#include "runner/backends.hpp"

namespace clpeak {
namespace {

constexpr size_t longest_message = 16 * MiB;
constexpr size_t longest_printed_line = 64 * KiB;

// Beside the library in a build tree, or in libexec when installed. Never by PATH.
std::string worker_path(const std::string& chosen) {
  if (!chosen.empty()) {
    return chosen;
  }
  const std::string& folder = os::own_folder();
  const std::string installed = concat(folder, "/" CLPEAK_WORKER_FROM_LIBRARY "/clpeak-worker");
  const std::string beside = folder + "/clpeak-worker";
  const bool only_installed =
      access(beside.c_str(), X_OK) != 0 && access(installed.c_str(), X_OK) == 0;
  return only_installed ? installed : beside;
}

}  // namespace

Worker::Worker(const WorkerOptions& options, Monitor& monitor)
    : monitor_(monitor), timeout_(options.timeout) {
  if (options.isolation != Isolation::off) {
    try {
      start_process(worker_path(options.path));
      return;
    } catch (const CallError&) {
      throw;
    } catch (const std::runtime_error& error) {
      process_.reset();
      const std::string reason = concat("cannot start the worker: ", error.what());
      if (options.isolation == Isolation::required) {
        throw CallError(CLPEAK_ERROR_WORKER, reason);
      }
      monitor_.log(LogLevel::warning, reason + "; drivers will run in this process");
    }
  }
  start_thread();
}

Worker::~Worker() {
  socket_.close();
  if (process_ && leaving_ == Leaving::unwatched) {
    os::stop_in_background(std::move(process_), 1s);
  } else if (process_) {
    process_->stop(leaving_ ? 1s : 0s);
  }
  if (thread_.joinable()) {
    thread_.join();
  }
}

void Worker::start_process(const std::string& path) {
  {
    auto channel = os::Socket::make_pair();
    auto output = os::Socket::make_pair();
    process_ = std::make_shared<os::Process>(path, channel.second, output.second);
    socket_ = std::move(channel.first);
    output_ = std::move(output.first);
  }
  const message::Message greeting = receive();
  const auto* hello = std::get_if<message::Hello>(&greeting);
  if (hello == nullptr || hello->protocol != protocol_id()) {
    throw std::runtime_error(concat(in_quotes(path), " is from another build of libclpeak"));
  }
}

void Worker::start_thread() {
  auto channel = os::Socket::make_pair();
  socket_ = std::move(channel.first);
  output_.close();
  received_.clear();
  thread_ = std::thread([end = std::move(channel.second)]() mutable { serve(end, find_targets); });
}

void Worker::send(const message::Message& request) {
  // If the worker is gone, the next receive says how it ended.
  socket_.send(message::encode(request));
}

void Worker::dismiss(Leaving leaving) {
  leaving_ = leaving;
  socket_.close();
}

void Worker::forward_output() {
  output_.receive_into(printed_);
  if (!printed_.empty() && (printed_.size() > longest_printed_line || !output_.is_open())) {
    printed_ += '\n';
  }
  while (const auto line = message::take_line(printed_)) {
    // Through the codec, which makes it valid UTF-8.
    const auto text = message::decode(message::encode(message::Log{.text = *line}));
    monitor_.log(LogLevel::debug, "driver output: " + std::get<message::Log>(*text).text);
  }
}

void Worker::lose(Cause cause, const std::string& what) {
  std::string reason = what;
  if (process_) {
    const std::string ending = process_->stop(what.empty() ? 1s : 0s);
    reason = what.empty() ? ending : what;
  }
  socket_.close();
  for (int chunk = 0; chunk < 16 && output_.is_open(); ++chunk) {
    forward_output();
  }
  throw Failure(cause, concat("the worker ", reason.empty() ? "stopped" : reason));
}

message::Message Worker::receive() {
  // Only time spent waiting counts, so a host that was suspended or slow blames no driver.
  Seconds silence{};
  while (true) {
    monitor_.checkpoint();
    if (const auto line = message::take_line(received_)) {
      std::optional<message::Message> message = message::decode(*line);
      if (!message) {
        lose(Cause::crash, "sent a damaged message");
      }
      silence = 0s;
      if (const auto* log = std::get_if<message::Log>(&*message)) {
        monitor_.log(log->level, log->text);
      } else if (!std::holds_alternative<message::Alive>(*message) &&
                 (is_isolated() || !std::holds_alternative<message::Hello>(*message))) {
        return std::move(*message);
      }
      continue;
    }
    if (!socket_.is_open() || received_.size() > longest_message) {
      lose(Cause::crash, socket_.is_open() ? "sent a damaged message" : "");
    }
    // A thread cannot be killed, so there is nothing to gain from giving up on one.
    if (is_isolated() && silence > timeout_) {
      lose(Cause::timeout, concat("gave no answer for ", decimal(timeout_.count(), 1), " s"));
    }
    const auto start = HostClock::now();
    os::Socket::wait_for_any({&socket_, &output_}, 25ms);
    forward_output();
    socket_.receive_into(received_);
    silence += std::min<Seconds>(HostClock::now() - start, 100ms);
  }
}

}  // namespace clpeak
