// From the flags to a list of device selectors.
#pragma once

#include <optional>
#include <string>

#include "selection.hpp"

namespace clpeak::cli {

enum class Purpose { measuring, listing };

// Nothing for a rank that is left without a device. It lists a backend's devices only where the
// flags need that, as starting a driver takes time.
std::optional<std::string> choose_devices(const Session& session, const Selection& selection,
                                          Purpose purpose);

}  // namespace clpeak::cli
