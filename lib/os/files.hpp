#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clpeak::os {

std::optional<std::string> read_file(const std::string& path);

// Nothing for what is not a plain file of at most 1 MiB, so that a pipe cannot block the caller.
std::optional<std::string> read_small_file(const std::string& path);

// Changes when the file does; empty if there is none.
std::string file_stamp(const std::string& path);

// Sorted; none for what is not a folder.
std::vector<std::string> names_in(const std::string& folder);

// Replaces whatever has this name, at once, and does not wait for the disk. Throws a CallError.
void replace_cached_file(const std::string& path, std::string_view contents);

// Replaces a file whole or not at all; a pipe or a device is written in place. Both functions
// throw a CallError that names the cause.
void save_file(const std::string& path, std::string_view contents);
void require_writable(const std::string& path);

}  // namespace clpeak::os
