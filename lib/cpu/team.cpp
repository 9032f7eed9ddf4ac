#include "cpu/team.hpp"

#include <algorithm>
#include <span>
#include <system_error>

#include "core/error.hpp"
#include "core/text.hpp"
#include "cpu/clock.hpp"
#include "os/allowance.hpp"

namespace clpeak::cpu {

Team::Team(const std::vector<uint32_t>& cpus) : members_(cpus.size()) {
  try {
    for (uint32_t index = 0; index < cpus.size(); ++index) {
      members_[index].thread = std::thread(&Team::work, this, index, cpus[index]);
    }
  } catch (const std::exception& error) {
    disband();
    throw Failure(Cause::out_of_memory, concat("cannot start a thread: ", error.what()));
  }
}

void Team::disband() {
  {
    const std::lock_guard lock(mutex_);
    disbanded_ = true;
  }
  for (Member& member : members_) {
    member.wake.notify_one();
    if (member.thread.joinable()) {
      member.thread.join();
    }
  }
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
    // Waking takes each thread its own time, so they meet before the clock starts. Yielding lets
    // the caller, which may be waiting for this very CPU, wake the others.
    --not_ready_;
    while (not_ready_ != 0) {
      std::this_thread::yield();
    }
    self.start = HostClock::now();
    (*task_)(index);
    self.end = HostClock::now();
    self.clock_hz = measure_clock_hz();
    lock.lock();
    self.has_work = false;
    if (--unfinished_ == 0) {
      all_done_.notify_one();
    }
    lock.unlock();
    // A hypervisor may wake two virtual CPUs on one core, so they stay awake between samples.
    const auto bedtime = HostClock::now() + 1ms;
    while (!self.has_work && HostClock::now() < bedtime) {
      std::this_thread::yield();
    }
    lock.lock();
  }
}

Timing Team::run(Crew crew, const Task& task) {
  const std::span working = std::span(members_).subspan(crew.first, crew.count);
  std::unique_lock lock(mutex_);
  const auto called = HostClock::now();
  task_ = &task;
  unfinished_ = crew.count;
  not_ready_ = crew.count;
  for (Member& member : working) {
    member.has_work = true;
    member.wake.notify_one();
  }
  all_done_.wait(lock, [&] { return unfinished_ == 0; });
  const auto start = std::ranges::min_element(working, {}, &Member::start)->start;
  Timing timing{std::ranges::max_element(working, {}, &Member::end)->end - start};
  // Waking an idle CPU takes less than this; waiting for another thread's turn to end, more.
  const Seconds wait = std::ranges::max_element(working, {}, &Member::start)->start - called;
  timing.kept_waiting = wait > 500us ? wait : 0s;
  for (const Member& member : working) {
    timing.clock_hz += member.clock_hz / crew.count;
  }
  return timing;
}

Timing Team::share(Crew crew, uint64_t total, const std::function<void(uint32_t, uint64_t)>& task) {
  if (crew.count == 1) {
    return run(crew, [&](uint32_t member) { task(member, total); });
  }
  // Pieces shrink as the work runs out: few are needed, and the last keeps nobody waiting long.
  const uint64_t smallest = std::max<uint64_t>(total / crew.count / 256, 1);
  std::atomic<uint64_t> left{total};
  return run(crew, [&](uint32_t member) {
    for (uint64_t seen = left; seen > 0;) {
      const uint64_t piece = std::min(std::max(seen / crew.count / 4, smallest), seen);
      if (left.compare_exchange_weak(seen, seen - piece)) {
        task(member, piece);
        seen = left;
      }
    }
  });
}

}  // namespace clpeak::cpu
