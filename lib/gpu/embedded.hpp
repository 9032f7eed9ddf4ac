#pragma once

#include <string_view>

namespace clpeak::gpu {

// A kernel source or a compiled shader that the build put into the library, by its file name.
// Aligned for 32-bit words. Empty if there is none.
std::string_view embedded_file(std::string_view name);

// The same for what the build compiled from sources that the library's own code wrote.
std::string_view compiled_file(std::string_view name);

}  // namespace clpeak::gpu
