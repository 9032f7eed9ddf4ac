#pragma once

#include "core/monitor.hpp"
#include "core/row.hpp"
#include "core/sustain.hpp"

namespace clpeak {

// Checks and races a row's shapes, then samples the winner. Throws what the first shape threw if
// none of them works.
Result measure_row(const Row& row, double time_scale, Monitor& monitor,
                   const SamplingLimits& limits = {});

// Holds the row's shape of that name. The result's value is that of its last point in time.
Result sustain_row(const Row& row, std::string_view shape, Seconds duration, const Sensors& sensors,
                   Monitor& monitor);

}  // namespace clpeak
