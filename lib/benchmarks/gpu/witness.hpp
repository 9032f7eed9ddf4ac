// Proof that each timed launch ran. A driver may drop one without a word, as some do with those
// that a watchdog ends, and its time would then pass for speed.
#pragma once

#include <span>

#include "gpu/device.hpp"

namespace clpeak::gpu {

// A word that a launch must overwrite.
struct Witness {
  Buffer* buffer;
  uint64_t word;
  uint32_t blank = 0x6b43a9b5;  // what the launch will not store there
};

// Both are outside the timing.
void blank_out(Device& device, std::span<const Witness> witnesses);
void require_overwritten(Device& device, std::span<const Witness> witnesses);

Timing submit_witnessed(Device& device, const Commands& launches,
                        std::span<const Witness> witnesses);

}  // namespace clpeak::gpu
