// What can be known of the GPU drivers without loading one.
#pragma once

#include <string>
#include <vector>

namespace clpeak::os {

// A text that changes when a card or its driver does.
std::string installed_drivers();

// Where OpenCL's and Vulkan's loaders look for files that name drivers.
std::vector<std::string> manifest_folders();

}  // namespace clpeak::os
