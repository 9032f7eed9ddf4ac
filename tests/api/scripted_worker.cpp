// A worker with one device, whose rows do what CLPEAK_TEST_SCRIPT says: "ok,crash,ok" gives every
// test three rows. Row n measures n + 1 million a second, and its shape is the worker's process id.
// A script of one word that starts with "list_" acts while devices are listed. The GPU APIs
// that CLPEAK_TEST_CARDS lists have two cards instead, and the rest none. OpenCL has two platforms.
#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <thread>

#include "benchmarks/sampling/company.hpp"
#include "os/environment.hpp"
#include "os/host.hpp"
#include "os/process.hpp"
#include "run/isolation/messages.hpp"
#include "run/isolation/serve.hpp"
#include "support/scripted_workload.hpp"
#include "support/system.hpp"
#include "support/text.hpp"

namespace clpeak::test {
namespace {

os::Socket* host = nullptr;

std::string script() {
  const std::string text = os::variable("CLPEAK_TEST_SCRIPT");
  return text.empty() ? "ok" : text;
}

void act(std::string_view step) {
  if (step == "crash") {
    crash();
  } else if (step == "hang") {
    std::this_thread::sleep_for(10min);
  } else if (step == "hang_up") {
    host->hang_up();
    act("hang");
  } else if (step == "hang_at_exit") {
    std::atexit([] { act("hang"); });
  } else if (step.ends_with("_with_a_child")) {
    std::printf("%d started %d\n", static_cast<int>(os::process_id()), start_idle_child());
    act(step.substr(0, step.find('_')));
  } else if (step == "lose") {
    throw Failure(Cause::device_lost, "the device fell off the bus");
  } else if (step == "fail") {
    throw Failure(Cause::build, "the compiler refused");
  } else if (step == "unsupported") {
    throw Unsupported("no such instruction");
  } else if (step == "disturbed") {
    throw Skipped("other work took the cores");
  } else if (step == "dawdle") {
    std::this_thread::sleep_for(1100ms);
  } else if (step == "print") {
    std::puts("a driver's remark");
    std::this_thread::sleep_for(100ms);
  } else if (step == "garble") {
    host->send("not a message\n");
  }
}

void describe_company(const std::string& step, Result& result) {
  result.company = step == "busy"        ? Company::other_work
                   : step == "unwatched" ? Company::unknown
                                         : Company::none;
  if (step == "busy") {
    result.warnings = {busy_warning()};
  }
}

void describe_a_cache(Result& result) {
  result.working_set_bytes = MiB;
  result.advertised_cache_bytes = 32 * MiB;
  result.effective_cache_bytes = 2 * MiB;
  result.curve = {{MiB, 17.5e-9, "l3"}, {3 * MiB, 90e-9, ""}};
}

class ScriptedBench final : public Bench {
 public:
  ScriptedBench(const WorkOrder& order, Monitor& monitor)
      : is_builder_(order.is_a_builders), monitor_(monitor) {}
  ~ScriptedBench() override {
    if (crashes_in_teardown_) {
      crash();
    }
    std::this_thread::sleep_for(hangs_in_teardown_ ? 10min : 0min);
  }

