// One call of the C API with good arguments, which can be made again with one of them twisted.
#pragma once

#include <cstring>
#include <functional>
#include <tuple>
#include <utility>

#include "support/public_api.hpp"

namespace clpeak::test {

struct Twist {
  enum class Kind { none, null, enumerator, struct_size };

  Kind kind = Kind::none;
  size_t argument = 0;
  int32_t value = 0;
  // Given true just before the call, and false just after it.
  void (*around)(bool) = [](bool) {};
};

struct Outcome {
  clpeak_status status = CLPEAK_OK;
  bool is_twisted = false;  // the argument is of the twist's kind
  bool has_output = false;
  std::string text;  // if the call makes one
};

struct TwistedCall {
  std::string name;
  size_t argument_count;
  std::function<Outcome(const Twist&)> make;
};

// Stands for an output pointer in a list of arguments.
inline constexpr std::nullptr_t its_output = nullptr;

template <class Parameter>
class Argument {
 public:
  Argument(Parameter good, const Twist& twist, size_t place, Outcome& outcome) : value_(good) {
    const Twist::Kind kind = place == twist.argument ? twist.kind : Twist::Kind::none;
    if constexpr (std::is_pointer_v<Parameter>) {
      if (kind == Twist::Kind::null) {
        value_ = nullptr;
        is_null_ = outcome.is_twisted = true;
      }
    } else if constexpr (std::is_same_v<Parameter, int32_t>) {
      if (kind == Twist::Kind::enumerator) {
        value_ = twist.value;
        outcome.is_twisted = true;
      }
    }
    if constexpr (requires { good->struct_size; }) {
      if (kind == Twist::Kind::struct_size && good != nullptr) {
        // Of just that size, so that a sanitizer sees an access beyond it.
        bytes_.resize(std::max<size_t>(static_cast<size_t>(twist.value), 4));
        std::memcpy(bytes_.data(), good, std::min(bytes_.size(), sizeof *good));
        std::memcpy(bytes_.data(), &twist.value, 4);
        value_ = reinterpret_cast<Parameter>(bytes_.data());
        outcome.is_twisted = true;
      }
    }
  }

  Parameter get() {
    if constexpr (is_output) {
      return is_null_ ? nullptr : &output_;
    } else {
      return value_;
    }
  }

  void take_output(Outcome& outcome) {
    if constexpr (is_output) {
      outcome.has_output = output_ != nullptr;
      if constexpr (std::is_same_v<Pointee, clpeak_text*>) {
        outcome.text = clpeak_text_string(output_);
      }
      Destroy()(output_);
    }
  }

 private:
  using Pointee = std::remove_pointer_t<Parameter>;
  static constexpr bool is_output = requires(Parameter pointer) { Destroy()(*pointer); };

  Parameter value_;
  bool is_null_ = false;
  std::vector<std::byte> bytes_;
  std::conditional_t<is_output, Pointee, int> output_{};
};

template <class... Parameters>
TwistedCall twisted_call(const char* name, clpeak_status (*function)(Parameters...),
                         std::type_identity_t<Parameters>... good) {
  return {name, sizeof...(Parameters), [=](const Twist& twist) {
            Outcome outcome;
            auto arguments = [&]<size_t... place>(std::index_sequence<place...>) {
              return std::tuple{Argument<Parameters>(good, twist, place, outcome)...};
            }
            (std::index_sequence_for<Parameters...>());
            twist.around(true);
            outcome.status =
                std::apply([&](auto&... each) { return function(each.get()...); }, arguments);
            twist.around(false);
            std::apply([&](auto&... each) { (each.take_output(outcome), ...); }, arguments);
            return outcome;
          }};
}

}  // namespace clpeak::test
