#pragma once

#include <cstddef>
#include <cstdint>

namespace clpeak::os {

// Untouched memory. A page lands on the NUMA node of the thread that first writes it.
class Pages {
 public:
  enum class Size { small, huge };  // huge where the system grants it

  // Throws a Failure if the system refuses.
  explicit Pages(uint64_t bytes, Size size = Size::huge);
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  std::byte* data() const {
    return static_cast<std::byte*>(mapping_) + alignment -
           reinterpret_cast<uintptr_t>(mapping_) % alignment;
  }

 private:
  static constexpr uint64_t alignment = 2 << 20;  // a huge page

  uint64_t mapped_bytes_;
  void* mapping_;
};

}  // namespace clpeak::os
