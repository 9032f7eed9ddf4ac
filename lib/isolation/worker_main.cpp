#include "isolation/serve.hpp"
#include "runner/backends.hpp"

int main() {
  return clpeak::worker_main(clpeak::find_targets);
}
