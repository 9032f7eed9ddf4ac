// The memory that pointers are chased through, and what a sweep of working sets found in it.
#pragma once

#include <map>

#include "benchmarks/cpu/chase.hpp"
#include "benchmarks/cpu/memory.hpp"
#include "benchmarks/cpu/plateaus.hpp"

namespace clpeak::cpu {

struct Sweep {
  std::vector<CurvePoint> curve;
  CachePlateaus plateaus;
};

class ChaseMemory {
 public:
  explicit ChaseMemory(TeamSession& session) : session_(session) {}

  // What a chase through memory should cover.
  uint64_t wanted_bytes() const;
  // What it can. The first call maps the memory, and throws a Failure if there is too little.
  uint64_t bytes();

  // Rings have a node in each cache line. Those through all of the memory are linked once, each in
  // a word of its own. The smaller ones overwrite each other.
  std::shared_ptr<LinkedRing> whole_ring(Crew crew, Ring::Order order);
  Ring smaller_ring(uint64_t bytes) const;

  // Measured once for each thread that asks.
  const Sweep& sweep(Crew crew);

 private:
  Ring ring(uint64_t bytes, Ring::Order order, size_t word) const;
  double latency_at(Crew crew, uint64_t size);

  TeamSession& session_;
  Mapping memory_;
  std::array<std::shared_ptr<LinkedRing>, 2> whole_rings_;  // by order
  std::map<uint32_t, Sweep> sweeps_;
};

}  // namespace clpeak::cpu
