// This process's variables. Like the C library, these do not guard against a thread that sets one.
#pragma once

#include <string>
#include <vector>

namespace clpeak::os {

// Empty if it is not set.
std::string variable(const char* name);

// Every "NAME=value", sorted.
std::vector<std::string> environment();

// libclpeak's folder among the user's caches; empty if the user has none.
std::string user_cache_folder();

}  // namespace clpeak::os
