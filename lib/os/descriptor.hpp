#pragma once

#include <string>
#include <utility>

namespace clpeak::os {

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  void close();

 private:
  int number_ = -1;
};

// The number that a worker finds its socket under.
inline constexpr int inherited_socket = 3;

// A host that closed its standard streams would otherwise print into our files and sockets.
// If this or the next fails, the result is not open and errno says why.
Descriptor above_reserved_numbers(Descriptor descriptor);

// With open(2)'s flags. No child inherits it.
Descriptor open_file(const char* path, int flags);

// errno, in words.
std::string last_error();

}  // namespace clpeak::os
