# Debian's cross compiler for AArch64. The header-only dependencies are the host's.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)

# conda-forge's qemu is newer than Debian's.
find_program(CLPEAK_QEMU NAMES qemu-execve-aarch64 qemu-aarch64 NO_CACHE
             HINTS ${CLPEAK_TOOLS_DIR}/bin ${CMAKE_CURRENT_LIST_DIR}/../.tools/bin)
if(CLPEAK_QEMU)
  set(CMAKE_CROSSCOMPILING_EMULATOR ${CLPEAK_QEMU} -L /usr/aarch64-linux-gnu)
endif()
