// What each system gives Library, and the choices that need no system.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clpeak::os {

enum class LibraryFormat { so, dylib, dll };

LibraryFormat format_of_library(std::string_view name);
LibraryFormat own_library_format();

// With a drive and a root, or a server, for a DLL.
bool is_absolute(std::string_view path, LibraryFormat format);

// The name itself if it is absolute, or else its path in each of the folders that is. So the
// current folder is never searched. A `*` in it stands for any text, and a folder's matches come
// in falling order.
std::vector<std::string> library_paths(const std::string& name,
                                       const std::vector<std::string>& folders);

struct Loaded {
  void* handle = nullptr;
  std::string error;  // empty if there is no such file
};

Loaded load_library(const char* name);
void* find_symbol(void* handle, const char* symbol);
bool loader_finds(const char* name);

}  // namespace clpeak::os
