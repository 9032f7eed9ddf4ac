// What a backend's readings depend on, as far as the system shows it without a driver.
#pragma once

#include <string>
#include <string_view>

namespace clpeak {

class CacheKeys {
 public:
  // A digest, so that no variable's value reaches the disk.
  std::string of(std::string_view backend);

 private:
  // Each is read once, when first needed.
  std::string processor_;
  std::string drivers_;
};

}  // namespace clpeak
