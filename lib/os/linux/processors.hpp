#pragma once

#include "os/processors.hpp"

namespace clpeak::os {

std::vector<Processor> processors_in_sys(const std::vector<uint32_t>& allowed,
                                         const FileReader& read);

}  // namespace clpeak::os
