#include "os/signals.hpp"

#include "os/windows/handles.hpp"

namespace clpeak::os {

// Windows runs no handler on a thread that did not cause the event.
SignalsBlocked::SignalsBlocked() = default;
SignalsBlocked::~SignalsBlocked() {}  // NOLINT(modernize-use-equals-default): others need a body

void pause_up_to(Seconds time) {
  Sleep(whole_milliseconds(time));
}

}  // namespace clpeak::os
