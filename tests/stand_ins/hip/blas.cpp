// rocBLAS and hipBLASLt for tests. No package here has their headers, so the numbers are written
// out again from AMD's.
#include <cmath>
#include <map>

#include "stand_ins/hip/runtime.hpp"
#include "stand_ins/on_host/gemm.hpp"

using namespace clpeak;

namespace {

using enum Element;

constexpr int transposed_operand = 112;
constexpr int invalid_value = 3;
const std::map<int, Element> rocblas_types{{150, f16}, {151, f32}, {152, f64},
                                           {160, s8},  {162, s32}, {168, bf16}};
const std::map<int, Element> hip_types{{0, f32},   {14, bf16},   {28, e4m3},  {29, e5m2},
                                       {33, e2m1}, {1000, e4m3}, {1001, e5m2}};

struct LtHandle {};

struct LtLayout {
  int type;
  uint64_t rows;
  uint64_t columns;
  uint64_t stride;
};

// Each attribute's bits, and under -1 the way to compute.
using LtOperation = std::map<int, uint64_t>;

template <class Object>
int give(Object** place, Object object) {
  *place = new Object(std::move(object));
  return 0;
}

template <class Object>
int take_back(Object* object) {
  delete object;
  return 0;
}

// What its 8-bit floats, or its blocks' scales, make of an operand's values.
double factor_of(const LtLayout& layout, LtOperation& operation, int scales, int scale_mode) {
  if (layout.type == 33) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the attribute is an address
    const auto* exponent = reinterpret_cast<uint8_t*>(operation[scales]);
    return operation[scale_mode] == 2 ? std::ldexp(1, *exponent - 127) : 0;
  }
  return layout.type >= 1000 ? 0.5 : 1;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): AMD's names
extern "C" {

int rocblas_create_handle(LtHandle** handle) {
  return give(handle, {});
}
int rocblas_destroy_handle(LtHandle* handle) {
  return take_back(handle);
}
int rocblas_set_stream(LtHandle* /*handle*/, hipStream_t stream) {
  return stream != nullptr ? 0 : 1;
}

int rocblas_gemm_ex(LtHandle* /*handle*/, int a_order, int b_order, int m, int n, int k,
                    const void* alpha, void* a, int a_type, int a_stride, void* b, int b_type,
                    int b_stride, const void* beta, void* /*c*/, int /*c_type*/, int /*c_stride*/,
                    void* d, int d_type, int d_stride, int sum_type, int /*algorithm*/,
                    int /*solution*/, unsigned /*flags*/) {
  const Element sums = rocblas_types.at(sum_type);
  on_host::multiply(
      {a, rocblas_types.at(a_type), static_cast<uint64_t>(a_stride), a_order == transposed_operand},
      {b, rocblas_types.at(b_type), static_cast<uint64_t>(b_stride), b_order == transposed_operand},
      {d, rocblas_types.at(d_type), static_cast<uint64_t>(d_stride)}, m, n, k,
      on_host::scalar_at(alpha, sums));
  return on_host::scalar_at(beta, sums) == 0 ? 0 : 11;
}

int hipblasLtCreate(LtHandle** handle) {
  return give(handle, {});
}
int hipblasLtDestroy(LtHandle* handle) {
  return take_back(handle);
}
int hipblasLtMatmulPreferenceCreate(LtHandle** preference) {
  return give(preference, {});
}
int hipblasLtMatmulPreferenceDestroy(LtHandle* preference) {
  return take_back(preference);
}
int hipblasLtMatmulPreferenceSetAttribute(LtHandle* /*preference*/, int which,
                                          const void* /*value*/, size_t bytes) {
  return which == 1 && bytes == 8 ? 0 : invalid_value;
}
int hipblasLtMatrixLayoutCreate(LtLayout** layout, int type, uint64_t rows, uint64_t columns,
                                int64_t stride) {
  return give(layout, {type, rows, columns, static_cast<uint64_t>(stride)});
}
int hipblasLtMatrixLayoutDestroy(LtLayout* layout) {
  return take_back(layout);
}
int hipblasLtMatmulDescCreate(LtOperation** operation, int compute, int scale_type) {
  return scale_type == 0 ? give(operation, {{-1, compute}}) : invalid_value;
}
int hipblasLtMatmulDescDestroy(LtOperation* operation) {
  return take_back(operation);
}

int hipblasLtMatmulDescSetAttribute(LtOperation* operation, int which, const void* value,
                                    size_t bytes) {
  std::memcpy(&(*operation)[which], value, bytes);
  return 0;
}

int hipblasLtMatmulAlgoGetHeuristic(LtHandle* /*handle*/, LtOperation* operation, LtLayout* a,
                                    LtLayout* /*b*/, LtLayout* /*c*/, LtLayout* /*d*/,
                                    LtHandle* /*preference*/, int /*wanted*/, void* /*results*/,
                                    int* found) {
  const bool has_fnuz = stand_in::current_target().starts_with("gfx94");
  const bool is_fp8 = bits_of(hip_types.at(a->type)) == 8;
  *found =
      (*operation)[-1] == (a->type == 0 ? 6U : 2U) && (!is_fp8 || (a->type >= 1000) == has_fnuz)
          ? 1
          : 0;
  return 0;
}

int hipblasLtMatmul(LtHandle* /*handle*/, LtOperation* operation, const void* alpha, void* a,
                    LtLayout* a_layout, void* b, LtLayout* b_layout, const void* /*beta*/,
                    void* /*c*/, LtLayout* /*c_layout*/, void* d, LtLayout* d_layout,
                    const void* /*algorithm*/, void* workspace, size_t workspace_bytes,
                    hipStream_t /*stream*/) {
  const bool a_is_transposed = (*operation)[0] == transposed_operand;
  const double factor =
      factor_of(*a_layout, *operation, 5, 31) * factor_of(*b_layout, *operation, 6, 32);
  on_host::multiply(
      {a, hip_types.at(a_layout->type), a_layout->stride, a_is_transposed},
      {b, hip_types.at(b_layout->type), b_layout->stride, (*operation)[1] == transposed_operand},
      {d, hip_types.at(d_layout->type), d_layout->stride}, d_layout->rows, d_layout->columns,
      a_is_transposed ? a_layout->rows : a_layout->columns,
      factor * on_host::scalar_at(alpha, f32));
  return stand_in::is_on_device(workspace, workspace_bytes, stand_in::current_device())
             ? 0
             : invalid_value;
}
}
// NOLINTEND(readability-identifier-naming)
