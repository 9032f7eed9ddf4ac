#pragma once

namespace clpeak::cpu {

// The calling thread's core clock, from up to 40 µs of dependent integer steps. A core keeps the
// lower clock of wide instructions for much longer than that after them. 0 on an architecture whose
// additions may take more than a cycle.
double measure_clock_hz();

// The same for the first microsecond alone. AMX's lower clock lasts little longer than that.
double measure_fleeting_clock_hz();

using ClockReader = double (*)();

}  // namespace clpeak::cpu
