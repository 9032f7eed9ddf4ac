// Outputs, callbacks and cancelling.
#include <atomic>
#include <filesystem>
#include <fstream>
#include <set>
#include <thread>

#include "api/scripted_context.hpp"

namespace clpeak::test {
namespace {

Owned<clpeak_result> fp32_peak(const char* script) {
  clpeak_result* peak = nullptr;
  REQUIRE(clpeak_measure_compute(scripted(script).get(), "cpu", CLPEAK_TYPE_FP32, nullptr, &peak) ==
          CLPEAK_OK);
  return Owned<clpeak_result>(peak);
}

bool is_in_row(const clpeak_progress* progress, std::string_view variant) {
  return progress->variant == variant && std::string_view(progress->phase) == "build";
}

}  // namespace

TEST_CASE("a report outlives its context, and knows each test's peak") {
  const Run run = scripted("ok,ok,fail").measure("cpu", "compute.fp32,compute.int32");
  REQUIRE(run.size() == 6);
  CHECK(clpeak_report_at(run.report.get(), 6) == nullptr);
  CHECK(std::string(run[0].device->name) == "Scripted");
  CHECK(run[0].unit == CLPEAK_UNIT_FLOPS);
  CHECK(run[3].unit == CLPEAK_UNIT_OPS);
  CHECK(clpeak_report_peak(run.report.get(), "CPU", "Compute.INT32") == &run[4]);
  CHECK(clpeak_report_peak(run.report.get(), "cuda:0", "compute.int32") == nullptr);
  CHECK(clpeak_report_peak(run.report.get(), nullptr, "compute.fp64") == nullptr);
}

TEST_CASE("a report is saved in the format that its extension names") {
  const Context context = scripted("ok");
  const Run run = context.measure("cpu", "compute.fp32");
  clpeak_text* made = nullptr;
  REQUIRE(clpeak_report_to_json(context.get(), run.report.get(), &made) == CLPEAK_OK);
  const Owned<clpeak_text> json(made);
  REQUIRE(clpeak_report_save(context.get(), run.report.get(), "saved.JSON") == CLPEAK_OK);
  std::string saved;
  std::getline(std::ifstream("saved.JSON"), saved, '\0');
  std::filesystem::remove("saved.JSON");
  CHECK(saved == clpeak_text_string(made));
  CHECK(clpeak_report_save(context.get(), run.report.get(), "saved.doc") ==
        CLPEAK_ERROR_INVALID_ARGUMENT);
  CHECK(clpeak_report_save(context.get(), run.report.get(), "missing/saved.json") ==
        CLPEAK_ERROR_IO);
}

TEST_CASE("a typed function gives the best variant, or else the most telling reason") {
  const Owned<clpeak_result> best = fp32_peak("ok,fail,ok,unsupported");
  CHECK(std::string(best->variant) == "row2");
  CHECK(best->value == about(3e6));
  CHECK(std::string(best->device->selector) == "cpu");
  CHECK(fp32_peak("unsupported,fail")->cause == CLPEAK_CAUSE_BUILD);
  CHECK(std::string(fp32_peak("unsupported")->reason) == "no such instruction");
}

TEST_CASE("each typed function measures the test that its arguments name") {
  const Context context = scripted("ok");
  const auto check = [&](const char* test, auto function, auto... choices) {
    INFO(std::string(test));
    clpeak_result* made = nullptr;
    const clpeak_status status = function(context.get(), "cpu", choices..., nullptr, &made);
    const Owned<clpeak_result> peak(made);
    uint32_t selected = 0;
    // A test that the catalogue lacks is refused under the same name.
    const std::string named = peak ? peak->test : context.error();
    CHECK(contains(named, test));
    CHECK(status == clpeak_test_is_selected(nullptr, "", test, &selected));
  };
  check("compute.int8_dot", clpeak_measure_compute, CLPEAK_TYPE_INT8_DOT);
  check("matrix.fp16_sparse", clpeak_measure_matrix, CLPEAK_TYPE_FP16, CLPEAK_SPARSE);
  check("gemm.tf32", clpeak_measure_gemm, CLPEAK_TYPE_TF32);
  check("bandwidth.global.triad", clpeak_measure_bandwidth, CLPEAK_BANDWIDTH_GLOBAL_TRIAD);
  check("bandwidth.l2.read", clpeak_measure_bandwidth, CLPEAK_BANDWIDTH_L2_READ);
  check("transfer.d2h", clpeak_measure_transfer, CLPEAK_TRANSFER_DEVICE_TO_HOST);
  check("latency.launch.dispatch", clpeak_measure_latency, CLPEAK_LATENCY_LAUNCH_DISPATCH);
  check("compute.int16_dot", clpeak_measure_compute, CLPEAK_TYPE_INT16_DOT);
  check("compute.fp8_dot", clpeak_measure_compute, CLPEAK_TYPE_FP8_DOT);
  check("bandwidth.l3.read", clpeak_measure_bandwidth, CLPEAK_BANDWIDTH_L3_READ);
  check("bandwidth.l1.write", clpeak_measure_bandwidth, CLPEAK_BANDWIDTH_L1_WRITE);
  check("bandwidth.l2.write", clpeak_measure_bandwidth, CLPEAK_BANDWIDTH_L2_WRITE);
  check("bandwidth.l3.write", clpeak_measure_bandwidth, CLPEAK_BANDWIDTH_L3_WRITE);
  check("bandwidth.l1.copy", clpeak_measure_bandwidth, CLPEAK_BANDWIDTH_L1_COPY);
  check("bandwidth.l2.copy", clpeak_measure_bandwidth, CLPEAK_BANDWIDTH_L2_COPY);
  check("bandwidth.l3.copy", clpeak_measure_bandwidth, CLPEAK_BANDWIDTH_L3_COPY);
  check("latency.l3", clpeak_measure_latency, CLPEAK_LATENCY_L3);
  check("latency.dram_linear", clpeak_measure_latency, CLPEAK_LATENCY_DRAM_LINEAR);
  check("latency.dram_parallel", clpeak_measure_latency, CLPEAK_LATENCY_DRAM_PARALLEL);
  check("latency.tlb_miss", clpeak_measure_latency, CLPEAK_LATENCY_TLB_MISS);
  check("latency.atomic.uncontended", clpeak_measure_latency, CLPEAK_LATENCY_ATOMIC_UNCONTENDED);
  check("latency.atomic.contended", clpeak_measure_latency, CLPEAK_LATENCY_ATOMIC_CONTENDED);
  check("latency.branch_miss", clpeak_measure_latency, CLPEAK_LATENCY_BRANCH_MISS);
  check("latency.store_forward", clpeak_measure_latency, CLPEAK_LATENCY_STORE_FORWARD);
}

TEST_CASE("all callbacks run on the caller's thread, with or without a worker process") {
  struct Seen {
    std::set<std::thread::id> threads;
    std::vector<double> fractions;
    std::vector<double> values;
    size_t log_lines = 0;

    static Seen& by(void* user_data) {
      auto& seen = *static_cast<Seen*>(user_data);
      seen.threads.insert(std::this_thread::get_id());
      return seen;
    }
  };
  const auto on_log = [](void* seen, clpeak_log_level, const char*) { ++Seen::by(seen).log_lines; };
  const auto on_progress = [](void* seen, const clpeak_progress* progress) {
    Seen::by(seen).fractions.push_back(progress->fraction);
    return 0;
  };
  const auto on_result = [](void* seen, const clpeak_result* result) {
    Seen::by(seen).values.push_back(result->value);
  };
  for (const clpeak_isolation isolation : {CLPEAK_ISOLATION_REQUIRED, CLPEAK_ISOLATION_OFF}) {
    Seen seen;
    const Context context({.isolation = isolation, .on_log = on_log, .user_data = &seen});
    const Run run =
        context.measure("cpu", "compute.fp32", {0, on_progress, on_result, &seen, 0.01});
    CHECK(seen.threads.size() == 1);
    CHECK(seen.threads.contains(std::this_thread::get_id()));
    CHECK(seen.log_lines > 0);
    CHECK(std::ranges::is_sorted(seen.fractions));
    CHECK(seen.fractions.at(seen.fractions.size() - 1) == 1);
    CHECK(seen.values.size() == run.size());
    CHECK(seen.values.at(0) == run[0].value);
  }
}

TEST_CASE("progress goes on while a driver hangs, and its return value cancels") {
  int calls_in_the_hang = 0;
  const auto on_progress = [](void* calls, const clpeak_progress* progress) -> int32_t {
    return is_in_row(progress, "row1") && ++*static_cast<int*>(calls) == 5;
  };
  const Run run = scripted("ok,hang,ok")
                      .measure("cpu", "compute.fp32",
                               {.on_progress = on_progress, .user_data = &calls_in_the_hang});
  CHECK(run.status == CLPEAK_CANCELLED);
  CHECK(run.size() == 1);
  CHECK(run[0].status == CLPEAK_RESULT_OK);
  CHECK(eventually(no_child_is_left));
}

TEST_CASE("another thread can cancel a call whose driver hangs") {
  const Context context = scripted("ok,hang");
  std::atomic<bool> started{false};
  std::thread canceller([&] {
    started.wait(false);
    clpeak_cancel(context.get());
  });
  const auto release = [](void* flag, const clpeak_result* /*result*/) {
    static_cast<std::atomic<bool>*>(flag)->store(true);
    static_cast<std::atomic<bool>*>(flag)->notify_one();
  };
  const Run run =
      context.measure("cpu", "compute.fp32", {.on_result = release, .user_data = &started});
  release(&started, nullptr);
  canceller.join();
  CHECK(run.status == CLPEAK_CANCELLED);
  CHECK(run.size() == 1);
  CHECK(eventually(no_child_is_left));
}

TEST_CASE("a call without a worker process can be cancelled too") {
  const auto on_progress = [](void* /*user_data*/, const clpeak_progress* progress) -> int32_t {
    return std::string_view(progress->phase) == "sample";
  };
  const Run run = Context({.isolation = CLPEAK_ISOLATION_OFF})
                      .measure("cpu", "compute", {.on_progress = on_progress});
  CHECK(run.status == CLPEAK_CANCELLED);
  CHECK(run.size() == 0);
}

TEST_CASE("a cancel between calls stops the next one on that context, and no other") {
  const Context context = scripted("ok");
  clpeak_cancel(context.get());
  CHECK(scripted("ok").measure("cpu", "compute.fp32").status == CLPEAK_OK);
  CHECK(context.measure("cpu", "compute.fp32").status == CLPEAK_CANCELLED);
  CHECK(context.measure("cpu", "compute.fp32").status == CLPEAK_OK);
}

TEST_CASE("a cancel that no call has seen can be withdrawn") {
  const Context context = scripted("ok");
  clpeak_cancel(context.get());
  clpeak_withdraw_cancel(context.get());
  CHECK(context.measure("cpu", "compute.fp32").status == CLPEAK_OK);
}

TEST_CASE("a callback can neither re-enter its context nor throw past the call") {
  Context context = scripted("ok");
  const auto re_enter = [](void* same, const clpeak_result* /*result*/) {
    CHECK(static_cast<Context*>(same)->measure("cpu", "compute.fp32").status == CLPEAK_ERROR_BUSY);
    throw 1;  // NOLINT(misc-throw-by-value-catch-by-reference): not even a std::exception
  };
  const Run run =
      context.measure("cpu", "compute.fp32", {.on_result = re_enter, .user_data = &context});
  CHECK(run.status == CLPEAK_ERROR_INTERNAL);
  CHECK(eventually(no_child_is_left));
  CHECK(context.measure("cpu", "compute.fp32").status == CLPEAK_OK);
}

}  // namespace clpeak::test
