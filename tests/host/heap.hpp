// glibc's allocator for the whole test program, counted and made to fail.
#pragma once

#include <cstdint>

namespace clpeak::test::heap {

// Counting from 0 with the next allocation.
void fail(int64_t first, int64_t count);
// Stops that, and says how many were asked for meanwhile.
int64_t recover();

int64_t bytes_in_use();

}  // namespace clpeak::test::heap
