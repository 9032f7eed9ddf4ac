#include "os/environment.hpp"

#include "core/text.hpp"
#include "os/posix/dialect.hpp"

namespace clpeak::os {

std::string user_cache_folder() {
  if (const std::string caches = variable("XDG_CACHE_HOME"); caches.starts_with('/')) {
    return caches + "/clpeak";
  }
  const std::string home = variable("HOME");
  return home.starts_with('/') ? concat(home, '/', caches_under_home(), "/clpeak") : "";
}

std::string why_no_cache_folder() {
  return "neither XDG_CACHE_HOME nor HOME names a folder";
}

char path_list_separator() {
  return ':';
}

}  // namespace clpeak::os
