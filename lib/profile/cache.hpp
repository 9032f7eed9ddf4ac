// Profiles on disk: one file for each backend and key. docs/profile.md gives the format.
#pragma once

#include <optional>
#include <string>

#include "profile/cache_key.hpp"
#include "profile/record.hpp"

namespace clpeak {

inline constexpr int cache_format_version = 1;

std::string encode_record(const BackendRecord& record, const std::string& key);
// Nothing for a text that is damaged, of another format, or for another backend or key.
std::optional<BackendRecord> decode_record(std::string_view text, const std::string& backend,
                                           const std::string& key);

class ProfileCache {
 public:
  // An empty `folder` is the user's cache.
  explicit ProfileCache(std::string folder);

  std::optional<BackendRecord> load(const std::string& backend);

  // Replaces the file whole, so a reader sees the old one or the new. Throws a CallError.
  void store(const BackendRecord& record);

 private:
  std::string path_of(const std::string& backend, const std::string& key) const;
  void drop_oldest_files() const;

  std::string folder_;
  CacheKeys keys_;
};

}  // namespace clpeak
