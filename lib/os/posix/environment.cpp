#include "os/environment.hpp"

#include <cstdlib>

#include "os/posix/dialect.hpp"
#include "support/text.hpp"

namespace clpeak::os {
namespace {

std::string own_folder_in(const char* base_variable, const char* under_home) {
  if (const std::string base = variable(base_variable); base.starts_with('/')) {
    return base + "/clpeak";
  }
  const std::string home = variable("HOME");
  return home.starts_with('/') ? formatted("{}/{}/clpeak", home, under_home) : "";
}

}  // namespace

void set_default_variable(const char* name, const char* value) {
  setenv(name, value, 0);
}

std::string user_cache_folder() {
  return own_folder_in("XDG_CACHE_HOME", caches_under_home());
}

std::string why_no_cache_folder() {
  return "neither XDG_CACHE_HOME nor HOME names a folder";
}

std::string user_data_folder() {
  return own_folder_in("XDG_DATA_HOME", data_under_home());
}

std::string why_no_data_folder() {
  return "neither XDG_DATA_HOME nor HOME names a folder";
}

char path_list_separator() {
  return ':';
}

}  // namespace clpeak::os
