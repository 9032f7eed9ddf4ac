#pragma once

#include <string>
#include <utility>

namespace clpeak::os {

// Owns a file descriptor, or a handle on Windows, where only 32 of its bits count.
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

// errno, or Windows's last error, in English.
std::string last_error();

}  // namespace clpeak::os
