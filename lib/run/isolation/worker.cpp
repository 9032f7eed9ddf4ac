#include "run/isolation/worker.hpp"

#include <system_error>

#include "os/files.hpp"
#include "os/library.hpp"
#include "os/signals.hpp"
#include "run/backends.hpp"
#include "run/isolation/serve.hpp"
#include "support/text.hpp"
#include "support/version.hpp"

namespace clpeak {
namespace {

// Beside the library in a build tree, or in libexec when installed. Never by PATH.
std::string worker_path(const std::string& chosen) {
  if (!chosen.empty()) {
    return chosen;
  }
  const std::string& folder = os::own_folder();
  const std::string name = formatted("/clpeak-worker{}", os::program_suffix());
  const std::string installed = folder + "/" CLPEAK_WORKER_FROM_LIBRARY + name;
  const std::string beside = folder + name;
  const bool only_installed = !os::is_a_program(beside) && !os::is_absent(installed);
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
      channel_.reset();
      const std::string reason = formatted("cannot start the worker: {}", error.what());
      if (options.isolation == Isolation::required) {
        throw CallError(CLPEAK_ERROR_WORKER, reason);
      }
      monitor_.log(LogLevel::warning, reason + "; drivers will run in this process");
    }
  }
  try {
    start_thread();
  } catch (const std::system_error& error) {
    throw CallError(CLPEAK_ERROR_WORKER,
                    formatted("cannot start a thread to measure on: {}", error.what()));
  }
}

Worker::~Worker() {
  channel_.reset();
  if (thread_.joinable()) {
    thread_.join();
  }
}

void Worker::start_process(const std::string& path) {
  channel_.emplace(path, std::vector{os::own_folder()}, monitor_);
  const message::Message greeting = receive();
  const auto* hello = std::get_if<message::Hello>(&greeting);
  if (hello == nullptr || hello->protocol != protocol_id()) {
    throw std::runtime_error(formatted("{} is from another build of libclpeak", in_quotes(path)));
  }
}

void Worker::start_thread() {
  auto ends = os::Socket::make_pair();
  channel_.emplace(std::move(ends.first), monitor_);
  const os::SignalsBlocked signals;
  thread_ = std::thread([end = std::move(ends.second)]() mutable { serve(end, find_devices); });
}

void Worker::send(const message::Message& request) {
  channel_->send(message::encode(request));
}

std::optional<message::Message> Worker::take(const std::string& line) {
  std::optional<message::Message> message = message::decode(line);
  if (!message) {
    channel_->lose(Cause::crash, "sent a damaged message");
  }
  if (const auto* log = std::get_if<message::Log>(&*message)) {
    monitor_.log(log->level, log->text);
    return std::nullopt;
  }
  const bool is_a_sign_of_life =
      std::holds_alternative<message::Alive>(*message) ||
      (!is_isolated() && std::holds_alternative<message::Hello>(*message));
  return is_a_sign_of_life ? std::nullopt : std::move(message);
}

message::Message Worker::receive() {
  while (true) {
    if (std::optional<message::Message> message = take(channel_->receive(timeout_))) {
      return std::move(*message);
    }
  }
}

std::optional<message::Message> Worker::poll(Seconds wait) {
  const std::optional<std::string> line = channel_->poll(wait, timeout_);
  return line ? take(*line) : std::nullopt;
}

}  // namespace clpeak
