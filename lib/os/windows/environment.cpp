#include "os/environment.hpp"

#include <algorithm>
#include <cwchar>
#include <memory>

#include "os/loader.hpp"
#include "os/windows/handles.hpp"

namespace clpeak::os {

std::string variable(const char* name) {
  return windows_variable(name);
}

std::vector<std::string> environment() {
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> block(GetEnvironmentStringsW(),
                                                                           FreeEnvironmentStringsW);
  std::vector<std::string> settings;
  for (const wchar_t* setting = block.get(); setting != nullptr && *setting != L'\0';
       setting += std::wcslen(setting) + 1) {
    settings.push_back(narrow(setting));
  }
  std::ranges::sort(settings);
  return settings;
}

void set_default_variable(const char* name, const char* value) {
  if (variable(name).empty()) {
    SetEnvironmentVariableA(name, value);
  }
}

std::string user_cache_folder() {
  const std::string caches = variable("LOCALAPPDATA");
  return is_absolute(caches, LibraryFormat::dll) ? caches + "\\clpeak" : "";
}

std::string why_no_cache_folder() {
  return "LOCALAPPDATA names no folder";
}

std::string user_data_folder() {
  const std::string data = variable("APPDATA");
  return is_absolute(data, LibraryFormat::dll) ? data + "\\clpeak" : "";
}

std::string why_no_data_folder() {
  return "APPDATA names no folder";
}

char path_list_separator() {
  return ';';
}

}  // namespace clpeak::os
