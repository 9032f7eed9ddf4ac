#pragma once

#include <clpeak/clpeak.h>

#include <ostream>
#include <vector>

namespace clpeak::cli {

using Changes = std::vector<const clpeak_change*>;

// The later run's row, or the earlier's if there is none.
const clpeak_result& row_of(const clpeak_change& change);

// Device by device, and then how many there are of each kind.
void print_changes(std::ostream& out, const Changes& changes, bool verbose);

}  // namespace clpeak::cli
