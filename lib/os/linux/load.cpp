#include "core/text.hpp"
#include "os/files.hpp"
#include "os/host.hpp"

namespace clpeak::os {

bool machine_is_busy() {
  // The fourth word is "running/all", and the caller is one of those running.
  const std::vector<std::string> words = split(read_file("/proc/loadavg").value_or(""), ' ');
  const auto running =
      words.size() > 3 ? parse_unsigned(words[3].substr(0, words[3].find('/'))) : std::nullopt;
  return running > 1U && 2 * (*running - 1) >= online_cpus();
}

}  // namespace clpeak::os
