// CLBlast's routines, and the least work that each must do.
#pragma once

#include <clpeak/clpeak.h>

#include <string_view>

#include "tuning/precision.hpp"

namespace clpeak::tuning {

size_t routine_count();
const clpeak_routine& routine_at(size_t index);

// Throws a CallError for an unknown routine, or a precision that it does not have.
clpeak_job routine_job(std::string_view name, const Precision& precision,
                       const clpeak_dimensions& dimensions);

}  // namespace clpeak::tuning
