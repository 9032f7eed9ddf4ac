// CLBlast's routines, each called on three buffers: `a` and `b` go in, and `c` comes out.
#pragma once

#include <CL/cl.h>

#include <functional>

#include "../protocol.hpp"

namespace clpeak::tune {

inline constexpr int alpha = 2;

// How large the buffers are.
enum class Form {
  vectors,
  reduction,  // c is one number
  position,   // c is one unsigned int
  matrix_vector,
  band_vector,
  rank_update,  // c is the matrix
  products,
  patches,
};

struct Buffers {
  cl_mem a;
  cl_mem b;
  cl_mem c;
  cl_command_queue queue;
};

struct Call {
  Form form;
  // Enqueues it, and returns CLBlast's status.
  std::function<int(Buffers)> enqueue;
};

// Beta is 0, and a triangle is the lower one, on the left, with a unit diagonal.
Call call_for(const Problem& problem);

}  // namespace clpeak::tune
