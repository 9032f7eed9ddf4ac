// Contexts on several threads. The preset `threads` runs this under ThreadSanitizer.
#include <array>
#include <atomic>
#include <future>
#include <utility>

#include "api/scripted_context.hpp"
#include "support/profiles.hpp"

namespace clpeak::test {
namespace {

template <class Work>
void on_eight_threads(const Work& work) {
  std::vector<std::future<void>> threads(8);
  for (auto& thread : threads) {
    thread = std::async(std::launch::async, work);
  }
  for (auto& thread : threads) {
    thread.get();
  }
}

// A call that hangs on the device until this goes.
class Occupant {
 public:
  explicit Occupant(const char* device) : context_(scripted("hang")) {
    const auto on_progress = [](void* is_there, const clpeak_progress* progress) {
      *static_cast<std::atomic<bool>*>(is_there) = std::string_view(progress->phase) == "build";
      return 0;
    };
    call_ = std::async(std::launch::async, [this, device, on_progress] {
      context_.measure(device, "compute.fp32",
                       {.on_progress = on_progress, .user_data = &is_there_});
    });
    REQUIRE(eventually([this] { return is_there_.load(); }));
  }
  Occupant(const Occupant&) = delete;
  Occupant& operator=(const Occupant&) = delete;
  ~Occupant() { clpeak_cancel(context_.get()); }

 private:
  Context context_;
  std::atomic<bool> is_there_ = false;
  std::future<void> call_;
};

bool has_to_wait(const char* device) {
  const auto cancel_if_waiting = [](void*, const clpeak_progress* progress) -> int32_t {
    return std::string_view(progress->phase) == "wait for its turn";
  };
  return scripted("ok")
             .measure(device, "compute.fp32", {.on_progress = cancel_if_waiting})
             .status == CLPEAK_CANCELLED;
}

}  // namespace

TEST_CASE("eight contexts measure one device in turn, with a worker or without") {
  static std::atomic<int> measuring = 0;
  static std::atomic<int> overlaps = 0;
  const clpeak_measure_options options{
      .on_progress =
          [](void* has_begun, const clpeak_progress* progress) {
            if (std::string_view(progress->phase) == "check" &&
                !std::exchange(*static_cast<bool*>(has_begun), true)) {
              overlaps += measuring++;
            }
            return 0;
          },
      .on_result =
          [](void* has_begun, const clpeak_result*) {
            measuring -= std::exchange(*static_cast<bool*>(has_begun), false);
          },
      .time_scale = 0.01};
  for (const clpeak_isolation isolation : {CLPEAK_ISOLATION_REQUIRED, CLPEAK_ISOLATION_OFF}) {
    on_eight_threads([&] {
      bool has_begun = false;
      clpeak_measure_options own = options;
      own.user_data = &has_begun;
      const Context context({.isolation = isolation});
      CHECK(context.measure("cpu", "compute.fp64", own)[0].status == CLPEAK_RESULT_OK);
      CHECK(any_contains(context.log, ": check"));
    });
  }
  CHECK(overlaps == 0);
}

TEST_CASE("eight contexts share a cache, a database, a report and an output file") {
  const ScratchCache cache;
  const Run run = scripted("ok").measure("cpu", "compute.fp32");
  const std::string file = cache.folder / "report.json";
  const std::string database = cache.folder / "tuning.json";
  const clpeak_tuning_options tuning{.struct_size = sizeof tuning, .database = database.c_str()};
  on_eight_threads([&] {
    const Context context({.worker_path = CLPEAK_SCRIPTED_WORKER});
    CHECK(cache.profile(context)->fp32_flops == about(1e6));
    CHECK(clpeak_report_save(context.get(), run.report.get(), file.c_str()) == CLPEAK_OK);
    const std::array files{file.c_str(), file.c_str()};
    clpeak_fleet* fleet = nullptr;
    CHECK(clpeak_fleet_load(nullptr, files.data(), files.size(), nullptr, &fleet) == CLPEAK_OK);
    clpeak_fleet_destroy(fleet);
    const char* tuner_file = CLPEAK_TEST_DATA "/../fuzz/seeds/clblast_import/xgemm";
    clpeak_tuning_entry_list* entries = nullptr;
    CHECK(clpeak_tuning_import(context.get(), &tuner_file, 1, &tuning, &entries) == CLPEAK_OK);
    clpeak_tuning_entry_list_destroy(entries);
  });
}

TEST_CASE("a call waits for the same hardware alone, and can be cancelled meanwhile") {
  const Occupant occupant("cpu");
  CHECK(has_to_wait("cpu"));
#if !defined(CLPEAK_WITHOUT_CUDA) && !defined(CLPEAK_WITHOUT_VULKAN)
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the other call only waits
  setenv("CLPEAK_TEST_CARDS", "cuda,opencl,vulkan", 1);
  const Occupant on_a_card("cuda:0");
  CHECK_FALSE(has_to_wait("cuda:1"));
  CHECK_FALSE(has_to_wait("vulkan:0"));
  CHECK(has_to_wait("vulkan:1"));
#endif
}

TEST_CASE("a call from a callback does not wait for its own caller") {
  const auto on_result = [](void*, const clpeak_result*) { CHECK_FALSE(has_to_wait("cpu")); };
  CHECK(outcomes(scripted("ok").measure("cpu", "compute.fp32", {.on_result = on_result})) == "ok");
}

}  // namespace clpeak::test
