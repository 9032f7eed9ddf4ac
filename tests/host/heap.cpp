#include "host/heap.hpp"

#include <malloc.h>

#include <atomic>
#include <cerrno>

namespace clpeak::test::heap {
namespace {

std::atomic<int64_t> asked = 0;
std::atomic<int64_t> first_to_fail = 0;
std::atomic<int64_t> count_to_fail = 0;
std::atomic<int64_t> in_use = 0;

int64_t size_of(void* block) {
  return static_cast<int64_t>(malloc_usable_size(block));
}

template <class Allocate>
void* counted(const Allocate& allocate) {
  const int64_t beyond_the_first = asked++ - first_to_fail;
  if (beyond_the_first >= 0 && beyond_the_first < count_to_fail) {
    errno = ENOMEM;
    return nullptr;
  }
  void* block = allocate();
  in_use += size_of(block);
  return block;
}

}  // namespace

void fail(int64_t first, int64_t count) {
  first_to_fail = first;
  asked = 0;
  count_to_fail = count;
}

int64_t recover() {
  count_to_fail = 0;
  return asked;
}

int64_t bytes_in_use() {
  return in_use;
}

}  // namespace clpeak::test::heap

// NOLINTBEGIN(bugprone-reserved-identifier, readability-*, cert-*): the names are glibc's
#pragma GCC visibility push(default)
extern "C" {
using namespace clpeak::test::heap;

void* __libc_malloc(size_t);
void* __libc_calloc(size_t, size_t);
void* __libc_realloc(void*, size_t);
void* __libc_memalign(size_t, size_t);
void __libc_free(void*);

void* malloc(size_t bytes) noexcept {
  return counted([&] { return __libc_malloc(bytes); });
}

void* calloc(size_t count, size_t bytes) noexcept {
  return counted([&] { return __libc_calloc(count, bytes); });
}

void* aligned_alloc(size_t alignment, size_t bytes) noexcept {
  return counted([&] { return __libc_memalign(alignment, bytes); });
}

void* realloc(void* block, size_t bytes) noexcept {
  return counted([&] {
    in_use -= size_of(block);
    return __libc_realloc(block, bytes);
  });
}

void free(void* block) noexcept {
  in_use -= size_of(block);
  __libc_free(block);
}
}
#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier, readability-*, cert-*)
