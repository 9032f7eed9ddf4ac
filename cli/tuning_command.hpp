// `clpeak tuning`: prints the parameters that CLBlast should use.
#pragma once

#include <functional>
#include <ostream>

#include "arguments.hpp"

namespace clpeak::cli {

// `save_json` is given the sets, if a file was asked for.
void print_tuning(const Session& session, const Arguments& arguments, std::ostream& out,
                  const std::function<void(const clpeak_parameter_list*)>& save_json);

}  // namespace clpeak::cli
