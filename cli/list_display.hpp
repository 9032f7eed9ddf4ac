// Lists of devices and of tests.
#pragma once

#include <clpeak/clpeak.h>

#include <ostream>
#include <string>

namespace clpeak::cli {

void print_devices(std::ostream& out, const clpeak_device_list* list);
// Why a backend has no device, and what to do about a driver that gave none.
void print_absent_backends(std::ostream& out, const clpeak_device_list* list);
void print_test(std::ostream& out, const clpeak_test& test, bool describes);

// Indented lines.
std::string explanation(const clpeak_test& test);

}  // namespace clpeak::cli
