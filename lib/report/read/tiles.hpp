// A caller's own tiles, from a CSV file.
#pragma once

#include <clpeak/clpeak.h>

#include <string>
#include <vector>

namespace clpeak {

// A member is 0 where its column or its cell is missing. Throws a CallError that names the line.
std::vector<clpeak_tile> load_tiles(const std::string& path, size_t most);

}  // namespace clpeak
