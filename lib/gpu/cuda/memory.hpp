// Contexts, and the kinds of memory that live in them.
#pragma once

#include <optional>

#include "gpu/cuda/driver.hpp"
#include "gpu/device.hpp"

namespace clpeak::gpu::cuda {

class PrimaryContext {
 public:
  explicit PrimaryContext(DeviceHandle device);
  PrimaryContext(const PrimaryContext&) = delete;
  PrimaryContext& operator=(const PrimaryContext&) = delete;
  ~PrimaryContext();

  // Makes it the calling thread's.
  void enter() const;
  Context handle() const { return context_; }

 private:
  const Driver& driver_ = driver();
  DeviceHandle device_;
  Context context_ = nullptr;
};

struct CudaMemory : Buffer {
  Address argument = 0;  // what a kernel is given: an address, or a texture
  Context context = nullptr;
};

inline Address address_of(const Buffer* buffer) {
  return static_cast<const CudaMemory*>(buffer)->argument;
}

class CudaBuffer final : public CudaMemory {
 public:
  // `owner` must be the calling thread's context.
  CudaBuffer(const PrimaryContext& owner, uint64_t bytes);

 private:
  Owned<Address, &Driver::release> address_;
};

// On another device, with direct access from `own` where the machine allows it.
class PeerBuffer final : public CudaMemory {
 public:
  PeerBuffer(const PrimaryContext& own, uint32_t ordinal, uint64_t bytes);

 private:
  PrimaryContext peer_;
  std::optional<CudaBuffer> buffer_;
};

class CudaImage final : public CudaMemory {
 public:
  CudaImage(Address texels, uint32_t width, uint32_t height, Stream stream);

 private:
  Owned<Array, &Driver::destroy_array> array_;
  Owned<Texture, &Driver::destroy_texture> texture_;
};

class CudaPinned final : public Pinned {
 public:
  explicit CudaPinned(uint64_t size);

 private:
  Owned<void*, &Driver::release_pinned> address_;
};

}  // namespace clpeak::gpu::cuda
