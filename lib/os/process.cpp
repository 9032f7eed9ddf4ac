#include "os/process.hpp"

#include <thread>

#include "os/library.hpp"
#include "os/signals.hpp"

namespace clpeak::os {

void Process::stop(Seconds grace) noexcept {
  if (!wait_for(grace)) {
    kill();
    wait_for(longest_death);
    abandon();
  }
}

void stop_in_background(const std::shared_ptr<Process>& process, Seconds grace) noexcept {
  if (process->wait_for(5ms)) {
    return;
  }
  keep_own_code_loaded();
  try {
    const SignalsBlocked signals;
    std::thread([process, grace] { process->stop(grace); }).detach();
  } catch (const std::exception&) {
    process->stop(grace);  // then the caller waits after all
  }
}

}  // namespace clpeak::os
