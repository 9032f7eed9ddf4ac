// What this process holds, to show that it does not grow.
#pragma once

#include <filesystem>

#include "host/heap.hpp"
#include "support/public_api.hpp"

namespace clpeak::test {

struct Holdings {
  static int64_t entries_of(const char* folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
  }

  void check_no_more_handles() const {
    CHECK(eventually(no_child_is_left));
    CHECK(eventually([this] { return Holdings().threads <= threads; }));
    CHECK(Holdings().descriptors == descriptors);
  }

  int64_t bytes_gained() const { return heap::bytes_in_use() - heap_bytes; }

  int64_t descriptors = entries_of("/proc/self/fd");
  int64_t threads = entries_of("/proc/self/task");
  int64_t heap_bytes = heap::bytes_in_use();
};

}  // namespace clpeak::test
