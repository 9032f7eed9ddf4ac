// A device under the names that CLBlast gives it, so that its tuners' files and ours agree.
#pragma once

#include <clpeak/clpeak.h>

#include <string>

namespace clpeak::tuning {

struct Identity {
  std::string type;  // "CPU", "GPU" or "accelerator"
  std::string vendor;
  std::string architecture;
  std::string name;

  bool operator==(const Identity&) const = default;
  auto operator<=>(const Identity&) const = default;  // NOLINT(modernize-use-nullptr): it has none
};

// From either CLBlast's spellings or a driver's. Throws a CallError for an unknown type.
Identity normalised(Identity identity);

// All but the name may be unknown.
bool is_same_device(const Identity& stored, const Identity& asked);

// Takes null strings, and a type of 0, from a caller that knows only a name.
Identity identity_of(const clpeak_device& device);

}  // namespace clpeak::tuning
