#pragma once

#include <memory>

#include "core/row.hpp"
#include "gpu/device.hpp"

namespace clpeak {

// Gives a device of any GPU API all the GPU tests.
Target gpu_target(std::shared_ptr<const gpu::Adapter> adapter);

}  // namespace clpeak
