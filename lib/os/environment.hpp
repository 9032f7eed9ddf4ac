// This process's variables. Like the C library, these do not guard against a thread that sets one.
#pragma once

#include <string>
#include <vector>

namespace clpeak::os {

// Khronos's OpenCL loader cuts OCL_ICD_FILENAMES short in the process that uses it, which would
// hide drivers from a worker. These two give the whole value.

// Empty if it is not set.
std::string variable(const char* name);

// Unless it is set. Only for a worker, before it has threads.
void set_default_variable(const char* name, const char* value);

// Every "NAME=value", sorted.
std::vector<std::string> environment();

// libclpeak's folder among the user's caches; empty if the user has none.
std::string user_cache_folder();
std::string why_no_cache_folder();

// The same among the user's data, which outlive a clearing of the caches.
std::string user_data_folder();
std::string why_no_data_folder();

// Between the paths of a variable such as PATH.
char path_list_separator();

}  // namespace clpeak::os
