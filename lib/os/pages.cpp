#include "os/pages.hpp"

#include <sys/mman.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
#include "os/descriptor.hpp"

namespace clpeak::os {
namespace {

constexpr uint64_t huge_page = 2 * MiB;

}  // namespace

Pages::Pages(uint64_t bytes, Size size)
    : mapped_bytes_(bytes + huge_page),
      mapping_(mmap(nullptr, mapped_bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1,
                    0)) {
  if (mapping_ == MAP_FAILED) {  // NOLINT(performance-no-int-to-ptr): inside the macro
    throw Failure(Cause::out_of_memory,
                  concat("cannot map ", byte_size(bytes), ": ", last_error()));
  }
  const uint64_t skipped = huge_page - reinterpret_cast<uintptr_t>(mapping_) % huge_page;
  aligned_ = static_cast<std::byte*>(mapping_) + skipped;
  madvise(aligned_, bytes, size == Size::huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

Pages::~Pages() {
  munmap(mapping_, mapped_bytes_);
}

}  // namespace clpeak::os
