// Profiles through the C API, with a cache of their own.
#pragma once

#include "support/public_api.hpp"
#include "support/scratch_folder.hpp"

namespace clpeak::test {

struct Profiled {
  const clpeak_profile* operator->() const {
    REQUIRE(status == CLPEAK_OK);
    return profile.get();
  }

  clpeak_status status;
  Owned<clpeak_profile> profile;
};

struct ScratchCache : ScratchFolder {
  Profiled profile(const Context& context, clpeak_profile_options options = {},
                   const char* device = "cpu") const {
    options.struct_size = sizeof(options);
    const std::string own = folder.string();
    options.cache_folder = options.cache_folder != nullptr ? options.cache_folder : own.c_str();
    clpeak_profile* made = nullptr;
    const clpeak_status status = clpeak_profile_create(context.get(), device, &options, &made);
    return {status, Owned<clpeak_profile>(made)};
  }

  std::filesystem::path only_file() const {
    REQUIRE(file_count() == 1);
    return std::filesystem::directory_iterator(folder)->path();
  }
};

}  // namespace clpeak::test
