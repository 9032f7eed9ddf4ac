#include "os/library.hpp"

#include <dlfcn.h>
#include <link.h>

#include <filesystem>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clpeak::os {
namespace {

// As the loader knows it; null in a statically linked program.
const char* own_library_name() {
  Dl_info info{};
  link_map* module = nullptr;
  dladdr1(reinterpret_cast<void*>(&own_library_name), &info, reinterpret_cast<void**>(&module),
          RTLD_DL_LINKMAP);
  return module == nullptr || module->l_name[0] == '\0' ? nullptr : module->l_name;
}

std::string find_own_folder() {
  const char* library = own_library_name();
  std::error_code error;
  const auto file =
      std::filesystem::canonical(library == nullptr ? "/proc/self/exe" : library, error);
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

Library::Library(std::initializer_list<const char*> names, const char* remedy) {
  std::string first_error;
  for (const char* name : names) {
    handle_ = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (handle_ != nullptr) {
      name_ = name;
      return;
    }
    const char* error = dlerror();  // NOLINT(concurrency-mt-unsafe): kept for each thread
    if (first_error.empty()) {
      const bool absent = error == nullptr || (std::string_view(error).starts_with(name) &&
                                               std::string_view(error).ends_with("or directory"));
      first_error = absent ? concat(name, " was not found") : error;
    }
  }
  throw Unsupported(concat(first_error, "; ", remedy));
}

void* Library::address_of(const char* symbol) const {
  return dlsym(handle_, symbol);
}

void Library::refuse(const char* symbol) const {
  throw Unsupported(concat(name_, " is too old: it has no ", symbol));
}

// For a file that it finds and is told not to load, glibc gives neither a handle nor an error.
bool is_installed(const char* library) {
  void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
  if (handle != nullptr) {
    dlclose(handle);
  }
  return handle != nullptr || dlerror() == nullptr;  // NOLINT(concurrency-mt-unsafe): as above
}

const std::string& own_folder() {
  static const std::string folder = find_own_folder();
  return folder;
}

void keep_own_code_loaded() {
  if (const char* library = own_library_name()) {
    dlopen(library, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
  }
}

}  // namespace clpeak::os
