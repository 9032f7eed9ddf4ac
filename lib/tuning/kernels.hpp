// How one of CLBlast's kernels is described. The descriptions are in clblast_kernels/, and no other
// code knows one kernel from another.
#pragma once

#include <clpeak/clpeak.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tuning/clblast_version.hpp"
#include "tuning/designs.hpp"
#include "tuning/rules.hpp"

namespace clpeak::tuning {

// How a program uses CLBlast. The default is the safe one: every routine, of any release.
struct Usage {
  std::vector<std::string> routines;  // as the table of routines spells them; empty for all
  ClblastVersion version{};

  bool calls(std::string_view routine) const {
    return routines.empty() || std::ranges::count(routines, routine) > 0;
  }
};

struct Purpose;

struct Needs {
  // For one work-group.
  uint64_t work_items = 0;
  uint64_t local_elements = 0;
  // For one work-item: the sums that it keeps in registers, and how often its loop is unrolled.
  uint64_t sums = 0;
  uint64_t unrolled = 0;
};

// How a kernel is timed. <clpeak/search.h> describes the fields.
struct Recipe {
  const char* routine;
  const char* complex_routine = routine;
  uint64_t probe_size;
  uint64_t rounding_size = probe_size;
  uint32_t size_divisor = 1;
  uint32_t offset = 0;
  bool transposed = false;
  bool needs_whole_tiles = false;
  uint32_t weight = 1;
  const char* steering_kernel = "";
  uint32_t steering_value = 0;
};

// The files of CLBlast's own tuner for a kernel.
struct TunerFiles {
  const char* family;
  // What it times. If there are two, it tunes each of two parameters apart, in a file of its own.
  const char* functions;
  // A size, a scalar, or a constant such as "k=16". CLBlast's script groups results by them.
  const char* arguments;
  bool is_numbered = false;  // the family's name ends in _1, _2 and so on
};

// Lists of names have spaces between.
struct Kernel {
  const char* name;
  const char* parameters;
  const char* switches = "";  // the parameters that are 0 or 1
  // Its one parameter is the size from which a routine changes to another kernel.
  bool is_threshold = false;

  // What CLBlast demands of a set, and what the set demands of the device.
  std::array<Rule, 20> rules{};
  Needs (*needs)(Terms of) = [](Terms) { return Needs{}; };
  bool keeps_indices = false;  // in local memory, one of 32 bits beside each element's real part

  // A set can be legal, and right in the routine that it was timed through, and still be harmful:
  // it makes a routine less accurate, or wrong. These two say why.
  std::optional<std::string> (*why_rough)(Terms of) = nullptr;
  std::optional<std::string> (*why_wrong)(Terms of, const Usage& usage) = nullptr;

  // Its suggestions come from one of these: fixed designs, or a model of its time.
  Designs (*designs)(const Hardware& hardware) = nullptr;
  std::vector<Parameters> (*modelled)(const clpeak_profile& profile,
                                      const Purpose& purpose) = nullptr;
  const char* why_cpus_get_no_suggestion = nullptr;

  // A step of a search doubles or halves the parameters between two commas, or flips them if they
  // are switches. Those that matter most come first.
  const char* steps;
  // After a step, brings the parameters that depend on others into line with them.
  void (*settle)(Parameters& set) = [](Parameters&) {};
  // A set beyond these keeps a compiler busy for minutes, or runs at too few sizes.
  std::array<Rule, 3> worth_trying{};

  Recipe recipe;
  // The n below which a call's time is mostly overhead, and says little about larger problems.
  uint64_t least_telling_size = 256;
  TunerFiles files;

  bool is_switch(std::string_view parameter) const;
};

std::span<const Kernel> kernels();

// One run of CLBlast's tuner, which writes one file.
struct TunerRun {
  std::string family;
  std::string function;
  std::string lone_parameter;  // empty if it tunes them all
};
std::vector<TunerRun> runs_of(const Kernel& kernel);

// Null if the name is none of theirs.
const Kernel* find_kernel(std::string_view name);
// Letter case is ignored. These throw a CallError with the nearest name.
const Kernel& kernel_named(std::string_view name);
std::vector<const Kernel*> select_kernels(std::string_view list);

// These throw a CallError unless each of the kernel's parameters is given once, and is in range.
using NamedValues = std::vector<std::pair<std::string, uint64_t>>;
Parameters checked_parameters(const Kernel& kernel, const NamedValues& values);
Parameters parse_parameters(const Kernel& kernel, std::string_view text);

// `names` have spaces between.
Parameters set_of(std::string_view names, const Design& values);

}  // namespace clpeak::tuning
