#include "cpu/team.hpp"

#include <algorithm>
#include <span>
#include <system_error>

#include "os/allowance.hpp"
#include "os/load.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace clpeak::cpu {
namespace {

// Waking an idle CPU takes less than this; waiting for another thread's turn to end, more.
constexpr Seconds longest_wake_up = 500us;

}  // namespace

Team::Team(const std::vector<uint32_t>& cpus) : members_(cpus.size()) {
  try {
    for (uint32_t index = 0; index < cpus.size(); ++index) {
      members_[index].thread = std::thread(&Team::work, this, index, cpus[index]);
    }
  } catch (const std::exception& error) {
    disband();
    throw Failure(Cause::out_of_memory, formatted("cannot start a thread: {}", error.what()));
  }
}

void Team::disband() {
  {
    const std::lock_guard lock(mutex_);
    disbanded_ = true;
  }
  for (Member& member : members_) {
    member.wake.notify_one();
  }
  for (Member& member : members_) {
    if (member.thread.joinable()) {
      member.thread.join();
    }
  }
}

// Yielding lets the caller run, which may be waiting for this very CPU. But other work keeps the
// CPU for a whole turn, far longer than a batch, so a thread that has met some stops for a while.
void Team::give_way(Member& self) {
  const auto before = HostClock::now();
  std::this_thread::yield();
  const auto after = HostClock::now();
  if (pinned_ && self.has_work && after - std::max(before, called_) > longest_wake_up) {
    self.crowded_until = after + 50ms;
  }
}

// Waking takes each thread its own time, so they meet before the clock starts.
void Team::meet(Member& self) {
  --not_ready_;
  while (not_ready_ != 0) {
    if (HostClock::now() >= self.crowded_until) {
      give_way(self);
    }
  }
}

// A hypervisor may wake two virtual CPUs on one core, so they stay awake between samples. A
// crowded one sleeps, as a thread that wakes gets its CPU back sooner than one that yielded.
void Team::stay_awake(Member& self) {
  const auto bedtime = HostClock::now() + time_that_threads_stay_awake;
  for (auto now = HostClock::now();
       !self.has_work && !disbanded_ && now < bedtime && now >= self.crowded_until;
       now = HostClock::now()) {
    give_way(self);
  }
}

// A task never sleeps, so the time in which its thread did not run went to other work.
void Team::time_task(Member& self, uint32_t index) {
  const std::optional<Seconds> ran_before = os::thread_cpu_time();
  self.start = HostClock::now();
  (*task_)(index);
  self.end = HostClock::now();
  self.clock_hz = read_clock_();
  const Seconds elapsed = HostClock::now() - self.start;
  const std::optional<Seconds> ran = os::thread_cpu_time();
  self.interrupted = ran && ran_before ? std::clamp<Seconds>(elapsed - (*ran - *ran_before), 0s,
                                                             self.end - self.start)
                                       : 0s;
}

void Team::work(uint32_t index, uint32_t cpu) {
  if (!os::pin_this_thread(cpu)) {
    pinned_ = false;
  }
  Member& self = members_[index];
  std::unique_lock lock(mutex_);
  while (true) {
    self.wake.wait(lock, [&] { return self.has_work || disbanded_; });
    if (disbanded_) {
      return;
    }
    lock.unlock();
    meet(self);
    time_task(self, index);
    lock.lock();
    self.has_work = false;
    if (--unfinished_ == 0) {
      all_done_.notify_one();
    }
    lock.unlock();
    stay_awake(self);
    lock.lock();
  }
}

Timing Team::run(Crew crew, const Task& task, ClockReader read_clock) {
  const std::span working = std::span(members_).subspan(crew.first, crew.count);
  std::unique_lock lock(mutex_);
  called_ = HostClock::now();
  task_ = &task;
  read_clock_ = read_clock;
  unfinished_ = crew.count;
  not_ready_ = crew.count;
  for (Member& member : working) {
    member.found_no_work = false;
    member.has_work = true;
    member.wake.notify_one();
  }
  all_done_.wait(lock, [&] { return unfinished_ == 0; });
  const auto start = std::ranges::min_element(working, {}, &Member::start)->start;
  Timing timing{.is_watched = pinned_ && os::thread_cpu_time().has_value()};
  const Seconds wait = std::ranges::max_element(working, {}, &Member::start)->start - called_;
  timing.kept_waiting = wait > longest_wake_up ? wait : 0s;
  for (const Member& member : working) {
    if (!member.found_no_work) {
      timing.host = std::max<Seconds>(timing.host, member.end - start);
    }
    timing.clock_hz += member.clock_hz / crew.count;
    // One that lost its CPU while they met starts late, and the others work without it.
    const Seconds late = member.start - start;
    timing.interrupted += (member.interrupted + (late > longest_wake_up ? late : 0s)) / crew.count;
  }
  return timing;
}

Timing Team::share(Crew crew, uint64_t total, const std::function<void(uint32_t, uint64_t)>& task,
                   ClockReader read_clock) {
  if (crew.count == 1) {
    const Task take_all = [&](uint32_t member) { task(member, total); };
    return run(crew, take_all, read_clock);
  }
  // Pieces shrink as the work runs out: few are needed, and the last keeps nobody waiting long.
  const uint64_t smallest = std::max<uint64_t>(total / crew.count / 256, 1);
  std::atomic<uint64_t> left{total};
  const Task take_pieces = [&](uint32_t member) {
    members_[member].found_no_work = true;
    for (uint64_t seen = left; seen > 0;) {
      const uint64_t piece = std::min(std::max(seen / crew.count / 4, smallest), seen);
      if (left.compare_exchange_weak(seen, seen - piece)) {
        members_[member].found_no_work = false;
        task(member, piece);
        seen = left;
      }
    }
  };
  return run(crew, take_pieces, read_clock);
}

}  // namespace clpeak::cpu
