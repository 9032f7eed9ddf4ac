#include "profile/cache.hpp"

#include <algorithm>
#include <filesystem>

#include "common/utf8_path.hpp"
#include "core/device_info_json.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "os/environment.hpp"
#include "os/files.hpp"

namespace clpeak {

CLPEAK_JSON_MEMBERS(Reading, value, uncertainty, provisional, doubts, taken_at)
CLPEAK_JSON_MEMBERS(BackendRecord, listing, listed_at, readings)

namespace {

constexpr size_t most_files = 64;

std::string file_prefix() {
  return concat("profile-v", cache_format_version, '-');
}

bool is_plausible(const BackendRecord& record, const std::string& backend) {
  const auto is_negative = [](const auto& named) {
    return named.second.value < 0 || named.second.uncertainty < 0;
  };
  return record.listing.name == backend && is_consistent(record.listing) &&
         record.readings.size() == record.listing.devices.size() &&
         std::ranges::none_of(record.readings, [&](const Readings& readings) {
           return std::ranges::any_of(readings, is_negative);
         });
}

constexpr std::string_view file_end = "}\n";

// All of a file that comes before its record. Its length does not depend on the record.
std::string file_head(const std::string& key, std::string_view record) {
  return concat(R"({"format_version":)", cache_format_version, R"(,"key":")", key,
                R"(","checksum":")", text_digest(record), R"(","record":)");
}

}  // namespace

std::string encode_record(const BackendRecord& record, const std::string& key) {
  const std::string body =
      nlohmann::json(record).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return concat(file_head(key, body), body, file_end);
}

std::optional<BackendRecord> decode_record(std::string_view text, const std::string& backend,
                                           const std::string& key) {
  const size_t head = file_head(key, "").size();
  if (text.size() < head + file_end.size() || !text.ends_with(file_end)) {
    return std::nullopt;
  }
  const std::string_view body = text.substr(head, text.size() - head - file_end.size());
  if (!text.starts_with(file_head(key, body))) {
    return std::nullopt;
  }
  std::optional<BackendRecord> record = read_json<BackendRecord>(
      body, [](const nlohmann::json& parsed) { return parsed.get<BackendRecord>(); });
  return record && is_plausible(*record, backend) ? std::move(record) : std::nullopt;
}

ProfileCache::ProfileCache(std::string folder)
    : folder_(folder.empty() ? os::user_cache_folder() : std::move(folder)) {}

std::string ProfileCache::path_of(const std::string& backend, const std::string& key) const {
  return concat(folder_, '/', file_prefix(), backend, '-', key, ".json");
}

std::optional<BackendRecord> ProfileCache::load(const std::string& backend) {
  if (folder_.empty()) {
    return std::nullopt;
  }
  const std::string key = keys_.of(backend);
  const auto text = os::read_small_file(path_of(backend, key));
  return text ? decode_record(*text, backend, key) : std::nullopt;
}

void ProfileCache::store(const BackendRecord& record) {
  if (folder_.empty()) {
    throw CallError(CLPEAK_ERROR_IO, os::why_no_cache_folder());
  }
  std::error_code saving_will_tell;
  std::filesystem::create_directories(to_path(folder_), saving_will_tell);
  const std::string key = keys_.of(record.listing.name);
  os::replace_cached_file(path_of(record.listing.name, key), encode_record(record, key));
  drop_oldest_files();
}

// Every change of a driver or of affinity leaves a file that may never be asked for again.
void ProfileCache::drop_oldest_files() const {
  std::error_code ignored;
  std::vector<std::pair<std::filesystem::file_time_type, std::string>> files;
  for (const std::string& name : os::names_in(folder_)) {
    if (name.starts_with(file_prefix()) && name.ends_with(".json")) {
      const std::string path = concat(folder_, '/', name);
      files.emplace_back(std::filesystem::last_write_time(to_path(path), ignored), path);
    }
  }
  std::ranges::sort(files, std::greater());
  for (size_t index = most_files; index < files.size(); ++index) {
    std::filesystem::remove(to_path(files[index].second), ignored);
  }
}

}  // namespace clpeak
