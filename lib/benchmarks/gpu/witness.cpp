#include "benchmarks/gpu/witness.hpp"

namespace clpeak::gpu {

void blank_out(Device& device, std::span<const Witness> witnesses) {
  Commands uploads;
  for (const Witness& witness : witnesses) {
    uploads.emplace_back(
        Upload{witness.buffer, 4 * witness.word, std::as_bytes(std::span(&witness.blank, 1))});
  }
  device.submit(uploads);
}

void require_overwritten(Device& device, std::span<const Witness> witnesses) {
  std::vector<uint32_t> found(witnesses.size());
  Commands downloads;
  for (size_t index = 0; index < witnesses.size(); ++index) {
    found[index] = witnesses[index].blank;
    downloads.emplace_back(Download{witnesses[index].buffer, 4 * witnesses[index].word,
                                    std::as_writable_bytes(std::span(&found[index], 1))});
  }
  device.submit(downloads);
  for (size_t index = 0; index < witnesses.size(); ++index) {
    if (found[index] == witnesses[index].blank) {
      throw Failure(Cause::wrong_answer, "a timed launch wrote nothing: the driver skipped it");
    }
  }
}

Timing submit_witnessed(Device& device, const Commands& launches,
                        std::span<const Witness> witnesses) {
  blank_out(device, witnesses);
  const Timing timing = device.submit(launches);
  require_overwritten(device, witnesses);
  return timing;
}

}  // namespace clpeak::gpu
