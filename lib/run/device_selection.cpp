#include "run/device_selection.hpp"

#include <algorithm>

#include "common/nearest.hpp"
#include "records/backend_names.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace clpeak {
namespace {

CallError bad_selector(std::string_view word, std::string_view hint) {
  return {CLPEAK_ERROR_BAD_SELECTOR, formatted("unknown device {}; {}", in_quotes(word), hint)};
}

// Takes nvidia-smi's spelling too: "GPU-" in front.
std::string bare_uuid(std::string text) {
  if (text.starts_with("gpu-")) {
    text.erase(0, 4);
  }
  std::erase(text, '-');
  return text;
}

// Takes [domain:]bus:device[.function], with any number of leading zeros.
std::optional<std::string> canonical_pci_address(std::string text) {
  if (text.find('.') == std::string::npos) {
    text += ".0";
  }
  std::ranges::replace(text, '.', ':');
  std::vector<uint32_t> numbers;
  for (const std::string& piece : split(text, ':')) {
    const auto number = parse_unsigned(piece, 16);
    if (!number || *number > UINT32_MAX) {
      return std::nullopt;
    }
    numbers.push_back(static_cast<uint32_t>(*number));
  }
  if (numbers.size() == 3) {
    numbers.insert(numbers.begin(), 0);
  }
  if (numbers.size() != 4 || numbers[1] > 0xff || numbers[2] > 0x1f || numbers[3] > 7) {
    return std::nullopt;
  }
  return format_pci_address(numbers[0], numbers[1], numbers[2], numbers[3]);
}

int preference(const DeviceInfo& device) {
  switch (device.type) {
    case DeviceType::discrete_gpu:
      return 0;
    case DeviceType::integrated_gpu:
    case DeviceType::accelerator:
      return 1;
    default:
      return 2;
  }
}

}  // namespace

DeviceSelection::DeviceSelection(std::string_view list) {
  std::vector<std::string> words = split(list, ',');
  if (words.empty()) {
    words = {"cpu", "gpu"};
  }
  for (const std::string& word : words) {
    selectors_.push_back(parse(word));
  }
}

DeviceSelection::Selector DeviceSelection::parse(const std::string& word) {
  const std::string lower = lower_case(word);
  const size_t colon = lower.find(':');
  const bool has_tail = colon != std::string::npos;
  const std::string tail = has_tail ? lower.substr(colon + 1) : "";
  std::string head = lower.substr(0, colon);
  if (head == "all" || head == "gpu") {
    if (has_tail) {
      throw bad_selector(word, formatted("did you mean '{}'? It takes no index", head));
    }
    return {word, head == "all" ? Kind::all : Kind::gpu};
  }
  if (head == "uuid") {
    const std::string digits = bare_uuid(tail);
    if (digits.size() != 32 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
      throw bad_selector(word, "'uuid:' takes 32 hexadecimal digits");
    }
    return {word, Kind::uuid, digits};
  }
  if (head == "pci") {
    const auto address = canonical_pci_address(tail);
    if (!address) {
      throw bad_selector(word, "a PCI address reads like 'pci:0000:3b:00.0'");
    }
    return {word, Kind::pci, *address};
  }
  head = backend_called(head);
  if (std::ranges::count(backend_names, head) > 0 &&
      (tail.starts_with("uuid:") || tail.starts_with("pci:") || tail == "gpu")) {
    Selector one = parse(word.substr(colon + 1));
    one.as_written = word;
    one.only_under = head;
    return one;
  }
  const auto index = parse_unsigned(tail);
  if (std::ranges::find(backend_names, head) == backend_names.end()) {
    std::vector<std::string> choices(backend_names.begin(), backend_names.end());
    choices.insert(choices.end(), {"gpu", "all"});
    choices.insert(choices.end(), other_backend_names.begin(), other_backend_names.end());
    std::erase(choices, "");
    const std::string guess = nearest(head, choices);
    const bool keeps_index = index && guess != "gpu" && guess != "all";
    throw bad_selector(word,
                       formatted("did you mean '{}{}'?", guess, keeps_index ? ":" + tail : ""));
  }
  if (has_tail && !index) {
    throw bad_selector(word, formatted("did you mean '{}:0'?", head));
  }
  return {word, Kind::backend, head, index};
}

