// `clpeak tuning`.
#include <iostream>
#include <map>
#include <vector>

#include "commands.hpp"
#include "device_display.hpp"
#include "display.hpp"
#include "grouping.hpp"
#include "tuning_profiles.hpp"

namespace clpeak::cli {
namespace {

std::string explanation_of(const ParameterSet& set) {
  switch (set.origin) {
    case Origin::device:
      return "from this device's entry";
    case Origin::architecture:
      return "from its architecture's default";
    case Origin::vendor:
      return "from its vendor's default";
    case Origin::suggestion:
      return "from the suggestion";
    case Origin::global:
      return "from the global default";
    default:
      return "none, as " + set.reason;
  }
}

// Standard output has the sets alone, unless headings must tell several groups of them apart.
void print_sets(std::ostream& out, const std::string& device, bool is_one_of_several,
                const ParameterList& sets) {
  const auto groups = grouped_by(sets, &ParameterSet::precision);
  for (const std::vector<ParameterSet>& group : groups) {
    (is_one_of_several || groups.size() > 1 ? out : std::cerr)
        << "# " << device << ", precision " << to_string(group.front().precision) << '\n';
    std::map<std::string, std::string> kernels_by_origin;
    for (const ParameterSet& set : group) {
      kernels_by_origin[explanation_of(set)] += ' ' + set.kernel;
      if (set.origin != Origin::none) {
        out << printable(set.kernel) << ' ' << set.parameters << '\n';
      }
    }
    out.flush();
    for (const auto& [origin, kernels] : kernels_by_origin) {
      std::cerr << "# " << origin << ':' << kernels << '\n';
    }
  }
}

// By default the first that is OpenCL's, or else the first.
std::vector<Profile> saved_profiles(const Arguments& arguments) {
  const ProfileList saved = load_profiles(arguments.profile_file, arguments.devices);
  if (!arguments.devices.empty()) {
    return {saved.begin(), saved.end()};
  }
  return {*std::ranges::min_element(
      saved, {}, [](const Profile& one) { return one.device.backend != "opencl"; })};
}

}  // namespace

ExitStatus tuning_command(const Invocation& invocation) {
  const auto& [arguments, context, outputs] = invocation;
  const bool is_here = arguments.absent_device.name.empty();
  std::vector<Profile> profiles{{.device = arguments.absent_device}};
  TuningOptions options = arguments.tuning;
  if (!arguments.shape.sizes.empty()) {
    options.shape = arguments.shape.only();
  }
  require_known_kernels(options, true);  // before measuring
  if (is_here) {
    profiles = arguments.profile_file.empty() ? profiles_to_tune_for(context, arguments.devices)
                                              : saved_profiles(arguments);
  }
  if (profiles.size() > 1 && !arguments.files.empty()) {
    throw Stop(bad_input,
               "--json-file holds one device's parameters; give an index, as in opencl:0");
  }
  for (const Profile& profile : profiles) {
    const ParameterList sets = context.tuning_look_up(profile, options);
    const std::string name = is_here ? heading(profile.device) : printable(profile.device.name);
    print_sets(outputs.text(), name, profiles.size() > 1, sets);
    outputs.save(FileKind::json, [&] { return sets.to_json(); });
  }
  return done;
}

}  // namespace clpeak::cli
