// Measures everything on the CPU in this very process, as an emulator would lose hold of a worker.
// The arguments are all the instruction sets of the emulated processor.
#include <clpeak/clpeak.h>

#include <iostream>
#include <memory>
#include <set>
#include <string>

namespace {

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

// Flushed, to show how far the run got before an illegal instruction.
void show_row(void* /*user_data*/, const clpeak_result* row) {
  if (row->status == CLPEAK_RESULT_OK) {
    std::cout << row->test << ' ' << row->variant << std::endl;
  }
}

int count_faults(const clpeak_report* report, const std::string& expected) {
  int faults = 0;
  const auto fault = [&]() -> std::ostream& {
    ++faults;
    return std::cout << "FAIL ";
  };
  const clpeak_device_list* devices = clpeak_report_devices(report);
  const clpeak_device* device = clpeak_device_list_at(devices, 0);
  if (const std::string found = device != nullptr ? device->instruction_sets : "";
      found != expected) {
    fault() << "the processor has '" << found << "', not '" << expected << "'\n";
  }
  std::set<std::string> families{"bandwidth", "compute", "crypto", "latency", "string"};
  size_t measured = 0;
  for (size_t index = 0; index < clpeak_report_size(report); ++index) {
    const clpeak_result& row = *clpeak_report_at(report, index);
    const std::string test = row.test;
    const std::string variant = row.variant;
    if (row.status == CLPEAK_RESULT_ERROR) {
      fault() << test << ' ' << variant << ": " << row.reason << '\n';
    } else if (row.status == CLPEAK_RESULT_OK) {
      ++measured;
      families.erase(test.substr(0, test.find('.')));
    }
    for (const char* wide : {"avx", "amx", "vaes", "sve", "sme"}) {
      if (variant.find(wide) != std::string::npos && expected.find(wide) == std::string::npos) {
        fault() << test << " has the variant " << variant << '\n';
      }
    }
  }
  for (const std::string& family : families) {
    fault() << "no " << family << " test gave a value\n";
  }
  std::cout << measured << " of " << clpeak_report_size(report) << " rows gave a value\n";
  return faults;
}

}  // namespace

int main(int argc, char** argv) {
  std::string expected;
  for (int index = 1; index < argc; ++index) {
    expected.append(index > 1 ? " " : "").append(argv[index]);
  }
  const clpeak_context_options in_this_process{.struct_size = sizeof(clpeak_context_options),
                                               .isolation = CLPEAK_ISOLATION_OFF};
  const clpeak_measure_options briefly{
      .struct_size = sizeof(clpeak_measure_options), .on_result = show_row, .time_scale = 0.01};
  clpeak_context* context = nullptr;
  clpeak_report* report = nullptr;
  const bool has_run = clpeak_context_create(&in_this_process, &context) == CLPEAK_OK &&
                       clpeak_measure(context, "cpu", nullptr, &briefly, &report) == CLPEAK_OK;
  const Owned<clpeak_context> owned_context(context, clpeak_context_destroy);
  const Owned<clpeak_report> owned_report(report, clpeak_report_destroy);
  if (!has_run) {
    std::cout << "FAIL " << clpeak_context_error(context) << '\n';
    return 1;
  }
  return count_faults(report, expected) == 0 ? 0 : 1;
}
