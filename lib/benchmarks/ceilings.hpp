// What an architecture can do at most. Nothing here feeds a measured value.
#pragma once

#include "core/data_type.hpp"
#include "core/device_info.hpp"
#include "core/row.hpp"

namespace clpeak {

Ceiling arithmetic_ceiling(const DeviceInfo& device, DataType type);
Ceiling memory_ceiling(const DeviceInfo& device);

}  // namespace clpeak
