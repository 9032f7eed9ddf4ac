#include "os/signals.hpp"

#include <pthread.h>

#include <csignal>
#include <cstring>
#include <ctime>

namespace clpeak::os {

SignalsBlocked::SignalsBlocked() {
  sigset_t blocked;
  sigfillset(&blocked);
  // A fault must still reach the host's crash reporter, and some drivers handle their own.
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) {
    sigdelset(&blocked, fault);
  }
  sigset_t before;
  static_assert(sizeof before <= sizeof before_);
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  std::memcpy(before_.data(), &before, sizeof before);
}

SignalsBlocked::~SignalsBlocked() {
  sigset_t before;
  std::memcpy(&before, before_.data(), sizeof before);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

void pause_up_to(Seconds time) {
  const auto whole = static_cast<std::time_t>(time.count());
  const timespec pause{whole, static_cast<long>((time - Seconds(whole)) / 1ns)};
  nanosleep(&pause, nullptr);
}

}  // namespace clpeak::os
