#include "core/device_info.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace clpeak {

std::string DeviceInfo::selector() const {
  return backend == "cpu" ? backend : concat(backend, ':', index);
}

std::string format_uuid(std::span<const uint8_t, 16> bytes) {
  if (std::ranges::all_of(bytes, [](uint8_t byte) { return byte == 0; })) {
    return {};
  }
  std::string text;
  for (size_t index = 0; index < bytes.size(); ++index) {
    const bool starts_group = index == 4 || index == 6 || index == 8 || index == 10;
    text += concat(starts_group ? "-" : "", hex(bytes[index], 2));
  }
  return text;
}

std::string format_pci_address(uint32_t domain, uint32_t bus, uint32_t device, uint32_t function) {
  return concat(hex(domain, domain > 0xffff ? 8 : 4), ':', hex(bus, 2), ':', hex(device, 2), '.',
                hex(function, 1));
}

std::string nvidia_architecture(uint32_t major, uint32_t minor) {
  return major == 0 ? std::string() : concat("sm_", major, minor);
}

}  // namespace clpeak
