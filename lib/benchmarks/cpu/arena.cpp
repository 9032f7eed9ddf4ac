#include "benchmarks/cpu/arena.hpp"

#include <algorithm>
#include <span>

#include "benchmarks/working_set.hpp"
#include "os/allowance.hpp"
#include "os/files.hpp"

namespace clpeak::cpu {

void Arena::map() {
  const uint64_t step_bytes = block_words * 6 * 4 * session_.info.compute_units;
  const uint64_t wanted = (least_working_set(session_.info) + step_bytes - 1) / step_bytes;
  const uint64_t allowed = os::available_memory_bytes(os::read_file) / 5 / step_bytes;
  if (allowed == 0) {
    throw Failure(Cause::out_of_memory,
                  concat("a fifth of the available memory is less than ", byte_size(step_bytes)));
  }
  // A limit on the address space shows only when a mapping fails.
  for (uint64_t steps = std::min(wanted, allowed); !pages_; steps /= 2) {
    try {
      pages_.emplace(steps * step_bytes);
      slice_words_ = steps * 6 * block_words;
    } catch (const Failure&) {
      if (steps == 1) {
        throw;
      }
    }
  }
}

void Arena::prepare() {
  if (pages_) {
    return;
  }
  map();
  const KernelTable& table = *session_.tables.back();
  const StreamEntry& write = *std::ranges::find(std::span(table.streams, table.stream_count),
                                                std::string_view("write"), &StreamEntry::operation);
  // In pieces, so that cancelling does not wait for gigabytes.
  constexpr uint64_t piece = 64 * block_words;
  for (uint64_t first = 0; first < slice_words_; first += piece) {
    session_.monitor.checkpoint();
    session_.team->run(session_.info.compute_units, [&](uint32_t thread) {
      write.run(slice(thread) + first, nullptr, nullptr, std::min(piece, slice_words_ - first),
                static_cast<uint32_t>(thread * slice_words_ + first));
    });
  }
}

uint32_t* Arena::slice(uint32_t thread) const {
  return reinterpret_cast<uint32_t*>(pages_->data()) + thread * slice_words_;
}

}  // namespace clpeak::cpu
