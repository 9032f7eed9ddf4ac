// What the tuning database holds, and how new results join it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/gemm/shape.hpp"
#include "tuning/identity.hpp"
#include "tuning/kernels.hpp"
#include "tuning/precision.hpp"

namespace clpeak::tuning {

// Takes a warning for the user.
using Warn = std::function<void(const std::string&)>;

// The tuner of the entries that were imported from CLBlast's own.
inline constexpr const char* clblast_tuner = "clblast";

struct Trial {
  Parameters parameters;
  double seconds = 0;  // 0 if it failed
  std::string failure;
  // It is CLBlast's own set, and won, though it rounds more than a look-up lets any other.
  bool is_rough_built_in = false;
};

struct Entry {
  Identity device;
  // Only for CLBlast's files; 0 if unknown.
  uint64_t compute_units = 0;
  uint64_t clock_mhz = 0;
  const Kernel* kernel = nullptr;  // null for one that is not CLBlast's
  const Precision* precision = nullptr;
  std::string tuner;
  uint64_t size = 0;
  Parameters chosen;
  std::vector<Trial> trials;
  std::string own_name;  // of such a kernel
  std::optional<gemm::Shape> shape;

  // Both throw a CallError that names the fault. The second needs the kernel.
  void set_kernel(std::string_view name);
  Parameters parse(std::string_view parameters) const;
  const char* kernel_name() const { return kernel != nullptr ? kernel->name : own_name.c_str(); }
  void set_device(const clpeak_device& known);
  // Whether both are of the same device, kernel, precision, tuner, size and shape.
  bool has_the_key_of(const Entry& other) const;
  const Trial* trial_of(const Parameters& set) const;
  // No look-up may give such a set, and it beat those that one may, so none should replace it.
  bool leaves_the_built_in_set() const { return trial_of(chosen)->is_rough_built_in; }
};

// The newest last.
using Entries = std::vector<Entry>;

// Both throw a CallError that names the fault.
void check_trial(const Trial& trial);
void check_entry(const Entry& entry);

// Joins the entry with the one of the same key, and makes it the newest. Its own choice stands if
// it timed the older choice too, or that one loses accuracy; otherwise the faster does.
void merge_into(Entries& entries, Entry entry);
Entries merged(Entries older, const Entries& newer);

}  // namespace clpeak::tuning
