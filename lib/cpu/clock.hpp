#pragma once

namespace clpeak::cpu {

// The calling thread's core clock, from some 20 µs of dependent additions. A core keeps the lower
// clock of wide instructions for much longer than that after them. 0 on an architecture whose
// additions may take more than a cycle.
double measure_clock_hz();

}  // namespace clpeak::cpu
