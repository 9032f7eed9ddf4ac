#include "os/library.hpp"

#include <dlfcn.h>

#include <filesystem>
#include <new>

#include "os/loader.hpp"
#include "os/posix/dialect.hpp"

namespace clpeak::os {
namespace {

std::string find_own_folder() {
  std::error_code error;
  const auto file = std::filesystem::canonical(own_file(), error);
  return error == std::errc::not_enough_memory ? throw std::bad_alloc() : file.parent_path();
}

// The loader's name for a library can be relative, so it is resolved before the host can chdir.
[[gnu::constructor]] void remember_own_folder() {
  try {
    own_folder();
  } catch (const std::bad_alloc&) {
    // The first call tries again.
  }
}

}  // namespace

void* find_symbol(void* handle, const char* symbol) {
  return dlsym(handle, symbol);
}

const std::string& own_folder() {
  static const std::string folder = find_own_folder();
  return folder;
}

}  // namespace clpeak::os
