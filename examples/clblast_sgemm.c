/* SGEMM through CLBlast, before and after libclpeak's parameters are applied to it. */
#define _POSIX_C_SOURCE 199309L
#include <clpeak/clblast.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* The best of five calls, after one that builds the kernels. 0 if the answer is not 2 n. */
static double gflops(cl_command_queue queue, size_t n, cl_mem ones, cl_mem product) {
  double best = 0;
  for (int call = 0; call <= 5; ++call) {
    const double start = now();
    if (CLBlastSgemm(CLBlastLayoutColMajor, CLBlastTransposeNo, CLBlastTransposeNo, n, n, n, 2,
                     ones, 0, n, ones, 0, n, 0, product, 0, n, &queue, NULL) != CLBlastSuccess) {
      return 0;
    }
    clFinish(queue);
    const double rate = 2e-9 * (double)(n * n * n) / (now() - start);
    best = call > 0 && rate > best ? rate : best;
  }
  float last = 0;
  clEnqueueReadBuffer(queue, product, CL_TRUE, (n * n - 1) * sizeof last, sizeof last, &last, 0,
                      NULL, NULL);
  return last == (float)(2 * n) ? best : 0;
}

int main(int argc, char** argv) {
  const size_t n = argc > 1 ? strtoul(argv[1], NULL, 10) : 1024;
  const size_t chosen = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
  cl_platform_id platforms[16];
  cl_uint count = 0;
  cl_device_id device = NULL;
  clGetPlatformIDs(16, platforms, &count);
  if (n == 0 || n > 16384 || chosen >= count || chosen >= 16 ||
      clGetDeviceIDs(platforms[chosen], CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS) {
    fputs("Usage: clblast_sgemm [N [PLATFORM]], with an OpenCL device on that platform\n", stderr);
    return 2;
  }
  cl_context opencl = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(opencl, device, 0, NULL);
  const float one = 1;
  cl_mem ones = clCreateBuffer(opencl, CL_MEM_READ_WRITE, n * n * sizeof one, NULL, NULL);
  cl_mem product = clCreateBuffer(opencl, CL_MEM_READ_WRITE, n * n * sizeof one, NULL, NULL);
  clEnqueueFillBuffer(queue, ones, &one, sizeof one, 0, n * n * sizeof one, 0, NULL, NULL);
  const double before = gflops(queue, n, ones, product);

  clpeak_context* context = NULL;
  clpeak_context_create(NULL, &context);
  const int32_t status = clpeak_clblast_apply(context, device, NULL, NULL);
  if (status != CLPEAK_OK) {
    fprintf(stderr, "status %d: %s\n", status, clpeak_context_error(context));
  }
  clpeak_context_destroy(context);

  clEnqueueFillBuffer(queue, product, &one, sizeof one, 0, n * n * sizeof one, 0, NULL, NULL);
  const double after = gflops(queue, n, ones, product);
  printf("SGEMM of %zu: %.1f GFLOPS built in, %.1f with libclpeak\n", n, before, after);
  clReleaseMemObject(product);
  clReleaseMemObject(ones);
  clReleaseCommandQueue(queue);
  clReleaseContext(opencl);
  return status == CLPEAK_OK && before > 0 && after > 0 ? 0 : 1;
}
