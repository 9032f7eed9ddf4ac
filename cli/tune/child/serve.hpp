// The child of clpeak-tune, in which a set of parameters can crash or hang and cost only itself.
#pragma once

#include <string>

namespace clpeak::tune {

inline constexpr const char* child_flag = "--as-child-for";

// Answers the parent's requests about this device until it goes. Returns the exit status.
int serve(const std::string& selector);

}  // namespace clpeak::tune
