// Contexts, and the kinds of memory that live in them.
#pragma once

#include <optional>

#include "gpu/cuda_hip/driver.hpp"
#include "gpu/device.hpp"

namespace clpeak::gpu::cuda_hip {

class PrimaryContext {
 public:
  PrimaryContext(const Driver& driver, DeviceHandle device);
  PrimaryContext(const PrimaryContext&) = delete;
  PrimaryContext& operator=(const PrimaryContext&) = delete;
  ~PrimaryContext();

  // Makes it the calling thread's.
  void enter() const;
  Context handle() const { return context_; }
  DeviceHandle device() const { return device_; }
  const Driver& driver() const { return driver_; }

 private:
  const Driver& driver_;
  DeviceHandle device_;
  Context context_ = nullptr;
};

struct Memory : Buffer {
  Address argument = 0;  // what a kernel is given: an address, or a texture
  Context context = nullptr;
};

inline Address address_of(const Buffer* buffer) {
  return static_cast<const Memory*>(buffer)->argument;
}

class LinearBuffer final : public Memory {
 public:
  // `owner` must be the calling thread's context.
  LinearBuffer(const PrimaryContext& owner, uint64_t bytes);

 private:
  Owned<Address, &Driver::release> address_;
};

// On another device, with direct access from `own` where the machine allows it.
class PeerBuffer final : public Memory {
 public:
  PeerBuffer(const PrimaryContext& own, uint32_t ordinal, uint64_t bytes);

 private:
  PrimaryContext peer_;
  std::optional<LinearBuffer> buffer_;
};

class Image final : public Memory {
 public:
  Image(const Driver& driver, Address texels, uint32_t width, uint32_t height, Stream stream);

 private:
  Owned<Array, &Driver::destroy_array> array_;
  Owned<Texture, &Driver::destroy_texture> texture_;
};

class PinnedMemory final : public Pinned {
 public:
  PinnedMemory(const Driver& driver, uint64_t size);

 private:
  Owned<void*, &Driver::release_pinned> address_;
};

}  // namespace clpeak::gpu::cuda_hip
