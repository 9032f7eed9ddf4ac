// Who ends, and how soon.
#pragma once

#include <sstream>

#include "api/scripted_context.hpp"

namespace clpeak::test {

using Stopwatch = std::chrono::steady_clock;

inline double seconds_since(Stopwatch::time_point start) {
  return std::chrono::duration<double>(Stopwatch::now() - start).count();
}

// The best of three, since a busy machine can only add to a delay.
template <class Trial>
double shortest(const Trial& trial, double good_enough) {
  double best = trial();
  for (int again = 0; again < 2 && best >= good_enough; ++again) {
    best = std::min(best, trial());
  }
  MESSAGE(best, " s");
  return best;
}

struct Family {
  int worker;
  int compiler;  // the worker's child
  int fork_of_host;
};

// From the scripted worker's "WORKER started COMPILER"; zeroes for any other line.
inline Family family_in(const std::string& line) {
  Family family{};
  std::string word;
  std::istringstream(line) >> word >> word >> family.worker >> word >> family.compiler;
  return contains(line, " started ") ? family : Family{};
}

}  // namespace clpeak::test
