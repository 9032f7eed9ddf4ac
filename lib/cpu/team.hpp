// Threads pinned one to a CPU. The calling thread is none of them, and keeps its affinity.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "cpu/clock.hpp"
#include "records/timing.hpp"

namespace clpeak::cpu {

inline constexpr Seconds time_that_threads_stay_awake = 1ms;  // after a task

// Some neighbouring members of a team.
struct Crew {
  uint32_t first = 0;
  uint32_t count = 1;
};

class Team {
 public:
  using Task = std::function<void(uint32_t member)>;

  explicit Team(const std::vector<uint32_t>& cpus);
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team() { disband(); }

  // Starts `task`, which must not throw, on the crew's threads at the same moment. Gives the time
  // from the first start to the last end, and the mean of their clocks just after it.
  Timing run(Crew crew, const Task& task, ClockReader read_clock = measure_clock_hz);

  // The same, but the threads take `total` units of work in pieces, each as fast as it can, so
  // that none waits for a slow one. The time ends with the work, not with a thread that got none.
  Timing share(Crew crew, uint64_t total,
               const std::function<void(uint32_t member, uint64_t units)>& task,
               ClockReader read_clock = measure_clock_hz);

  // Known after the first run of all members.
  bool is_pinned() const { return pinned_; }

 private:
  struct Member {
    std::condition_variable wake;
    std::atomic<bool> has_work{false};
    HostClock::time_point start;
    HostClock::time_point end;
    HostClock::time_point crowded_until;  // other work wants its CPU
    Seconds interrupted{};
    bool found_no_work = false;
    double clock_hz = 0;
    std::thread thread;
  };

  void work(uint32_t index, uint32_t cpu);
  void meet(Member& self);
  void time_task(Member& self, uint32_t index);
  void stay_awake(Member& self);
  void give_way(Member& self);
  void disband();

  std::vector<Member> members_;
  std::mutex mutex_;
  std::condition_variable all_done_;
  const Task* task_ = nullptr;
  ClockReader read_clock_ = nullptr;
  HostClock::time_point called_;
  uint32_t unfinished_ = 0;
  std::atomic<bool> disbanded_{false};
  std::atomic<uint32_t> not_ready_{0};
  std::atomic<bool> pinned_{true};
};

}  // namespace clpeak::cpu
