// The one suite that every backend passes, on each of its devices. It reads the environment:
//   CLPEAK_TEST_BACKEND     the backend
//   CLPEAK_TEST_SELECTION   the tests to run; by default the whole catalogue
//   CLPEAK_TEST_REQUIRED    further tests that a CPU or software GPU may not call unsupported
//   CLPEAK_EXPECT_BACKENDS  backends whose absence is a failure; other absent ones are skipped
//   VK_INSTANCE_LAYERS      if it has the validation layer, that must be active and silent
#include <cmath>
#include <cstdio>
#include <deque>
#include <set>

#include "support/cpu_only_tests.hpp"
#include "support/public_api.hpp"

namespace clpeak::test {
namespace {

constexpr int skipped_status = 77;
constexpr const char* untried_backends = "hip,oneapi,metal";

bool is_in_list(const std::string& list, const std::string& word) {
  return contains("," + list + ",", "," + word + ",");
}

bool is_selected(const std::string& selection, const char* test) {
  uint32_t selected = 0;
  REQUIRE(clpeak_test_is_selected(nullptr, selection.c_str(), test, &selected) == CLPEAK_OK);
  return selected != 0;
}

// PoCL or lavapipe.
bool is_software_gpu(const clpeak_device& device) {
  return device.type == CLPEAK_DEVICE_CPU &&
         (contains(device.name, "llvmpipe") || contains(device.platform, "Portable Computing"));
}

// No plateau past L1, as busy neighbours can take those caches away.
std::string required_of_the_cpu(const clpeak_device& device) {
  std::string tests =
      ",compute.fp64,compute.int32,compute.divide,compute.sqrt,latency.l1,latency.dram,"
      "latency.dram_linear,latency.dram_parallel,latency.tlb_miss,latency.atomic.uncontended,"
      "latency.branch_miss,"
      "latency.store_forward,crypto.sha256,crypto.sha512,string";
  tests += device.compute_units > 1 ? ",latency.atomic.contended" : "";
  tests += device.l1_cache_bytes > 0 ? ",bandwidth.l1" : "";
  tests += device.l2_cache_bytes > 4 * device.l1_cache_bytes ? ",bandwidth.l2" : "";
  const std::initializer_list<std::pair<const char*, const char*>> by_instruction_set{
      {"sse2", "compute.int16_dot"},
      {"sse4_2", "crypto.crc32c"},
      {"aes_ni", "crypto.aes128"},
      {"avx_vnni", "compute.int8_dot"},
      {"avx512_vnni", "compute.int8_dot"},
      {"avx512_bf16", "compute.bf16"},
      {"avx512_fp16", "compute.fp16"},
      {"amx_int8", "matrix.int8"},
      {"amx_bf16", "matrix.bf16"},
      {"amx_fp16", "matrix.fp16"},
      {"neon_crc32", "crypto.crc32c"},
      {"neon_aes", "crypto.aes128"},
      {"neon_fp16", "compute.fp16"},
      {"neon_dotprod", "compute.int8_dot"},
      {"neon_fmlal", "compute.mixed"},
      {"neon_i8mm", "matrix.int8"},
      {"neon_bf16", "compute.bf16,matrix.bf16"},
      {"neon_fp8", "compute.fp8_dot"},
      {"sve", "compute.int16_dot"},
      {"sme", "matrix.fp32,matrix.fp16,matrix.bf16,matrix.int8"}};
  const std::string present = std::string(" ") + device.instruction_sets + ' ';
  for (const auto& [isa, further] : by_instruction_set) {
    if (contains(present, std::string(" ") + isa + ' ')) {
      tests.append(",").append(further);
    }
  }
  return tests + ',' + environment("CLPEAK_TEST_REQUIRED");
}

// What the device may not call unsupported.
std::string required_tests(const clpeak_device& device) {
  const std::string backend = device.backend;
  std::string tests = "compute.fp32,bandwidth.global";
  if (backend == "cpu") {
    return tests + required_of_the_cpu(device);
  }
  tests +=
      ",compute.bf16,compute.int8,compute.int16,compute.int24,compute.int32,bandwidth.l1.read,"
      "transfer.h2d,transfer.d2h,latency.launch,latency.l1,latency.dram";
  if (is_in_list(untried_backends, backend)) {
    return tests + ',' + environment("CLPEAK_TEST_REQUIRED");
  }
  if (backend == "cuda") {
    return tests +
           ",compute.fp64,compute.mixed,compute.int64,bandwidth.l2.read,bandwidth.local,"
           "bandwidth.image,transfer.bidirectional,latency.l2";
  }
  if (is_software_gpu(device)) {
    const std::string further = environment("CLPEAK_TEST_REQUIRED");
    tests += ",bandwidth.image,transfer.bidirectional" + (further.empty() ? "" : ',' + further);
  }
  return tests;
}

bool is_disturbed(const clpeak_result& row) {
  return row.status == CLPEAK_RESULT_SKIPPED && contains(row.reason, "other work");
}

// A software GPU's largest buffer may be too small for its host's cache. The answer was checked.
bool is_withheld(const clpeak_result& row) {
  return row.status == CLPEAK_RESULT_SKIPPED && contains(row.reason, "get past the cache") &&
         std::string_view(row.device->backend) != "cpu";
}

// A stand-in's caches are those of its host, whose neighbours can hide them from one sweep.
bool lacks_a_required_cache(const clpeak_result& row) {
  return row.status == CLPEAK_RESULT_UNSUPPORTED && contains(row.reason, "sweep of working sets") &&
         is_selected(required_tests(*row.device), row.test);
}

// A row that was skipped may get a value another time. An error is never tried again.
const clpeak_result& settled(const Context& context, const clpeak_result& row,
                             std::deque<Run>& repeats) {
  const clpeak_result* last = &row;
  const auto most_repeats = [&last] {
    const bool was_skipped = last->status == CLPEAK_RESULT_SKIPPED && !is_withheld(*last);
    return lacks_a_required_cache(*last) ? 8 : was_skipped ? 3 : 0;
  };
  for (int repeat = 0; repeat < most_repeats(); ++repeat) {
    const Run& again =
        repeats.emplace_back(context.measure(row.device->selector, row.test, {.time_scale = 3}));
    REQUIRE(again.status == CLPEAK_OK);
    size_t index = 0;
    while (std::string_view(again[index].variant) != row.variant) {
      ++index;
    }
    last = &again[index];
  }
  return *last;
}

void check_row(const clpeak_result& row) {
  const std::string name = std::string(row.device->selector) + ' ' + row.test + ' ' + row.variant;
  INFO(name, ": ", std::string(row.reason));
  if (row.status != CLPEAK_RESULT_OK) {
    CHECK((row.status == CLPEAK_RESULT_UNSUPPORTED || is_disturbed(row) || is_withheld(row)));
    CHECK_FALSE(std::string_view(row.reason).empty());
    CHECK(row.value == 0);
    return;
  }
  CHECK(row.verified == 1);
  CHECK(any_contains({row.warnings, row.warnings + row.warning_count},
                     "this backend has never met hardware") ==
        is_in_list(untried_backends, row.device->backend));
  CHECK(std::isfinite(row.value));
  CHECK(row.value > 0);
  CHECK(row.samples > 0);
  CHECK(std::isfinite(row.spread));
  CHECK(row.cause == CLPEAK_CAUSE_NONE);
  CHECK(row.threads <= row.device->compute_units);
  for (uint32_t index = 1; index < row.curve_count; ++index) {
    CHECK(row.curve[index]->bytes > row.curve[index - 1]->bytes);
    CHECK(row.curve[index]->value > 0);
  }
  if (std::string_view(row.device->backend) == "cpu" &&
      is_selected("latency.l1,latency.l2,latency.l3", row.test)) {
    CHECK(row.curve_count > 0);
    CHECK(row.working_set_bytes > 0);
    CHECK(row.effective_cache_bytes >= row.working_set_bytes);
  }
  for (uint32_t index = 0; index < row.warning_count; ++index) {
    // A row survives the failure of one of its shapes, which must not hide a broken kernel.
    const std::string warning = row.warnings[index];
    CHECK_MESSAGE(!warning.starts_with("shape_failed"), warning);
  }
}

void check_device(const Context& context, const Run& run, const clpeak_device& device,
                  const std::string& selection) {
  INFO(std::string(device.selector));
  CHECK_FALSE(std::string_view(device.name).empty());
  CHECK(device.memory_bytes > 0);
  CHECK(device.max_allocation_bytes > 0);

  std::set<std::string> tests;
  std::set<std::string> measured;
  std::set<std::string> rows;
  std::deque<Run> repeats;
  for (size_t index = 0; index < run.size(); ++index) {
    if (run[index].device == &device) {
      const std::string row = std::string(run[index].test) + ' ' + run[index].variant;
      CHECK_MESSAGE(rows.insert(row).second, row, " appears twice");
      const clpeak_result& result = settled(context, run[index], repeats);
      check_row(result);
      tests.insert(result.test);
      if (result.status == CLPEAK_RESULT_OK || is_withheld(result)) {
        measured.insert(result.test);
      }
    }
  }
  for (size_t index = 0; index < clpeak_test_count(); ++index) {
    const char* test = clpeak_test_at(index)->name;
    INFO(std::string(test));
    CHECK(tests.contains(test) == is_selected(selection, test));
    if (tests.contains(test) && is_selected(required_tests(device), test)) {
      CHECK(measured.contains(test));
    }
    if (std::string_view(device.backend) != "cpu" && is_selected(cpu_only_tests, test)) {
      CHECK_FALSE(measured.contains(test));
    }
  }
  // There, local memory is DRAM.
  CHECK_FALSE((is_software_gpu(device) && measured.contains("bandwidth.local")));
  for (clpeak_data_type type = 0; type < 64; ++type) {
    const std::string test = std::string("compute.") + clpeak_data_type_name(type);
    if (tests.contains(test) || selection.empty()) {
      INFO(test);
      CHECK(((device.compute_types & CLPEAK_TYPE_BIT(type)) != 0) == measured.contains(test));
    }
  }
}

// Older layers do not list themselves as tools, so the library cannot warn of them.
bool loader_inserts_validation_layer() {
  set_variable("VK_LOADER_DEBUG", "layer");
  const Context context;
  clpeak_device_list* list = nullptr;
  clpeak_enumerate(context.get(), "vulkan", &list);
  clpeak_device_list_destroy(list);
  return std::ranges::any_of(context.log, [](const std::string& line) {
    return contains(line, "Insert instance layer") && contains(line, "KHRONOS_validation");
  });
}

void check_log(const std::vector<std::string>& log, bool validated) {
  if (validated && !any_contains(log, "Validation Layer' is active")) {
    CHECK(loader_inserts_validation_layer());
  }
  std::string complaints;
  for (const std::string& line : log) {
    // Sanitizers in the worker report this way too.
    const bool complains = contains(line, "Sanitizer") || contains(line, "runtime error") ||
                           contains(line, "the worker ") || contains(line, "warm-up failed");
    if ((complains || (validated && line.starts_with("driver output: "))) &&
        complaints.size() < 8000) {
      complaints += line + '\n';
    }
  }
  CHECK_MESSAGE(complaints.empty(), complaints);
}

}  // namespace

TEST_CASE("every row is a verified number, or unsupported with a reason") {
  const std::string backend = environment("CLPEAK_TEST_BACKEND");
  const std::string selection = environment("CLPEAK_TEST_SELECTION");
  REQUIRE_MESSAGE(!backend.empty(), "set CLPEAK_TEST_BACKEND");
  const Context context({.isolation = CLPEAK_ISOLATION_REQUIRED, .timeout_seconds = 600});
  const Run run = context.measure(backend, selection, {.time_scale = 0.1});
  REQUIRE_MESSAGE(run.status == CLPEAK_OK, context.error());

  const clpeak_backend& found = run.first_backend();
  if (found.device_count == 0) {
    const std::string reason = found.reason;
    REQUIRE_FALSE(reason.empty());
    REQUIRE_MESSAGE(found.failed == 0, reason);
    REQUIRE_MESSAGE(!is_in_list(environment("CLPEAK_EXPECT_BACKENDS"), backend), reason);
    std::printf("skipped: %s\n", found.reason);
    std::fflush(stdout);
    std::_Exit(skipped_status);
  }
  const clpeak_device_list* devices = clpeak_report_devices(run.report.get());
  REQUIRE(clpeak_device_list_size(devices) == found.device_count);
  for (size_t index = 0; index < found.device_count; ++index) {
    check_device(context, run, *clpeak_device_list_at(devices, index), selection);
  }
  check_log(context.log,
            backend == "vulkan" && contains(environment("VK_INSTANCE_LAYERS"), "validation"));
}

}  // namespace clpeak::test
