#include "support/system.hpp"

#include <windows.h>

#include <tlhelp32.h>

#include <cstdlib>

#include "common/windows/unicode.hpp"

namespace clpeak::test {
namespace {

// An idle child is this program again, which then gets no further.
[[gnu::constructor]] void idle_if_asked() {
  if (std::wstring_view(GetCommandLineW()) == L"idle") {
    Sleep(600'000);
    ExitProcess(0);
  }
}

}  // namespace

void set_variable(const char* name, const char* value) {
  const std::wstring wide = widen(value == nullptr ? "" : value);
  _wputenv_s(widen(name).c_str(), wide.c_str());
}

bool no_child_is_left() {
  HANDLE processes = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
  PROCESSENTRY32W entry{.dwSize = sizeof entry};
  bool has_child = false;
  for (BOOL found = Process32FirstW(processes, &entry); found != 0;
       found = Process32NextW(processes, &entry)) {
    // The console's host is a child too.
    has_child |= entry.th32ParentProcessID == GetCurrentProcessId() &&
                 std::wstring_view(entry.szExeFile).starts_with(L"clpeak") &&
                 is_running(static_cast<int>(entry.th32ProcessID));
  }
  return CloseHandle(processes) != 0 && !has_child;
}

bool is_running(int process) {
  HANDLE handle = OpenProcess(SYNCHRONIZE, FALSE, process);
  if (handle == nullptr) {
    return false;
  }
  const bool runs = WaitForSingleObject(handle, 0) == WAIT_TIMEOUT;
  CloseHandle(handle);
  return runs;
}

void crash() {
  *static_cast<volatile char*>(VirtualAlloc(nullptr, 1, MEM_RESERVE, PAGE_NOACCESS)) = 1;
}

std::string words_for_a_crash() {
  return "exception 0xc0000005 (access violation)";
}

int start_idle_child() {
  const std::wstring program = wide_text_from(
      [](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
  std::wstring line = L"idle";
  STARTUPINFOW startup{.cb = sizeof startup};
  PROCESS_INFORMATION child{};
  if (CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, DETACHED_PROCESS,
                     nullptr, nullptr, &startup, &child) != 0) {
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
  }
  return static_cast<int>(child.dwProcessId);
}

}  // namespace clpeak::test
