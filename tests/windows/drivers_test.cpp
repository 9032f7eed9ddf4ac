#include "os/drivers.hpp"

#include "os/windows/handles.hpp"
#include "support/checks.hpp"

namespace clpeak::test {
namespace {

// Stands in for HKEY_LOCAL_MACHINE, in this process only.
struct MadeUpRegistry {
  MadeUpRegistry() {
    REQUIRE(RegCreateKeyW(HKEY_CURRENT_USER, name.c_str(), &root) == ERROR_SUCCESS);
    REQUIRE(RegOverridePredefKey(HKEY_LOCAL_MACHINE, root) == ERROR_SUCCESS);
  }
  MadeUpRegistry(const MadeUpRegistry&) = delete;
  MadeUpRegistry& operator=(const MadeUpRegistry&) = delete;
  ~MadeUpRegistry() {
    RegOverridePredefKey(HKEY_LOCAL_MACHINE, nullptr);
    RegCloseKey(root);
    RegDeleteTreeW(HKEY_CURRENT_USER, name.c_str());
  }

  void register_driver(DWORD value) const {
    REQUIRE(RegSetKeyValueW(root, LR"(SOFTWARE\Khronos\OpenCL\Vendors)", LR"(C:\made-up.dll)",
                            REG_DWORD, &value, sizeof value) == ERROR_SUCCESS);
  }

  std::wstring name = LR"(Software\clpeak-test-)" + std::to_wstring(GetCurrentProcessId());
  HKEY root = nullptr;
};

}  // namespace

TEST_CASE_FIXTURE(MadeUpRegistry, "a registered driver counts until it is switched off") {
  CHECK(os::installed_drivers().empty());
  register_driver(0);
  CHECK(contains(os::installed_drivers(), "made-up.dll"));
  register_driver(1);
  CHECK(os::installed_drivers().empty());
}

}  // namespace clpeak::test
