// The only code that sees SYCL and oneMKL. It has no kernel of its own, so any compiler builds it.
#include <algorithm>
#include <oneapi/mkl/blas.hpp>
#include <oneapi/mkl/exceptions.hpp>
#include <string>
#include <sycl/sycl.hpp>

#include "gpu/oneapi/onemkl/interface.hpp"

namespace mkl = ::oneapi::mkl;

namespace clpeak::gpu::oneapi::onemkl {

struct Context {
  sycl::queue queue;
};

namespace {

thread_local std::string error_text;

Status fail(Status status, const char* text) {
  error_text = text;
  return status;
}

template <class Work>
Status guarded(Work work) noexcept {
  try {
    return work();
  } catch (const mkl::unimplemented& error) {
    return fail(Status::unsupported, error.what());
  } catch (const mkl::unsupported_device& error) {
    return fail(Status::unsupported, error.what());
  } catch (const mkl::device_bad_alloc& error) {
    return fail(Status::out_of_memory, error.what());
  } catch (const std::exception& error) {
    return fail(Status::failed, error.what());
  }
}

// SYCL's own handler would end the process.
void throw_first(const sycl::exception_list& errors) {
  if (errors.size() > 0) {
    std::rethrow_exception(*errors.begin());
  }
}

Status open_context(const uint8_t* uuid, Context** context) {
  return guarded([&] {
    std::vector<sycl::device> devices = sycl::device::get_devices();
    // A GPU is listed under OpenCL too.
    std::stable_partition(devices.begin(), devices.end(), [](const sycl::device& device) {
      return device.get_backend() == sycl::backend::ext_oneapi_level_zero;
    });
    for (const sycl::device& device : devices) {
      if (device.has(sycl::aspect::ext_intel_device_info_uuid)) {
        const auto own = device.get_info<sycl::ext::intel::info::device::uuid>();
        if (std::equal(own.begin(), own.end(), uuid)) {
          *context = new Context{sycl::queue(sycl::context(device, throw_first), device,
                                             throw_first, sycl::property::queue::in_order())};
          return Status::ok;
        }
      }
    }
    return fail(Status::unsupported, "the SYCL runtime does not list this device");
  });
}

void close_context(Context* context) {
  delete context;
}

Status allocate(Context* context, uint64_t bytes, void** address) {
  return guarded([&] {
    *address = sycl::malloc_device(bytes, context->queue);
    return *address != nullptr ? Status::ok : fail(Status::out_of_memory, "no memory is left");
  });
}

void release(Context* context, void* address) {
  guarded([&] {
    context->queue.wait();  // a batch that failed halfway may still use it
    sycl::free(address, context->queue);
    return Status::ok;
  });
}

Status copy(Context* context, void* to, const void* from, uint64_t bytes) {
  return guarded([&] {
    context->queue.memcpy(to, from, bytes);
    context->queue.wait_and_throw();
    return Status::ok;
  });
}

// The mode is always given, as the environment could otherwise lower fp32's precision.
template <class Factor, class Result, class Scalar>
Status repeat(sycl::queue& queue, const Product& product, uint64_t times,
              mkl::blas::compute_mode mode = mkl::blas::compute_mode::standard) {
  const bool along_k = product.along_k != 0;
  for (uint64_t call = 0; call < times; ++call) {
    mkl::blas::column_major::gemm(
        queue, along_k ? mkl::transpose::trans : mkl::transpose::nontrans,
        along_k ? mkl::transpose::nontrans : mkl::transpose::trans, product.m, product.n, product.k,
        Scalar(1), static_cast<const Factor*>(product.a), along_k ? product.k : product.m,
        static_cast<const Factor*>(product.b), along_k ? product.k : product.n, Scalar(0),
        static_cast<Result*>(product.c), product.m, mode);
  }
  queue.wait_and_throw();
  return Status::ok;
}

Status multiply(Context* context, const Product* product, uint64_t times) {
  using mkl::blas::compute_mode;
  return guarded([&] {
    sycl::queue& queue = context->queue;
    switch (product->type) {
      case CLPEAK_TYPE_FP64:
        return repeat<double, double, double>(queue, *product, times);
      case CLPEAK_TYPE_FP32:
        return repeat<float, float, float>(queue, *product, times);
      case CLPEAK_TYPE_TF32:
        return repeat<float, float, float>(
            queue, *product, times, compute_mode::float_to_tf32 | compute_mode::force_alternate);
      case CLPEAK_TYPE_FP16:
        return repeat<sycl::half, sycl::half, sycl::half>(queue, *product, times);
      case CLPEAK_TYPE_BF16:
        return repeat<mkl::bfloat16, mkl::bfloat16, float>(queue, *product, times);
      case CLPEAK_TYPE_INT8:
        return repeat<int8_t, int32_t, float>(queue, *product, times);
      default:
        return fail(Status::unsupported, "it has no GEMM of this type");
    }
  });
}

const char* last_error() {
  return error_text.c_str();
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const Functions* clpeak_onemkl_1() {
  static constexpr Functions functions{open_context, close_context, allocate,  release,
                                       copy,         multiply,      last_error};
  return &functions;
}

}  // namespace clpeak::gpu::oneapi::onemkl
