/* Carries out the plan for one GEMM, in calls of CLBlast. Nothing here is part of the API. */
#ifndef CLPEAK_CLBLAST_STEPS_H
#define CLPEAK_CLBLAST_STEPS_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include "parameters.h"

/* Under CLBlast's letters for the precisions. */
typedef union clpeak_scalar_ {
  float S;
  double D;
  cl_float2 C;
  cl_double2 Z;
  cl_half H;
} clpeak_scalar_;

/* In columns. Its numbers count elements. */
typedef struct clpeak_matrix_ {
  cl_mem buffer;
  size_t offset;
  size_t ld;
  size_t stride;
  CLBlastTranspose transpose;
} clpeak_matrix_;

typedef struct clpeak_product_ {
  clpeak_precision precision;
  size_t m;
  size_t n;
  size_t k;
  size_t batch_count;
  clpeak_scalar_ alpha;
  clpeak_scalar_ beta;
  clpeak_matrix_ a;
  clpeak_matrix_ b;
  clpeak_matrix_ c;
  cl_event* event;
} clpeak_product_;

/* A queue, and what is kept for it. The planner's turns guard all of it. */
typedef struct clpeak_workplace_ {
  cl_command_queue queue;
  cl_context context;
  cl_device_id device;
  int is_out_of_order;
  cl_mem workspace;
  size_t workspace_bytes;
  cl_mem ones; /* to add up the parts of a split with */
  clpeak_precision precision_of_ones;
} clpeak_workplace_;

static inline size_t clpeak_element_bytes_(clpeak_precision precision) {
  return (size_t)(precision % 100 / 8) * (precision > 100 ? 2 : 1);
}

static inline clpeak_scalar_ clpeak_zero_(void) {
  clpeak_scalar_ zero;
  memset(&zero, 0, sizeof zero);
  return zero;
}

static inline clpeak_scalar_ clpeak_one_(clpeak_precision precision) {
  clpeak_scalar_ one = clpeak_zero_();
  if (precision == CLPEAK_PRECISION_HALF) {
    one.H = 0x3c00;
  } else if (precision % 100 == 32) { /* a complex number starts with its real part */
    one.S = 1;
  } else {
    one.D = 1;
  }
  return one;
}

static inline int clpeak_is_zero_(clpeak_precision precision, const clpeak_scalar_* value) {
  const int is_real = precision < 100;
  if (precision == CLPEAK_PRECISION_HALF) {
    return (value->H & 0x7fff) == 0;
  }
  return precision % 100 == 32 ? value->S == 0 && (is_real || value->C.s[1] == 0)
                               : value->D == 0 && (is_real || value->Z.s[1] == 0);
}

/* Each step needs the one before it, and each call the workspace of the one before it. */
static inline int32_t clpeak_await_earlier_steps_(const clpeak_workplace_* place) {
  return place->is_out_of_order != 0 ? clEnqueueBarrierWithWaitList(place->queue, 0, NULL, NULL)
                                     : CL_SUCCESS;
}

/* OpenCL keeps a released buffer until the commands that use it are done. */
static inline int32_t clpeak_replace_buffer_(const clpeak_workplace_* place, cl_mem* buffer,
                                             size_t bytes, void* contents) {
  cl_int status = CL_SUCCESS;
  cl_mem made =
      clCreateBuffer(place->context,
                     contents != NULL ? CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR : CL_MEM_READ_WRITE,
                     bytes, contents, &status);
  if (status == CL_SUCCESS) {
    if (*buffer != NULL) {
      clReleaseMemObject(*buffer);
    }
    *buffer = made;
  }
  return status;
}

static inline int32_t clpeak_reserve_workspace_(clpeak_workplace_* place, size_t bytes) {
  if (bytes <= place->workspace_bytes) {
    return CL_SUCCESS;
  }
  const int32_t status = clpeak_replace_buffer_(place, &place->workspace, bytes, NULL);
  place->workspace_bytes = status == CL_SUCCESS ? bytes : place->workspace_bytes;
  return status;
}

static inline int32_t clpeak_provide_ones_(clpeak_workplace_* place, clpeak_precision precision) {
  const clpeak_scalar_ one = clpeak_one_(precision);
  const size_t bytes = clpeak_element_bytes_(precision);
  char ones[CLPEAK_MOST_SPLITS * sizeof one];
  if (place->precision_of_ones == precision) {
    return CL_SUCCESS;
  }
  for (size_t index = 0; index < CLPEAK_MOST_SPLITS; ++index) {
    memcpy(ones + index * bytes, &one, bytes);
  }
  const int32_t status =
      clpeak_replace_buffer_(place, &place->ones, CLPEAK_MOST_SPLITS * bytes, ones);
  place->precision_of_ones = status == CL_SUCCESS ? precision : place->precision_of_ones;
  return status;
}

