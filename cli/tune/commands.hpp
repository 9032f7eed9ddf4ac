#pragma once

#include <vector>

#include "arguments.hpp"

namespace clpeak::tune {

cli::ExitStatus tune(const cli::Session& session, const Arguments& arguments);
cli::ExitStatus bench(const cli::Session& session, const Arguments& arguments);
cli::ExitStatus import_files(const cli::Session& session, const Arguments& arguments);
cli::ExitStatus export_files(const cli::Session& session, const Arguments& arguments);

// The profiles of the chosen devices. Throws a Stop unless all are OpenCL's.
cli::Owned<clpeak_profile_list> opencl_profiles(const cli::Session& session,
                                                const Arguments& arguments);

// The chosen kernels in one precision that the device has.
struct Chosen {
  clpeak_precision precision;
  std::vector<std::string> kernels;
};

// Says on standard error which precisions the device lacks.
std::vector<Chosen> chosen_for(const cli::Session& session, const Arguments& arguments,
                               const clpeak_profile& profile);

}  // namespace clpeak::tune
