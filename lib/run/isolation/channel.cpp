#include "run/isolation/channel.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace clpeak {
namespace {

constexpr size_t longest_message = 16 * MiB;
constexpr size_t longest_printed_line = 64 * KiB;
constexpr Seconds longest_wait = 25ms;  // between checkpoints
constexpr Seconds time_to_leave = 1s;

}  // namespace

Channel::Channel(const std::string& program, const std::vector<std::string>& arguments,
                 Monitor& monitor)
    : monitor_(monitor) {
  auto channel = os::Socket::make_pair();
  auto output = os::Socket::make_pair(os::Socket::Use::printing);
  process_ = std::make_shared<os::Process>(program, arguments, channel.second, output.second);
  socket_ = std::move(channel.first);
  output_ = std::move(output.first);
}

Channel::Channel(os::Socket socket, Monitor& monitor)
    : monitor_(monitor), socket_(std::move(socket)) {}

Channel::~Channel() {
  socket_.hang_up();
  if (!process_) {
    return;
  }
  try {
    if (leaving_ != Leaving::unwatched) {
      end_process(leaving_ ? time_to_leave : 0s);
    }
  } catch (...) {
    process_->kill();
  }
  os::stop_in_background(process_, time_to_leave);
}

void Channel::dismiss(Leaving leaving) {
  leaving_ = leaving;
  if (leaving == Leaving::killed && process_) {
    process_->kill();
  }
  socket_.hang_up();
}

bool Channel::await_process(Seconds limit) {
  const auto deadline = HostClock::now() + limit;
  while (!process_->wait_for(0s)) {
    if (HostClock::now() >= deadline) {
      return false;
    }
    monitor_.checkpoint();
    process_->wait_for(longest_wait);
  }
  return true;
}

void Channel::end_process(Seconds grace) {
  if (!await_process(grace)) {
    process_->kill();
    await_process(os::longest_death);
    process_->abandon();
  }
}

void Channel::forward_output() {
  output_.receive_into(printed_);
  if (!printed_.empty() && (printed_.size() > longest_printed_line || !output_.is_open())) {
    printed_ += '\n';
  }
  while (auto line = take_line(printed_)) {
    if (line->ends_with('\r')) {
      line->pop_back();
    }
    monitor_.log(LogLevel::debug, "driver output: " + valid_utf8(*line));
  }
}

void Channel::lose(Cause cause, const std::string& what) {
  std::string reason = what;
  if (process_) {
    end_process(what.empty() ? time_to_leave : 0s);
    reason = what.empty() ? process_->ending() : what;
  }
  socket_.hang_up();
  for (int chunk = 0; chunk < 16 && output_.is_open(); ++chunk) {
    forward_output();
  }
  throw Failure(cause, formatted("the worker {}", reason.empty() ? "stopped" : reason));
}

void Channel::start_afresh() {
  silence_ = {};
  last_look_.reset();
}

std::optional<std::string> Channel::poll(Seconds wait, Seconds timeout) {
  monitor_.checkpoint();
  if (received_.find('\n') == std::string::npos && socket_.is_open()) {
    const auto start = last_look_.value_or(HostClock::now());
    const bool had_ended = process_ && process_->wait_for(0s);
    const size_t bytes_before = received_.size();
    os::Socket::wait_for_any({&socket_, &output_}, wait);
    forward_output();
    socket_.receive_into(received_);
    // Some fork may hold the child's end open.
    if (had_ended && received_.size() == bytes_before) {
      socket_.hang_up();
    }
    // A long gap hardly counts, so a host that was suspended or slow blames no driver.
    last_look_ = HostClock::now();
    silence_ += std::min<Seconds>(*last_look_ - start, 100ms);
  }
  if (auto line = take_line(received_)) {
    start_afresh();
    return line;
  }
  if (!socket_.is_open() || received_.size() > longest_message) {
    lose(Cause::crash, socket_.is_open() ? "sent a damaged message" : "");
  }
  if (is_to_a_process() && silence_ > timeout) {
    lose(Cause::timeout, formatted("gave no answer for {:.1f} s", timeout.count()));
  }
  return std::nullopt;
}

std::string Channel::receive(Seconds timeout) {
  start_afresh();
  while (true) {
    if (auto line = poll(longest_wait, timeout)) {
      return std::move(*line);
    }
  }
}

std::optional<std::string> take_line(std::string& received) {
  const size_t end = received.find('\n');
  if (end == std::string::npos) {
    return std::nullopt;
  }
  std::string line = received.substr(0, end);
  received.erase(0, end + 1);
  return line;
}

}  // namespace clpeak