static inline int32_t clpeak_multiply_batch_(clpeak_workplace_* place, const clpeak_product_* p) {
  const int32_t status = clpeak_await_earlier_steps_(place);
#define CLPEAK_CALL_(P)                                                                       \
  CLBlast##P##gemmStridedBatched(CLBlastLayoutColMajor, p->a.transpose, p->b.transpose, p->m, \
                                 p->n, p->k, p->alpha.P, p->a.buffer, p->a.offset, p->a.ld,   \
                                 p->a.stride, p->b.buffer, p->b.offset, p->b.ld, p->b.stride, \
                                 p->beta.P, p->c.buffer, p->c.offset, p->c.ld, p->c.stride,   \
                                 p->batch_count, &place->queue, p->event)
  return status != CL_SUCCESS ? status : (int32_t)CLPEAK_IN_PRECISION_(p->precision, CLPEAK_CALL_);
#undef CLPEAK_CALL_
}

static inline int32_t clpeak_multiply_one_(clpeak_workplace_* place, const clpeak_product_* p,
                                           cl_mem workspace) {
  const int32_t status = clpeak_await_earlier_steps_(place);
#define CLPEAK_CALL_(P)                                                                       \
  CLBlast##P##gemmWithTempBuffer(CLBlastLayoutColMajor, p->a.transpose, p->b.transpose, p->m, \
                                 p->n, p->k, p->alpha.P, p->a.buffer, p->a.offset, p->a.ld,   \
                                 p->b.buffer, p->b.offset, p->b.ld, p->beta.P, p->c.buffer,   \
                                 p->c.offset, p->c.ld, &place->queue, p->event, workspace)
  return status != CL_SUCCESS ? status : (int32_t)CLPEAK_IN_PRECISION_(p->precision, CLPEAK_CALL_);
#undef CLPEAK_CALL_
}

static inline int32_t clpeak_multiply_in_workspace_(clpeak_workplace_* place,
                                                    const clpeak_product_* p) {
  size_t bytes = 0;
#define CLPEAK_CALL_(P)                                                                       \
  CLBlast##P##GemmTempBufferSize(CLBlastLayoutColMajor, p->a.transpose, p->b.transpose, p->m, \
                                 p->n, p->k, p->a.offset, p->a.ld, p->b.offset, p->b.ld,      \
                                 p->c.offset, p->c.ld, &place->queue, &bytes)
  int32_t status = CLPEAK_IN_PRECISION_(p->precision, CLPEAK_CALL_);
#undef CLPEAK_CALL_
  status = status != CL_SUCCESS ? status : clpeak_reserve_workspace_(place, bytes);
  return status != CL_SUCCESS ? status : clpeak_multiply_one_(place, p, place->workspace);
}

/* A single row of C is the transpose of B times the single row of A. */
static inline int32_t clpeak_multiply_vector_(clpeak_workplace_* place, const clpeak_product_* p) {
  const int is_column = p->n == 1;
  const clpeak_matrix_* matrix = is_column ? &p->a : &p->b;
  const clpeak_matrix_* x = is_column ? &p->b : &p->a;
  const int is_turned = (matrix->transpose != CLBlastTransposeNo) == is_column;
  const size_t x_step = (x->transpose != CLBlastTransposeNo) == is_column ? x->ld : 1;
  const size_t results = p->m * p->n;
  const size_t bytes = clpeak_element_bytes_(p->precision);
  const clpeak_scalar_ zero = clpeak_zero_();
  int32_t status = clpeak_await_earlier_steps_(place);
  /* GEMM ignores C if beta is 0, but CLBlast's GEMV would multiply a NaN there by it. */
  if (status == CL_SUCCESS && clpeak_is_zero_(p->precision, &p->beta)) {
    status = clEnqueueFillBuffer(place->queue, p->c.buffer, &zero, bytes, p->c.offset * bytes,
                                 results * bytes, 0, NULL, NULL);
    status = status != CL_SUCCESS ? status : clpeak_await_earlier_steps_(place);
  }
#define CLPEAK_CALL_(P)                                                                         \
  CLBlast##P##gemv(CLBlastLayoutColMajor, is_turned ? CLBlastTransposeYes : CLBlastTransposeNo, \
                   is_turned ? p->k : results, is_turned ? results : p->k, p->alpha.P,          \
                   matrix->buffer, matrix->offset, matrix->ld, x->buffer, x->offset, x_step,    \
                   p->beta.P, p->c.buffer, p->c.offset, is_column ? 1 : p->c.ld, &place->queue, \
                   p->event)
  return status != CL_SUCCESS ? status : (int32_t)CLPEAK_IN_PRECISION_(p->precision, CLPEAK_CALL_);
