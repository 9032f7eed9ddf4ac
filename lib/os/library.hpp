#pragma once

#include <initializer_list>
#include <string>

namespace clpeak::os {

// A driver or a vendor's library, opened with local symbol scope. It is never unloaded, as drivers
// leave threads and exit handlers behind.
class Library {
 public:
  // Opens the first name that loads, and passes over those of other systems. Throws Unsupported
  // with the loader's reason and `remedy`. A DLL's name may have one `*` for its version.
  Library(std::initializer_list<const char*> names, const char* remedy);

  template <class Function>
  bool find(Function*& function, const char* symbol) const {
    function = reinterpret_cast<Function*>(address_of(symbol));
    return function != nullptr;
  }

  // Throws Unsupported if the library lacks it.
  template <class Function>
  void require(Function*& function, const char* symbol) const {
    if (!find(function, symbol)) {
      refuse(symbol);
    }
  }

 private:
  void* address_of(const char* symbol) const;
  [[noreturn]] void refuse(const char* symbol) const;

  void* handle_ = nullptr;
  std::string name_;
};

// Whether the loader would find it. Runs none of its code.
bool is_installed(const char* library);

// The folder of the file that this code is in: the shared library, or a statically linked program.
const std::string& own_folder();

// Makes the host's dlclose leave this code in place, for a thread that outlives a call.
void keep_own_code_loaded();

}  // namespace clpeak::os
