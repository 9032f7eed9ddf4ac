// The part of CLBlast that is used. tests/unit/clblast_declarations_test.cpp holds it against
// CLBlast's header.
#pragma once

#include "gpu/opencl/loader.hpp"

namespace clpeak::gpu::opencl::clblast {

inline constexpr int column_major = 102;
inline constexpr int as_it_is = 111;
inline constexpr int transposed = 112;

template <class Scalar>
using GemmFunction = int(int layout, int a_transpose, int b_transpose, size_t m, size_t n, size_t k,
                         Scalar alpha, cl_mem a, size_t a_offset, size_t a_pitch, cl_mem b,
                         size_t b_offset, size_t b_pitch, Scalar beta, cl_mem c, size_t c_offset,
                         size_t c_pitch, cl_command_queue* queue, cl_event* event);

}  // namespace clpeak::gpu::opencl::clblast