  std::vector<Row> plan(const Test& test) override {
    std::vector<Row> rows;
    for (const std::string& step : split(script(), ',')) {
      const bool crashes_in_build =
          step == "crash_in_build" || (step == "crash_in_gemm" && test.family == Family::gemm);
      const auto build = [crashes_in_build] { act(crashes_in_build ? "crash" : "ok"); };
      const bool is_slow = step == "slow_memory" && test.family == Family::bandwidth;
      // Only the first worker to run in a folder makes this one.
      const bool is_halved = step == "slow_at_first" && std::filesystem::create_directory("ran");
      const auto create = [step, build, is_slow,
                           rate = (is_halved ? 5e5 : 1e6) * static_cast<double>(rows.size() + 1)] {
        build();
        act(step);
        auto workload = std::make_unique<ScriptedWorkload>(steady(rate));
        std::this_thread::sleep_for(is_slow ? 400ms : 0ms);
        workload->on_describe = [step](Result& result) { describe_company(step, result); };
        if (step == "cache") {
          workload->on_describe = describe_a_cache;
        }
        return workload;
      };
      rows.push_back({.id = {test.name, formatted("row{}", rows.size())},
                      .shapes = {{std::to_string(os::process_id()), create}}});
      builds_[test.name + rows.back().id.variant] = [this, build, step,
                                                     row = rows.back().id.variant] {
        build();
        if (step.starts_with("slow_build")) {
          build_slowly(step, row);
        }
      };
    }
    return rows;
  }
  void open() override {}
  Errands builds(std::span<const Row> rows) override {
    Errands builds;
    for (const Row& row : rows) {
      builds.emplace_back([this, name = row.id.test + row.id.variant] {
        if (const auto build = builds_.find(name); build != builds_.end()) {
          build->second();
        }
      });
    }
    return builds;
  }
  uint32_t most_builders() const override { return 2; }
  void warm_up() override {}

 private:
  void build_slowly(const std::string& step, const std::string& row) {
    if (is_builder_) {
      act(step == "slow_build_lost" ? "crash" : step == "slow_build_hung" ? "hang" : "ok");
      monitor_.log(LogLevel::info, "a builder built " + row);
    } else if (slow_builds_left_-- > 0) {
      std::this_thread::sleep_for(200ms);
    }
  }

  std::atomic<int> slow_builds_left_ = 4;
  std::map<std::string, std::function<void()>> builds_;
  bool is_builder_;
  Monitor& monitor_;
  bool hangs_in_teardown_ = script() == "hang_in_teardown";
  bool crashes_in_teardown_ = script() == "crash_in_teardown";
};

std::vector<FoundDevice> find_scripted(std::string_view backend, Monitor& /*monitor*/) {
  if (script().starts_with("list_")) {
    act(script().substr(5));
  }
  const auto make_bench = [](const WorkOrder& order, Monitor& monitor) {
    return std::make_unique<ScriptedBench>(order, monitor);
  };
  DeviceInfo info{.type = DeviceType::cpu,
                  .backend = std::string(backend),
                  .name = "Scripted",
                  .instruction_sets = "scalar sse2"};
  if (script().ends_with("another_device")) {
    info.name += formatted(" {}", os::process_id());
  }
  const std::string with_cards = os::variable("CLPEAK_TEST_CARDS");
  if (backend == "cpu" || with_cards.empty()) {
    return {{info, make_bench}};
  }
  if (std::ranges::count(split(with_cards, ','), backend) == 0) {
    return {};
  }
  std::vector<FoundDevice> cards;
  for (info.type = DeviceType::discrete_gpu; info.index < 2; ++info.index) {
    // The APIs need not agree on the order.
    const auto card = static_cast<uint8_t>(backend == "vulkan" ? 2 - info.index : 1 + info.index);
    info.uuid = format_uuid(std::array<uint8_t, 16>{card});
    if (script() == "own_uuids") {
      info.uuid = format_uuid(std::array<uint8_t, 16>{card, static_cast<uint8_t>(backend[0])});
      info.pci_address = format_pci_address(0, card, 0, 0);
    }
    info.platform_index = backend == "opencl" ? info.index : 0;
    info.platform = formatted("Platform {}", info.platform_index);
    cards.push_back({info, make_bench});
  }
  return cards;
}

}  // namespace
}  // namespace clpeak::test

int main() {
  using namespace clpeak;
  std::optional<os::Socket> socket = os::socket_to_parent();
  if (!socket) {
    return 2;
  }
  test::host = &*socket;
  if (test::script() == "another_build") {
    socket->send(message::encode(message::Hello{"another protocol"}));
    return socket->peer_is_gone(1min) ? 0 : 1;
  }
  serve(*socket, test::find_scripted);
}
