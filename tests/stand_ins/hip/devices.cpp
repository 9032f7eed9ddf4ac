// The stand-in runtime's devices, streams and events. All work is done when its call returns.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <sstream>

#include "stand_ins/hip/runtime.hpp"

namespace clpeak::stand_in {
namespace {

thread_local int chosen_device = 0;

bool exists(int device) {
  return device >= 0 && device < std::ssize(targets());
}

}  // namespace

const std::vector<std::string>& targets() {
  static const std::vector<std::string> all = [] {
    const char* list =
        std::getenv("CLPEAK_STAND_IN_GPUS");  // NOLINT(concurrency-mt-unsafe): never set here
    std::istringstream names(list != nullptr ? list : "");
    std::vector<std::string> found;
    for (std::string name; std::getline(names, name, ',');) {
      found.push_back(name);
    }
    return found;
  }();
  return all;
}

int current_device() {
  return chosen_device;
}

const std::string& current_target() {
  return targets().at(chosen_device);
}

}  // namespace clpeak::stand_in

using namespace clpeak::stand_in;

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name):
// AMD's names
struct ihipStream_t {};
struct ihipEvent_t {
  std::chrono::steady_clock::time_point time;
};

hipError_t hipInit(unsigned flags) {
  return flags != 0 ? hipErrorInvalidValue : targets().empty() ? hipErrorNoDevice : hipSuccess;
}

const char* hipGetErrorName(hipError_t /*error*/) {
  return "an error of the stand-in";
}

hipError_t hipRuntimeGetVersion(int* version) {
  *version = HIP_VERSION;
  return hipSuccess;
}

hipError_t hipGetDeviceCount(int* count) {
  *count = static_cast<int>(targets().size());
  return hipSuccess;
}

hipError_t hipDeviceGet(hipDevice_t* device, int ordinal) {
  *device = ordinal;
  return exists(ordinal) ? hipSuccess : hipErrorInvalidDevice;
}

hipError_t hipSetDevice(int device) {
  chosen_device = device;
  return exists(device) ? hipSuccess : hipErrorInvalidDevice;
}

hipError_t hipDeviceGetName(char* name, int room, hipDevice_t /*device*/) {
  std::snprintf(name, room, "gfx stand-in");
  return hipSuccess;
}

hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t device) {
  *uuid = {{'s', static_cast<char>(device)}};
  return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  *properties = {};
  std::snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "%s:xnack-",
                targets().at(device).c_str());
  return hipDeviceGetName(properties->name, sizeof properties->name, device);
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t which, int device) {
  const std::string& target = targets().at(device);
  const std::map<hipDeviceAttribute_t, int> values{
      {hipDeviceAttributeIntegrated, 0},
      {hipDeviceAttributePciDomainID, 0},
      {hipDeviceAttributePciBusId, 1 + device},
      {hipDeviceAttributePciDeviceId, 0},
      {hipDeviceAttributeMultiprocessorCount, 1},
      {hipDeviceAttributeClockRate, 1'000'000},
      {hipDeviceAttributeMaxThreadsPerBlock, 1024},
      {hipDeviceAttributeWarpSize, target.starts_with("gfx9") ? 64 : 32},
      {hipDeviceAttributeMaxSharedMemoryPerBlock, 64 << 10},
      {hipDeviceAttributeL2CacheSize, 4 << 20},
      {hipDeviceAttributeMaxTexture2DWidth, 16384},
      {hipDeviceAttributeMaxTexture2DHeight, 16384},
      {hipDeviceAttributeImageSupport, 1}};
  *value = values.contains(which) ? values.at(which) : 0;
  return values.contains(which) ? hipSuccess : hipErrorInvalidValue;
}

hipError_t hipDeviceCanAccessPeer(int* can, int device, int peer) {
  *can = device != peer ? 1 : 0;
  return hipSuccess;
}

hipError_t hipDeviceEnablePeerAccess(int peer, unsigned /*flags*/) {
  return exists(peer) && peer != chosen_device ? hipSuccess : hipErrorInvalidDevice;
}

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
  *stream = new ihipStream_t;
  return flags == hipStreamNonBlocking ? hipSuccess : hipErrorInvalidValue;
}

hipError_t hipStreamDestroy(hipStream_t stream) {
  delete stream;
  return hipSuccess;
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
  return stream != nullptr ? hipSuccess : hipErrorInvalidHandle;
}

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  *event = new ihipEvent_t;
  return flags == hipEventDefault ? hipSuccess : hipErrorInvalidValue;
}

hipError_t hipEventDestroy(hipEvent_t event) {
  delete event;
  return hipSuccess;
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t /*stream*/) {
  event->time = std::chrono::steady_clock::now();
  return hipSuccess;
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  *milliseconds = std::chrono::duration<float, std::milli>(stop->time - start->time).count();
  return hipSuccess;
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
