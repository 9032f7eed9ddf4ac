// Profiles as text for a person.
#pragma once

#include <clpeak/clpeak.h>

#include <ostream>

namespace clpeak::cli {

void print_profile(std::ostream& out, const clpeak_profile& profile);

}  // namespace clpeak::cli
