#include "crew.hpp"

#include <algorithm>
#include <filesystem>
#include <future>

#include "child/serve.hpp"

namespace clpeak::tune {

Crew::Crew(const cli::Session& session, std::string selector, Seconds timeout, Moment deadline)
    : session_(session), selector_(std::move(selector)), timeout_(timeout), deadline_(deadline) {}

// Idle children leave by themselves, so that drivers can finish their caches. Closing a device
// takes a while even for one that is killed, so all are ended at once.
Crew::~Crew() {
  is_ending_ = true;
  std::vector<std::future<void>> endings;
  for (auto& child : children_) {
    if (child && !is_halted()) {
      child->dismiss(Channel::Leaving::awaited);
    }
    endings.push_back(std::async([&child] { child.reset(); }));
  }
}

void Crew::log(LogLevel level, std::string_view message) {
  session_.log(static_cast<clpeak_log_level>(level), std::string(message));
}

bool Crew::is_halted() const {
  return cli::Session::is_interrupted() || HostClock::now() > deadline_;
}

void Crew::checkpoint() {
  if (is_halted() && !is_ending_) {
    throw Halted{};
  }
}

void Crew::send(size_t child, const Request& request) {
  children_.resize(std::max(children_.size(), child + 1));
  if (!children_[child]) {
    children_[child] = std::make_unique<Channel>(std::filesystem::read_symlink("/proc/self/exe"),
                                                 std::vector<std::string>{child_flag, selector_},
                                                 static_cast<Monitor&>(*this));
  }
  children_[child]->send(encode(request));
}

Reply Crew::receive(size_t child, Moment cut_off) {
  Reply reply{.is_final = false};
  try {
    while (!reply.is_final) {
      const Seconds left = std::max<Seconds>(cut_off - HostClock::now(), 10ms);
      reply = decode_reply(children_[child]->receive(std::min(timeout_, left)));
    }
  } catch (const Failure& lost) {
    reply = {.failure = clpeak_cause_name(static_cast<clpeak_cause>(lost.cause())) +
                        std::string(": ") + lost.what()};
  } catch (const std::exception&) {
    reply = {.failure = "crash: the worker sent a damaged message"};
  }
  // After a fault, a driver may fail whatever else the process asks.
  if (!reply.failure.empty()) {
    children_[child].reset();
  }
  return reply;
}

Reply Crew::ask(size_t child, const Request& request) {
  send(child, request);
  return receive(child, Moment::max());
}

std::vector<Reply> Crew::ask_each(const std::vector<Request>& requests, Moment cut_off) {
  for (size_t child = 0; child < requests.size(); ++child) {
    send(child, requests[child]);
  }
  std::vector<Reply> replies;
  for (size_t child = 0; child < requests.size(); ++child) {
    replies.push_back(receive(child, cut_off));
  }
  return replies;
}

bool is_a_timeout(const std::string& failure) {
  return failure.starts_with(clpeak_cause_name(CLPEAK_CAUSE_TIMEOUT));
}

}  // namespace clpeak::tune
