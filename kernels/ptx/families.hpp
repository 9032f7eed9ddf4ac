// Each family of kernel says what it needs, and writes its body.
#pragma once

#include "ptx/program.hpp"
#include "ptx/writer.hpp"

namespace clpeak::ptx {

// The lowest that have the kernel's instructions, so that old drivers take it too.
struct Requirement {
  uint32_t capability = 50;
  uint32_t version = 60;    // 60 for PTX 6.0
  const char* suffix = "";  // "a" for code that runs on one architecture alone
  std::string refusal;
};

Requirement requirement(const ArithmeticKernel& kernel, Target target);
void write(Writer& ptx, const ArithmeticKernel& kernel);

Requirement requirement(const StreamKernel& kernel, Target target);
void write(Writer& ptx, const StreamKernel& kernel);

}  // namespace clpeak::ptx
