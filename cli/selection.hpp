// What to measure, as the flags say it.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "session.hpp"

namespace clpeak::cli {

// One of upstream's flags that choose what runs. A row runs if it is in no flag given with --no-,
// and in one of the given flags of each kind.
struct Switch {
  enum class Kind { backend, category, test, legacy_test };

  Kind kind;
  const char* name;
  const char* takes;                 // a backend, or test selectors
  clpeak_unit in_unit = 0;           // leaves out the tests with another unit
  const char* index_flag = nullptr;  // of a backend: chooses among its devices
};

std::span<const Switch> switches();

// What it takes in, for the manual.
std::string meaning_of(const Switch& flag);

struct Selection {
  std::string devices;
  std::string tests;
  std::vector<const Switch*> with;
  std::vector<const Switch*> without;
  std::map<std::string, std::vector<uint32_t>> indices;  // by backend; OpenCL's within a platform
  std::vector<uint32_t> platforms;
  std::string platform_name;
  std::string device_name;
  bool gpu_per_rank = false;
  bool is_legacy = false;  // a flag of upstream 1.x was given

  bool has(Switch::Kind kind) const;
  bool allows_backend(std::string_view backend) const;
  bool names_tests() const;
};

// A list for clpeak_measure.
std::string choose_tests(const Session& session, const Selection& selection);

bool is_selected(const Session& session, const std::string& tests, const std::string& name);

}  // namespace clpeak::cli
