// What a backend's readings depend on, as far as the system shows it without a driver.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpeak {

class CacheKeys {
 public:
  explicit CacheKeys(std::vector<uint32_t> cpus) : cpus_(std::move(cpus)) {}

  // A digest, so that no variable's value reaches the disk.
  std::string of(std::string_view backend);

  // What finds a file of format 1, which told fewer machines apart.
  std::string in_the_first_format(std::string_view backend);

 private:
  void read_what_it_takes(std::string_view backend);

  std::vector<uint32_t> cpus_;
  // Each is read once, when first needed.
  std::string processor_;
  std::string allowance_;
  std::string tests_;
  std::string machine_;
  std::string drivers_;
  std::string drivers_and_cards_;
};

}  // namespace clpeak
