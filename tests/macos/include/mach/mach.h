// Stands in for Apple's header. The struct has only its first members.
#pragma once

using mach_port_t = unsigned int;
using mach_msg_type_number_t = unsigned int;
using host_info64_t = int*;

struct vm_statistics64_data_t {
  unsigned int free_count;
  unsigned int active_count;
  unsigned int inactive_count;
};

#define KERN_SUCCESS 0
#define HOST_VM_INFO64 4
#define HOST_VM_INFO64_COUNT (sizeof(vm_statistics64_data_t) / sizeof(int))

extern "C" mach_port_t mach_host_self();
extern "C" int host_statistics64(mach_port_t host, int flavor, host_info64_t info,
                                 mach_msg_type_number_t* count);
