// Writes entries in the two forms that CLBlast's maintainers take.
#pragma once

#include <map>
#include <string>

#include "tuning/entry.hpp"

namespace clpeak::tuning {

// Contents by file name. Only the newest entry of a device, kernel and precision is written.
using Files = std::map<std::string, std::string>;

Files tuner_files(const Entries& entries);
Files database_headers(const Entries& entries);

}  // namespace clpeak::tuning