bool DeviceSelection::Selector::matches(const DeviceInfo& device) const {
  if (!only_under.empty() && device.backend != only_under) {
    return false;
  }
  if (!device.hidden_by.empty() && !names_one_device()) {
    return false;
  }
  switch (kind) {
    case Kind::gpu:
      return device.type != DeviceType::cpu;
    case Kind::backend:
      return device.backend == value && index.value_or(device.index) == device.index;
    case Kind::uuid:
      return bare_uuid(device.uuid) == value;
    case Kind::pci:
      return device.pci_address == value;
    default:
      return true;
  }
}

bool DeviceSelection::Selector::names_one_device() const {
  return index || kind == Kind::uuid || kind == Kind::pci;
}

std::vector<std::string> DeviceSelection::backends() const {
  std::vector<std::string> names;
  for (const std::string_view name : backend_names) {
    const auto needs = [name](const Selector& selector) {
      if (!selector.only_under.empty()) {
        return selector.only_under == name;
      }
      return selector.kind == Kind::backend ? selector.value == name
                                            : selector.kind == Kind::all || name != "cpu";
    };
    if (std::ranges::any_of(selectors_, needs) && std::ranges::count(left_out_, name) == 0) {
      names.emplace_back(name);
    }
  }
  return names;
}

void DeviceSelection::leave_out(std::string_view backend) {
  left_out_.emplace_back(backend);
  std::erase_if(selectors_, [backend](const Selector& selector) {
    return (selector.kind == Kind::backend ? selector.value : selector.only_under) == backend;
  });
}

void DeviceSelection::refuse(const Selector& selector, std::span<const BackendListing> listings) {
  const std::string missing = "no device " + in_quotes(selector.as_written);
  const std::string& backend =
      selector.kind == Kind::backend ? selector.value : selector.only_under;
  std::vector<std::string> choices;
  for (const BackendListing& listing : listings) {
    // The name was right, so a guess at another would mislead.
    if (listing.name == backend && listing.devices.empty()) {
      throw CallError(CLPEAK_ERROR_NO_DEVICE, formatted("{}: {}", missing, listing.reason));
    }
    // A selector for a kind of device passes over hidden cards, and that is then the cause.
    if (const std::string note = note_on_hidden_cards(listing);
        !note.empty() && !selector.names_one_device() &&
        (backend.empty() || listing.name == backend)) {
      throw CallError(CLPEAK_ERROR_NO_DEVICE, formatted("{}: {}", missing, note));
    }
    for (const DeviceInfo& device : listing.devices) {
      choices.push_back(device.selector());
      if (selector.kind == Kind::uuid && !device.uuid.empty()) {
        choices.push_back("uuid:" + device.uuid);
      }
      if (selector.kind == Kind::pci && !device.pci_address.empty()) {
        choices.push_back("pci:" + device.pci_address);
      }
    }
  }
  const std::string guess =
      choices.empty() ? "cpu" : nearest(lower_case(selector.as_written), choices);
  throw CallError(CLPEAK_ERROR_NO_DEVICE, formatted("{}; did you mean '{}'?", missing, guess));
}

bool DeviceSelection::takes(const DeviceInfo& device) const {
  return std::ranges::any_of(selectors_, [&](auto& one) { return one.matches(device); });
}

std::vector<DeviceInfo> DeviceSelection::pick(std::span<const BackendListing> listings) const {
  std::vector<DeviceInfo> picked;
  for (const BackendListing& listing : listings) {
    for (const DeviceInfo& device : listing.devices) {
      if (takes(device)) {
        picked.push_back(device);
      }
    }
  }
  for (const Selector& selector : selectors_) {
    if (selector.names_one_device() &&
        std::ranges::none_of(picked, [&](auto& device) { return selector.matches(device); })) {
      refuse(selector, listings);
    }
  }
  return picked;
}

DeviceInfo DeviceSelection::pick_one(std::span<const BackendListing> listings) const {
  const std::vector<DeviceInfo> picked = pick(listings);
  if (selectors_.empty()) {
    throw CallError(CLPEAK_ERROR_NO_DEVICE, "every backend that was selected is left out");
  }
  if (picked.empty()) {
    refuse(selectors_.front(), listings);
  }
  return *std::ranges::min_element(picked, {}, [this](const DeviceInfo& device) {
    const auto first =
        std::ranges::find_if(selectors_, [&](auto& one) { return one.matches(device); });
    return std::pair(preference(device), first - selectors_.begin());
  });
}

}  // namespace clpeak
