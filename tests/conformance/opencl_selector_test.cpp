// An application's own cl_device_id, and the selector that the library gives for it.
#include <array>

#include "gpu/opencl/loader.hpp"
#include "support/public_api.hpp"

namespace clpeak::test {

TEST_CASE("every OpenCL device gets the selector under which the worker lists it" *
          doctest::skip()) {
  const auto& cl = gpu::opencl::cl();
  std::array<cl_platform_id, 16> platforms{};
  cl_uint platform_count = 0;
  REQUIRE(cl.GetPlatformIDs(platforms.size(), platforms.data(), &platform_count) == CL_SUCCESS);
  const Context context({.worker_path = CLPEAK_WORKER});
  size_t checked = 0;
  for (cl_uint platform = 0; platform < platform_count; ++platform) {
    std::array<cl_device_id, 16> devices{};
    cl_uint count = 0;
    cl.GetDeviceIDs(platforms.at(platform), CL_DEVICE_TYPE_ALL, 16, devices.data(), &count);
    for (cl_uint index = 0; index < count; ++index, ++checked) {
      std::array<char, 256> name{};
      cl.GetDeviceInfo(devices.at(index), CL_DEVICE_NAME, name.size() - 1, name.data(), nullptr);
      clpeak_text* made = nullptr;
      REQUIRE(clpeak_selector_for_opencl(context.get(), devices.at(index), &made) == CLPEAK_OK);
      const Owned<clpeak_text> selector(made);
      clpeak_device_list* found = nullptr;
      REQUIRE(clpeak_enumerate(context.get(), clpeak_text_string(made), &found) == CLPEAK_OK);
      const Owned<clpeak_device_list> list(found);
      REQUIRE(clpeak_device_list_size(found) == 1);
      CHECK(contains(name.data(), clpeak_device_list_at(found, 0)->name));
    }
  }
  // PoCL is asked for two, so that a wrong number names another device.
  CHECK(checked >= 2);
}

}  // namespace clpeak::test
