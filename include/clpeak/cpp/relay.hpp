// Carries callbacks from C to C++, and their exceptions around C and back to the caller.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "generated/views.hpp"

namespace clpeak {
inline namespace cpp_v1 {
namespace detail {

// A C context and what its callbacks need. It never moves, as the context points to it.
class Relay {
 public:
  explicit Relay(const ContextOptions& options) : on_log_(options.on_log) {
    Views views;
    clpeak_context_options* record = views.of(options);
    record->on_log = on_log_ ? log : nullptr;
    record->user_data = this;
    check(clpeak_context_create(record, &context_));
  }
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  ~Relay() { clpeak_context_destroy(context_); }

  clpeak_context* context() const noexcept { return context_; }

  // After one callback has thrown, no other runs.
  template <class Callback>
  void shield(const Callback& callback) noexcept {
    if (thrown_) {
      return;
    }
    try {
      callback();
    } catch (...) {
      thrown_ = std::current_exception();
      clpeak_cancel(context_);
    }
  }

  void rethrow() {
    if (thrown_) {
      clpeak_withdraw_cancel(context_);  // the call may have ended before it saw the request
      std::rethrow_exception(std::exchange(thrown_, nullptr));
    }
  }

 private:
  static void log(void* user_data, clpeak_log_level level, const char* message) noexcept {
    Relay& relay = *static_cast<Relay*>(user_data);
    relay.shield([&] { relay.on_log_(static_cast<LogLevel>(level), message); });
  }

  std::function<void(LogLevel, const std::string&)> on_log_;
  std::exception_ptr thrown_;
  clpeak_context* context_ = nullptr;
};

// One call on a context. It shares the relay, so a callback may move or replace the Context.
class Call {
 public:
  explicit Call(std::shared_ptr<Relay> relay) : relay_(std::move(relay)) {
    if (!relay_) {
      throw Error(Status::invalid_argument, "the context has been moved from");
    }
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  // Calls a C function that takes a context, `arguments` and the place for an output.
  template <class Output, class Function, class... Arguments>
  std::shared_ptr<Output> run(void (*destroy)(Output*), Function function,
                              const Arguments&... arguments) {
    Output* made = nullptr;
    const clpeak_status status = function(relay_->context(), view(arguments)..., &made);
    std::shared_ptr<Output> output(made, destroy);
    relay_->rethrow();
    if (status != CLPEAK_CANCELLED || !output) {
      check(status, relay_->context());
    }
    return output;
  }

  // The same for one that makes no object.
  template <class Function, class... Arguments>
  void perform(Function function, const Arguments&... arguments) {
    const clpeak_status status = function(relay_->context(), view(arguments)...);
    relay_->rethrow();
    check(status, relay_->context());
  }

 private:
  // As Views::of, but options also get callbacks that lead to their lambdas.
  template <class Value>
  auto view(const Value& value) {
    auto viewed = views_.of(value);
    if constexpr (requires { value.on_progress; }) {
      on_progress_ = &value.on_progress;
      viewed->on_progress = value.on_progress ? progress : nullptr;
      viewed->user_data = this;
    }
    if constexpr (requires { value.on_result; }) {
      on_result_ = &value.on_result;
      viewed->on_result = value.on_result ? result : nullptr;
      viewed->user_data = this;
    }
    if constexpr (requires { value.on_run; }) {
      contenders_ = &value;
      viewed->on_run = value.on_run ? run_contender : nullptr;
      viewed->on_prepare = value.on_prepare ? prepare_contender : nullptr;
      viewed->on_probe = value.on_probe ? probe_device : nullptr;
      viewed->user_data = this;
    }
    return viewed;
  }

  static std::int32_t progress(void* user_data, const clpeak_progress* record) noexcept {
    const Call& call = *static_cast<const Call*>(user_data);
    Action action = Action::cancel;
    call.relay_->shield([&] { action = call.on_progress_->call(Progress::from(*record)); });
    return action == Action::cancel ? 1 : 0;
  }

  static void result(void* user_data, const clpeak_result* record) noexcept {
    const Call& call = *static_cast<const Call*>(user_data);
    call.relay_->shield([&] { (*call.on_result_)(Result::from(*record)); });
  }

  // These three need not ask for an end, as the shield cancels the context.
  static std::int32_t run_contender(void* user_data, std::uint32_t one,
                                    std::uint64_t repeats) noexcept {
    const Call& call = *static_cast<const Call*>(user_data);
    call.relay_->shield([&] { call.contenders_->on_run(one, repeats); });
    return 0;
  }

  static std::int32_t prepare_contender(void* user_data, std::uint32_t one) noexcept {
    const Call& call = *static_cast<const Call*>(user_data);
    call.relay_->shield([&] { call.contenders_->on_prepare(one); });
    return 0;
  }

  static std::int32_t probe_device(void* user_data, std::uint32_t one) noexcept {
    const Call& call = *static_cast<const Call*>(user_data);
    call.relay_->shield([&] { call.contenders_->on_probe(one); });
    return 0;
  }

  std::shared_ptr<Relay> relay_;
  Views views_;
  const ProgressCallback* on_progress_ = nullptr;
  const std::function<void(const Result&)>* on_result_ = nullptr;
  const Contenders* contenders_ = nullptr;
};

// A C object whose calls go through the context that made it, and which keeps that context alive.
template <class Object>
class ContextObject {
 public:
  ContextObject(std::shared_ptr<Relay> relay, std::shared_ptr<Object> object)
      : relay_(std::move(relay)), object_(std::move(object)) {}
  ContextObject(ContextObject&&) noexcept = default;
  ContextObject& operator=(ContextObject&&) noexcept = default;

 protected:
  Object* get() const { return object_.get(); }

  // Calls a C function that takes a context, the object and `arguments`.
  template <class Function, class... Arguments>
  void call(Function function, const Arguments&... arguments) {
    Call(relay_).perform(function, get(), arguments...);
  }

 private:
  std::shared_ptr<Relay> relay_;
  std::shared_ptr<Object> object_;
};

}  // namespace detail
}  // namespace cpp_v1
}  // namespace clpeak
