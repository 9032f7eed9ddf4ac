// What the optional module gives the library. Only plain types cross, as the two may come from
// different compilers, and no exception does.
#pragma once

#include <clpeak/clpeak.h>

#include <cstdint>

namespace clpeak::gpu::oneapi::onemkl {

// Its number changes with anything in this file.
inline constexpr const char* entry_point = "clpeak_onemkl_1";

enum class Status : uint32_t { ok, unsupported, out_of_memory, failed };

// A SYCL context of its own, with one in-order queue.
struct Context;

// As specs/gemm.hpp describes it.
struct Product {
  clpeak_data_type type;
  uint32_t m;
  uint32_t n;
  uint32_t k;
  uint32_t along_k;
  const void* a;
  const void* b;
  void* c;
};

// Each waits for its work.
struct Functions {
  Status (*open)(const uint8_t* device_uuid, Context** context);
  void (*close)(Context* context);
  Status (*allocate)(Context* context, uint64_t bytes, void** address);
  void (*release)(Context* context, void* address);
  Status (*copy)(Context* context, void* to, const void* from, uint64_t bytes);
  Status (*multiply)(Context* context, const Product* product, uint64_t times);
  const char* (*last_error)();  // of this thread
};

using EntryPoint = const Functions*();

}  // namespace clpeak::gpu::oneapi::onemkl
