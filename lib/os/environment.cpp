#include "os/environment.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace clpeak::os {

std::string variable(const char* name) {
  // A program with more rights than its user must not write where that user says.
  const char* value = secure_getenv(name);
  return value == nullptr ? "" : value;
}

std::vector<std::string> environment() {
  std::vector<std::string> settings;
  for (char** setting = environ; setting != nullptr && *setting != nullptr; ++setting) {
    settings.emplace_back(*setting);
  }
  std::ranges::sort(settings);
  return settings;
}

std::string user_cache_folder() {
  if (const std::string caches = variable("XDG_CACHE_HOME"); caches.starts_with('/')) {
    return caches + "/clpeak";
  }
  const std::string home = variable("HOME");
  return home.starts_with('/') ? home + "/.cache/clpeak" : "";
}

}  // namespace clpeak::os
