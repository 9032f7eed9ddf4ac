// What the caller sees when a driver crashes, hangs or loses its device, or no worker can start.
#include "api/scripted_context.hpp"

namespace clpeak::test {
namespace {

Run run_script(const char* script, double timeout_seconds = 0) {
  Run run = scripted(script, {.timeout_seconds = timeout_seconds}).measure("cpu", "compute.fp32");
  CHECK(run.status == CLPEAK_OK);
  CHECK(no_child_is_left());
  return run;
}

bool same_worker(const clpeak_result& one, const clpeak_result& other) {
  return std::string_view(one.shape) == other.shape;
}

}  // namespace

TEST_CASE("a crash costs one row, and a new worker takes the rest") {
  const Run run = run_script("ok,crash,ok");
  CHECK(outcomes(run) == "ok,crash,ok");
  CHECK(contains(run[1].reason, words_for_a_crash()));
  CHECK(contains(run[1].reason, "'build'"));
  CHECK(run[2].value == about(3e6));
  CHECK_FALSE(same_worker(run[0], run[2]));
}

TEST_CASE("a hang costs one row") {
  CHECK(outcomes(run_script("ok,hang,ok", 2)) == "ok,timeout,ok");
}

TEST_CASE("a lost device gets a new worker, and an ordinary failure does not") {
  const Run run = run_script("ok,fail,ok,lose,ok");
  CHECK(outcomes(run) == "ok,build,ok,device_lost,ok");
  CHECK(same_worker(run[0], run[2]));
  CHECK_FALSE(same_worker(run[2], run[4]));
}

TEST_CASE("a new worker does not measure another device that has taken the index") {
  CHECK(outcomes(run_script("crash,another_device")) == "crash,device_lost");
}

TEST_CASE("a damaged message counts as a crash") {
  CHECK(outcomes(run_script("ok,garble,ok")) == "ok,crash,ok");
}

TEST_CASE("a crash while kernels are built ahead is traced to its own row") {
  CHECK(outcomes(run_script("ok,ok,crash_in_build,ok")) == "ok,ok,crash,ok");
}

TEST_CASE("a device is given up after three losses in a row, but not after three apart") {
  CHECK(outcomes(run_script("ok,crash,lose,crash,ok,ok")) ==
        "ok,crash,device_lost,crash,skipped,skipped");
  CHECK(outcomes(run_script("crash,crash,ok,crash,ok")) == "crash,crash,ok,crash,ok");
}

TEST_CASE("a vendor's library that crashes every time costs only its own rows") {
  const Run run =
      scripted("crash_in_gemm")
          .measure("cpu",
                   "compute.fp32,gemm.fp16,gemm.bf16,gemm.fp32,gemm.fp64,bandwidth.global.read");
  CHECK(outcomes(run) == "ok,crash,crash,crash,skipped,ok");
  CHECK(contains(run[4].reason, "the library was given up"));
}

TEST_CASE("a driver that crashes or hangs while it lists has failed; an absent one has not") {
  CHECK(run_script("list_crash").first_backend().failed == 1);
  CHECK(contains(run_script("list_hang", 2).first_backend().reason, "no answer"));
  const Run absent = run_script("list_unsupported");
  CHECK(absent.first_backend().failed == 0);
  CHECK(std::string(absent.first_backend().reason) == "no such instruction");
}

TEST_CASE("what a driver prints goes to the log") {
  const Context context = scripted("print");
  context.measure("cpu", "compute.fp32");
  CHECK(any_contains(context.log, "driver output: a driver's remark"));
}

TEST_CASE("the worker is found beside the library, unless isolation is off") {
  for (const clpeak_isolation isolation : {CLPEAK_ISOLATION_AUTO, CLPEAK_ISOLATION_OFF}) {
    const Run run = Context({.isolation = isolation}).measure("cpu", "compute.fp64");
    CHECK(run[0].status == CLPEAK_RESULT_OK);
    CHECK(run.first_backend().isolated == (isolation == CLPEAK_ISOLATION_AUTO ? 1 : 0));
  }
}

TEST_CASE("without a worker, the default mode measures in this process and says so") {
  const Context context({.worker_path = "./no-such-worker"});
  const Run run = context.measure("cpu", "compute.fp64");
  CHECK(run[0].status == CLPEAK_RESULT_OK);
  CHECK(run.first_backend().isolated == 0);
  CHECK(any_contains(context.log, "cannot start the worker"));
}

TEST_CASE("required isolation refuses a missing worker, and one from another build") {
  const Context missing(
      {.isolation = CLPEAK_ISOLATION_REQUIRED, .worker_path = "./no-such-worker"});
  CHECK(missing.measure("cpu", "compute.fp32").status == CLPEAK_ERROR_WORKER);
  CHECK(contains(missing.error(), "no-such-worker"));

  const Context foreign = scripted("another_build", {.isolation = CLPEAK_ISOLATION_REQUIRED});
  CHECK(foreign.measure("cpu", "compute.fp32").status == CLPEAK_ERROR_WORKER);
  CHECK(contains(foreign.error(), "another build"));
  CHECK(no_child_is_left());
}

TEST_CASE("slow builds are shared with further workers, whose loss costs no row") {
  for (const std::string step : {"ok", "slow_build", "slow_build_lost", "slow_build_hung"}) {
    CAPTURE(step);
    std::string script = step;
    std::string all_ok = "ok";
    for (int row = 1; row < 24; ++row) {
      script += ',' + step;
      all_ok += ",ok";
    }
    std::vector<std::string> log;
    const clpeak_context_options options{
        .on_log =
            [](void* lines, clpeak_log_level, const char* line) {
              static_cast<std::vector<std::string>*>(lines)->emplace_back(line);
            },
        .user_data = &log,
        .timeout_seconds = step == "slow_build_hung" ? 1.0 : 0};
    const Run run = scripted(script.c_str(), options).measure("cpu", "compute.fp32");
    CHECK(outcomes(run) == all_ok);
    CHECK(no_child_is_left());
    const auto lines_with = [&log](const std::string& part) {
      return std::ranges::count_if(log, [&](auto& line) { return contains(line, part); });
    };
    CHECK((lines_with("starting a builder") > 0) == (step != "ok"));
    CHECK(lines_with("starting a builder") <= 2);
    CHECK((lines_with("a builder was lost") > 0) == step.starts_with("slow_build_"));
    if (step == "slow_build") {
      const auto place_of = [&log](const char* part) {
        return std::ranges::find_if(log, [part](auto& line) { return contains(line, part); });
      };
      CHECK(lines_with("a builder built row23") == 1);
      CHECK(place_of("a builder built row23") < place_of("warm-up"));
    }
  }
}

}  // namespace clpeak::test
