// A HIP runtime for tests, defined against AMD's own header. CLPEAK_STAND_IN_GPUS lists its
// devices' targets. It checks each code object that it is given, and runs the kernel's twin in its
// place.
#pragma once

#include <hip/hip_runtime_api.h>

#include <string>
#include <vector>

namespace clpeak::stand_in {

const std::vector<std::string>& targets();
const std::string& current_target();

// Whether all of it lies in one allocation of that device.
bool is_on_device(const void* address, size_t bytes, int device);
int current_device();

}  // namespace clpeak::stand_in
