// Keeps the host's signals away from the library's threads, and the library's away from the host.
#pragma once

#include <csignal>

#include "core/units.hpp"

namespace clpeak::os {

// A thread that is started meanwhile inherits the mask, so none of the host's handlers runs on it.
class SignalsBlocked {
 public:
  SignalsBlocked();
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;
  ~SignalsBlocked();

 private:
  sigset_t before_{};
};

// A write to a broken pipe or past the limit on files' sizes meanwhile only fails.
class WriteSignalsDropped {
 public:
  WriteSignalsDropped();
  WriteSignalsDropped(const WriteSignalsDropped&) = delete;
  WriteSignalsDropped& operator=(const WriteSignalsDropped&) = delete;
  ~WriteSignalsDropped();

 private:
  sigset_t before_{};
  sigset_t pending_before_{};
};

// A signal cuts it short. sleep_for would start again, and under a fast timer never end.
void pause_up_to(Seconds time);

}  // namespace clpeak::os
