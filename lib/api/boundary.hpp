// What every C entry point shares: the context, argument checks, and the end of exceptions.
#pragma once

#include <clpeak/clpeak.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <string_view>

#include "core/error.hpp"
#include "core/text.hpp"
#include "isolation/worker.hpp"

namespace clpeak {

// Fixed in size, so that running out of memory can be reported too.
using ErrorText = std::array<char, 1024>;

}  // namespace clpeak

struct clpeak_text {
  std::string contents;
};

struct clpeak_context {
  clpeak::WorkerOptions worker;
  clpeak_log_callback on_log = nullptr;
  void* user_data = nullptr;
  // Whole words, as GCC 12 cannot exchange a byte on RISC-V without libatomic.
  std::atomic<int> cancel_requested{0};
  std::atomic<int> busy{0};
  clpeak::ErrorText error{};
};

namespace clpeak {

// Turns the exception in flight into a status, and keeps its message.
clpeak_status status_of_current_exception(clpeak_context* context) noexcept;

template <class Body>
clpeak_status guarded(clpeak_context* context, const Body& body) noexcept {
  try {
    body();
    return CLPEAK_OK;
  } catch (...) {
    return status_of_current_exception(context);
  }
}

void log_to(const clpeak_context& context, LogLevel level, const std::string& message);

[[noreturn]] void refuse_argument(const std::string& reason);

template <class Value>
Value& required(Value* pointer, const char* name) {
  if (pointer == nullptr) {
    refuse_argument(concat("'", name, "' is null"));
  }
  return *pointer;
}

// An output pointer, cleared so that a failed call leaves nothing stale in it.
template <class Value>
Value*& output(Value** pointer, const char* name) {
  return required(pointer, name) = nullptr;
}

template <class Make>
clpeak_status make_text(clpeak_context* context, clpeak_text** text, const Make& make) {
  return guarded(context, [&] {
    clpeak_text*& returned = output(text, "text");
    returned = new clpeak_text{make()};
  });
}

inline std::string_view or_empty(const char* text) {
  return text == nullptr ? "" : text;
}

void check_struct_size(const void* options, size_t given, size_t known);

// Options from a caller built against an older or a newer header.
template <class Options>
Options read_options(const Options* given) {
  Options options{};
  if (given != nullptr) {
    check_struct_size(given, given->struct_size, sizeof(Options));
    std::memcpy(&options, given, std::min<size_t>(given->struct_size, sizeof(Options)));
  }
  return options;
}

}  // namespace clpeak
