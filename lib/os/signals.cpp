#include "os/signals.hpp"

#include <array>
#include <ctime>

namespace clpeak::os {
namespace {

constexpr std::array raised_by_writing{SIGPIPE, SIGXFSZ};

}  // namespace

SignalsBlocked::SignalsBlocked() {
  sigset_t blocked;
  sigfillset(&blocked);
  // A fault must still reach the host's crash reporter, and some drivers handle their own.
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) {
    sigdelset(&blocked, fault);
  }
  pthread_sigmask(SIG_BLOCK, &blocked, &before_);
}

SignalsBlocked::~SignalsBlocked() {
  pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

WriteSignalsDropped::WriteSignalsDropped() {
  sigset_t blocked;
  sigemptyset(&blocked);
  for (const int number : raised_by_writing) {
    sigaddset(&blocked, number);
  }
  pthread_sigmask(SIG_BLOCK, &blocked, &before_);
  sigpending(&pending_before_);
}

WriteSignalsDropped::~WriteSignalsDropped() {
  for (const int number : raised_by_writing) {
    if (sigismember(&pending_before_, number) == 0) {
      sigset_t ours;
      sigemptyset(&ours);
      sigaddset(&ours, number);
      const timespec at_once{};
      sigtimedwait(&ours, nullptr, &at_once);
    }
  }
  pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

void pause_up_to(Seconds time) {
  const auto whole = static_cast<std::time_t>(time.count());
  const timespec pause{whole, static_cast<long>((time - Seconds(whole)) / 1ns)};
  nanosleep(&pause, nullptr);
}

}  // namespace clpeak::os
