// A host that loads the library as a plug-in. This program is not linked to it.
#include <dlfcn.h>

#include "host/holdings.hpp"

#define CLPEAK_LOADED(name) reinterpret_cast<decltype(&(name))>(dlsym(library, #name))

namespace clpeak::test {
namespace {

void load_use_and_unload(clpeak_isolation isolation) {
  void* library = dlopen(CLPEAK_LIBRARY, RTLD_NOW | RTLD_LOCAL);
  REQUIRE(library != nullptr);
  const clpeak_context_options options{.struct_size = sizeof options, .isolation = isolation};
  const clpeak_measure_options brief{
      .struct_size = sizeof brief, .time_scale = 0.01, .cpu_max_isa = "scalar"};
  clpeak_context* context = nullptr;
  clpeak_result* peak = nullptr;
  CHECK(CLPEAK_LOADED(clpeak_context_create)(nullptr, nullptr) == CLPEAK_ERROR_INVALID_ARGUMENT);
  REQUIRE(CLPEAK_LOADED(clpeak_context_create)(&options, &context) == CLPEAK_OK);
  REQUIRE(CLPEAK_LOADED(clpeak_measure_compute)(context, "cpu", CLPEAK_TYPE_FP64, &brief, &peak) ==
          CLPEAK_OK);
  CHECK(peak->verified == 1);
  CLPEAK_LOADED(clpeak_result_destroy)(peak);
  CLPEAK_LOADED(clpeak_context_destroy)(context);
  dlclose(library);
}

}  // namespace

TEST_CASE("200 loads and unloads leave no memory, descriptor, thread or child") {
  load_use_and_unload(CLPEAK_ISOLATION_REQUIRED);
  load_use_and_unload(CLPEAK_ISOLATION_OFF);
  const Holdings before;
  for (int round = 0; round < 200; ++round) {
    load_use_and_unload(round % 4 == 0 ? CLPEAK_ISOLATION_OFF : CLPEAK_ISOLATION_REQUIRED);
  }
  before.check_no_more_handles();
  CHECK(before.bytes_gained() < 200);
  CHECK(dlopen(CLPEAK_LIBRARY, RTLD_NOW | RTLD_NOLOAD) == nullptr);
}

}  // namespace clpeak::test
