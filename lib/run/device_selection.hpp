// Device selectors: what they mean, and which backends must be asked to answer them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "records/device_info.hpp"

namespace clpeak {

class DeviceSelection {
 public:
  // An empty list selects the CPU and every GPU. Throws a CallError for a bad selector.
  explicit DeviceSelection(std::string_view list);

  std::vector<std::string> backends() const;

  // It is then not asked, and no selector that names it is held against the listings.
  void leave_out(std::string_view backend);

  bool takes(const DeviceInfo& device) const;

  // The matches in backend order. Throws a CallError if a selector that names one particular
  // device matches nothing; one that names a kind of device may, and takes no hidden card.
  std::vector<DeviceInfo> pick(std::span<const BackendListing> listings) const;

  // The first match, discrete GPUs first. Throws a CallError if there is none.
  DeviceInfo pick_one(std::span<const BackendListing> listings) const;

 private:
  enum class Kind { all, gpu, backend, uuid, pci };
  struct Selector {
    std::string as_written;
    Kind kind = Kind::all;
    std::string value;
    std::optional<uint64_t> index;
    std::string only_under;  // the backend in front of "gpu", a UUID or an address

    bool matches(const DeviceInfo& device) const;
    bool names_one_device() const;
  };

  static Selector parse(const std::string& word);
  [[noreturn]] static void refuse(const Selector& selector,
                                  std::span<const BackendListing> listings);

  std::vector<Selector> selectors_;
  std::vector<std::string> left_out_;
};

}  // namespace clpeak
