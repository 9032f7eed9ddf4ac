// Compares the project's own declarations of a vendor's API with the vendor's.
#pragma once

#include <cstddef>
#include <string>
#include <type_traits>

#include "support/checks.hpp"

#define CLPEAK_CHECK_FIELD(Ours, our_field, Theirs, their_field)     \
  CHECK(offsetof(Ours, our_field) == offsetof(Theirs, their_field)); \
  CHECK(size_of<decltype(Ours::our_field)> == size_of<decltype(Theirs::their_field)>)

namespace clpeak::test {

template <class Type>
inline constexpr size_t size_of = sizeof(Type);  // NOLINT(bugprone-sizeof-expression): handles

// How a value is passed, and for a pointer to a number or a handle, how much the callee may write.
template <class Type>
std::string passing() {
  using Pointee = std::remove_cv_t<std::remove_pointer_t<Type>>;
  if constexpr (std::is_void_v<Type>) {
    return "void";
  } else if constexpr (!std::is_pointer_v<Type>) {
    return (std::is_floating_point_v<Type> ? "float" : "int") + std::to_string(8 * sizeof(Type));
  } else if constexpr (std::is_scalar_v<Pointee>) {
    return passing<Pointee>() + '*';
  } else {
    return "pointer";
  }
}

template <class Returned, class... Parameters>
std::string signature(Returned (* /*function*/)(Parameters...)) {
  return (passing<Returned>() + ... + (' ' + passing<Parameters>()));
}

}  // namespace clpeak::test
