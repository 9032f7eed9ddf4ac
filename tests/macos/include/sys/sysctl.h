// Stands in for Apple's header.
#pragma once

#include <cstddef>

extern "C" int sysctlbyname(const char* name, void* value, size_t* bytes, void* new_value,
                            size_t new_bytes);
