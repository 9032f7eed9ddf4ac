#pragma once

#include "os/descriptor.hpp"

namespace clpeak::os {

// The number that a worker finds its socket under.
inline constexpr int inherited_socket = 3;

// A host that closed its standard streams would otherwise print into our files and sockets.
// If this or the next fails, the result is not open and errno says why.
Descriptor above_reserved_numbers(Descriptor descriptor);

// With open(2)'s flags. No child inherits it.
Descriptor open_file(const char* path, int flags);
Descriptor open_under_any_number(const char* path, int flags);

}  // namespace clpeak::os
