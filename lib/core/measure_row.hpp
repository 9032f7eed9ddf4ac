#pragma once

#include <functional>

#include "core/monitor.hpp"
#include "core/row.hpp"

namespace clpeak {

// Checks and races a row's shapes, then samples the winner. Throws what the first shape threw if
// none of them works.
Result measure_row(const Row& row, double time_scale, Monitor& monitor);

}  // namespace clpeak
