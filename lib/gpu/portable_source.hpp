// Puts a kernel together from the bodies in kernels/portable, which several languages share.
#pragma once

#include <string>
#include <string_view>

#include "gpu/kernel_spec.hpp"
#include "support/text.hpp"

namespace clpeak::gpu {

struct Language {
  const char* prelude;
  const char* matrix_engine = "";  // the file that comes before matrix.cl
  std::string switches;            // lines that come before all files
};

inline std::string define(std::string_view name, std::string_view value) {
  return formatted("#define {} {}\n", name, value);
}
inline std::string define(std::string_view name, int64_t value) {
  return define(name, std::to_string(value));
}

// One kernel, which has the spec's name. Its first line says so.
std::string portable_source(const KernelSpec& spec, const Language& language);

// For a dialect of C++: in a namespace of its own, and with its macros withdrawn at the end.
std::string self_contained(const KernelSpec& spec, const std::string& source);
// The same for a dialect of C, where macros give its functions and types names of their own. Its
// text must not also define a macro of such a name.
std::string self_contained_c(const KernelSpec& spec, const std::string& source);

}  // namespace clpeak::gpu
