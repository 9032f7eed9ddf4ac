#pragma once

#include "arguments.hpp"

namespace clpeak::tune {

cli::ExitStatus tune_command(Context& context, const Arguments& arguments);
cli::ExitStatus tune_shapes_command(Context& context, const Arguments& arguments);
cli::ExitStatus bench_shapes_command(Context& context, const Arguments& arguments);
cli::ExitStatus bench_command(Context& context, const Arguments& arguments);
cli::ExitStatus import_command(Context& context, const Arguments& arguments);
cli::ExitStatus export_command(Context& context, const Arguments& arguments);

}  // namespace clpeak::tune
