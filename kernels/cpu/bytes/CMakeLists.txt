# The kernels of the byte tests: a file for each instruction set, with that set's flags alone.

add_library(clpeak_byte_kernels OBJECT kernel_list.cpp reference.cpp)
target_link_libraries(clpeak_byte_kernels PRIVATE clpeak_internals)
# The same speed in every kind of build, and no code of one instruction set inlined into another.
target_compile_options(clpeak_byte_kernels PRIVATE -O2 -fno-lto -fno-sanitize=all)
set_target_properties(clpeak_byte_kernels PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)

function(clpeak_add_byte_kernels source)
  target_sources(clpeak_byte_kernels PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

# Portable means general registers, whichever compiler builds it.
clpeak_add_byte_kernels(generic/sha2.cpp -fno-tree-vectorize -fno-tree-slp-vectorize)
clpeak_add_byte_kernels(generic/text.cpp -fno-tree-vectorize -fno-tree-slp-vectorize)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  clpeak_add_byte_kernels(x86_64/sse2.cpp -msse2)
  clpeak_add_byte_kernels(x86_64/ssse3.cpp -mssse3)
  clpeak_add_byte_kernels(x86_64/sse4_2.cpp -msse4.2)
  clpeak_add_byte_kernels(x86_64/aes_ni.cpp -maes)
  clpeak_add_byte_kernels(x86_64/sha_ni.cpp -mssse3 -msha)
  clpeak_add_byte_kernels(x86_64/avx2.cpp -mavx2)
  clpeak_add_byte_kernels(x86_64/vaes.cpp -mavx2 -mvaes)
  clpeak_add_byte_kernels(x86_64/avx512_bw.cpp -mavx512f -mavx512bw)
  clpeak_add_byte_kernels(x86_64/avx512_vaes.cpp -mavx512f -mvaes)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  clpeak_add_byte_kernels(aarch64/neon.cpp)
  clpeak_add_byte_kernels(aarch64/neon_crc32.cpp -march=armv8-a+crc)
  clpeak_add_byte_kernels(aarch64/neon_aes.cpp -march=armv8-a+crypto)
  clpeak_add_byte_kernels(aarch64/neon_sha256.cpp -march=armv8-a+crypto)
  clpeak_add_byte_kernels(aarch64/neon_sha512.cpp -march=armv8.2-a+crypto+sha3)
endif()
