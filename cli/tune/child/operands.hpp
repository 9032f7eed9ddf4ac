// A problem's data on the host.
#pragma once

#include "array.hpp"
#include "calls.hpp"

namespace clpeak::tune {

struct Operands {
  Array a;
  Array b;
  Array c;  // before the call
};

Operands operands_for(const Problem& problem, Form form);

}  // namespace clpeak::tune
