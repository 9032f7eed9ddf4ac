// The tuning database's file, which docs/tuning.md describes.
#pragma once

#include <string>

#include "tuning/entry.hpp"

namespace clpeak::tuning {

inline constexpr uint64_t database_format_version = 1;

// Empty if the user has no folder for caches.
std::string default_database();

// `path` is for messages. Throws a CallError.
Entries parse_database(const std::string& path, const std::string& contents);
std::string database_text(const Entries& entries);

// A missing or empty file has no entries. Throws a CallError.
Entries load_database(const std::string& path);

// Merges with what the file holds at this moment.
void update_database(const std::string& path, const Entries& entries);

}  // namespace clpeak::tuning