#undef CLPEAK_CALL_
}

/* The parts' results stand side by side in the workspace, and times a vector of ones they give C.
 */
static inline int32_t clpeak_add_parts_(clpeak_workplace_* place, const clpeak_product_* p,
                                        size_t part_count) {
  const size_t results = p->m * p->n;
  const int is_one_run = p->c.ld == p->m;
  const clpeak_matrix_ parts = {place->workspace, 0, results, p->m, CLBlastTransposeNo};
  const clpeak_matrix_ ones = {place->ones, 0, part_count, 0, CLBlastTransposeNo};
  clpeak_product_ sum = *p;
  sum.m = is_one_run ? results : p->m;
  sum.n = 1;
  sum.k = part_count;
  sum.batch_count = is_one_run ? 1 : p->n;
  sum.a = parts;
  sum.b = ones;
  sum.c.ld = sum.m;
  sum.c.stride = p->c.ld;
  return clpeak_multiply_batch_(place, &sum);
}

static inline size_t clpeak_depth_of_a_part_(size_t k, size_t most_parts) {
  const size_t steps = (k - 1) / (most_parts * CLPEAK_SPLIT_STEP) + 1;
  return most_parts > 1 ? steps * CLPEAK_SPLIT_STEP : k;
}

static inline int32_t clpeak_multiply_in_parts_(clpeak_workplace_* place, const clpeak_product_* p,
                                                size_t most_parts) {
  const size_t results = p->m * p->n;
  const size_t depth = clpeak_depth_of_a_part_(p->k, most_parts);
  const size_t split = p->k / depth;
  const size_t rest = p->k % depth;
  const size_t part_count = split + (rest > 0 ? 1 : 0);
  int32_t status =
      clpeak_reserve_workspace_(place, part_count * results * clpeak_element_bytes_(p->precision));
  status = status != CL_SUCCESS ? status : clpeak_provide_ones_(place, p->precision);
  const clpeak_matrix_ sums = {place->workspace, 0, p->m, results, CLBlastTransposeNo};
  clpeak_product_ parts = *p;
  parts.k = depth;
  parts.batch_count = split;
  parts.alpha = clpeak_one_(p->precision);
  parts.beta = clpeak_zero_();
  parts.a.stride = depth * (p->a.transpose == CLBlastTransposeNo ? p->a.ld : 1);
  parts.b.stride = depth * (p->b.transpose == CLBlastTransposeNo ? 1 : p->b.ld);
  parts.c = sums;
  parts.event = NULL;
  status = status != CL_SUCCESS ? status : clpeak_multiply_batch_(place, &parts);
  if (status == CL_SUCCESS && rest > 0) {
    parts.k = rest;
    parts.batch_count = 1;
    parts.a.offset += split * parts.a.stride;
    parts.b.offset += split * parts.b.stride;
    parts.c.offset = split * results;
    status = clpeak_multiply_batch_(place, &parts);
  }
  return status != CL_SUCCESS ? status : clpeak_add_parts_(place, p, part_count);
}

static inline int32_t clpeak_take_steps_(clpeak_workplace_* place, const clpeak_product_* p,
                                         const clpeak_gemm_plan* plan) {
  if (plan->route == CLPEAK_GEMM_ROUTE_VECTOR) {
    return clpeak_multiply_vector_(place, p);
  }
  if (plan->split_k > 1) {
    return clpeak_multiply_in_parts_(place, p, plan->split_k);
  }
  if (p->batch_count > 1) {
    return clpeak_multiply_batch_(place, p);
  }
  return plan->route == CLPEAK_GEMM_ROUTE_INDIRECT ? clpeak_multiply_in_workspace_(place, p)
                                                   : clpeak_multiply_one_(place, p, NULL);
}
/* NOLINTEND(modernize-*) */

#endif
