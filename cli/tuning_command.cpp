// `clpeak tuning`.

#include <iostream>
#include <map>
#include <vector>

#include "commands.hpp"
#include "display.hpp"

namespace clpeak::cli {
namespace {

std::string explanation_of(const clpeak_parameter_set& set) {
  switch (set.origin) {
    case CLPEAK_ORIGIN_DEVICE:
      return "from this device's entry";
    case CLPEAK_ORIGIN_ARCHITECTURE:
      return "from its architecture's default";
    case CLPEAK_ORIGIN_VENDOR:
      return "from its vendor's default";
    case CLPEAK_ORIGIN_SUGGESTION:
      return "from the suggestion";
    case CLPEAK_ORIGIN_GLOBAL:
      return "from the global default";
    default:
      return std::string("none, as ") + set.reason;
  }
}

// Standard output has the sets alone, unless headings must tell several groups of them apart.
void print_sets(std::ostream& out, const std::string& device, bool is_one_of_several,
                const clpeak_parameter_list* list) {
  std::vector<std::vector<const clpeak_parameter_set*>> groups;
  for (size_t index = 0; index < clpeak_parameter_list_size(list); ++index) {
    const clpeak_parameter_set* set = clpeak_parameter_list_at(list, index);
    if (groups.empty() || groups.back().front()->precision != set->precision) {
      groups.emplace_back();
    }
    groups.back().push_back(set);
  }
  for (const auto& group : groups) {
    (is_one_of_several || groups.size() > 1 ? out : std::cerr)
        << "# " << device << ", precision " << clpeak_precision_name(group.front()->precision)
        << '\n';
    std::map<std::string, std::string> kernels_by_origin;
    for (const clpeak_parameter_set* set : group) {
      kernels_by_origin[explanation_of(*set)] += std::string(" ") + set->kernel;
      if (set->origin != CLPEAK_ORIGIN_NONE) {
        out << set->kernel << ' ' << set->parameters << '\n';
      }
    }
    out.flush();
    for (const auto& [origin, kernels] : kernels_by_origin) {
      std::cerr << "# " << origin << ':' << kernels << '\n';
    }
  }
}

}  // namespace

ExitStatus tuning_command(const Invocation& invocation) {
  const Session& session = invocation.session;
  const Arguments& arguments = invocation.arguments;
  const TuningArguments& asked = arguments.tuning;
  const auto answer = [&](const clpeak_profile& profile, const std::string& name, bool of_several) {
    const auto list = asked.choice.look_up(session, profile);
    print_sets(invocation.outputs.text(), name, of_several, list.get());
    invocation.outputs.save(FileKind::json, clpeak_parameter_list_to_json, list.get());
  };
  if (!asked.name.empty()) {
    const clpeak_device device{.struct_size = sizeof(clpeak_device),
                               .type = asked.type,
                               .name = asked.name.c_str(),
                               .vendor = asked.vendor.c_str(),
                               .architecture = asked.architecture.c_str()};
    answer({.struct_size = sizeof(clpeak_profile), .device = &device}, printable(asked.name),
           false);
    return done;
  }
  asked.choice.entries(session, nullptr);  // refuses bad names and a damaged file before measuring
  const auto profiles = profiles_for_tuning(session, arguments.selection.devices);
  const size_t count = clpeak_profile_list_size(profiles.get());
  if (count > 1 && !arguments.files.empty()) {
    throw Stop(bad_input,
               "--json-file holds one device's parameters; give an index, as in opencl:0");
  }
  for (size_t index = 0; index < count; ++index) {
    const clpeak_profile& profile = *clpeak_profile_list_at(profiles.get(), index);
    answer(profile, heading(*profile.device), count > 1);
  }
  return done;
}

}  // namespace clpeak::cli
