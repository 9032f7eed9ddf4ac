#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace clpeak::os {

std::optional<std::string> read_file(const std::string& path);

// Replaces a file whole or not at all; a pipe or a device is written in place. Both functions
// throw a CallError that names the cause.
void save_file(const std::string& path, std::string_view contents);
void require_writable(const std::string& path);

}  // namespace clpeak::os
