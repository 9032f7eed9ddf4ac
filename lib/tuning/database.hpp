// The tuning database's file, which docs/tuning.md describes.
#pragma once

#include <string>

#include "tuning/entry.hpp"

namespace clpeak::tuning {

// Version 2 can mark a trial as "built_in", and version 3 can hold shapes and any kernel. A file is
// written in the lowest version that holds it, as release 0.1.0 opens only version 1.
inline constexpr uint64_t database_format_version = 3;

// `path` is for messages. Throws a CallError.
Entries parse_database(const std::string& path, const std::string& contents);
std::string database_text(const Entries& entries);

// A missing or empty file has no entries. Throws a CallError.
Entries load_database(const std::string& path);

// The caller holds the folder's lock. Throws a CallError.
void save_database(const std::string& path, const Entries& entries);

// Merges with what the file holds at this moment.
void update_database(const std::string& path, const Entries& entries);

}  // namespace clpeak::tuning
