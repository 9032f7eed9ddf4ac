# What Linux can check of the code for macOS. It is compiled against stand-ins, and never linked.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/*/macos/*.cpp)
add_library(clpeak_macos_layer OBJECT ${sources})
target_include_directories(clpeak_macos_layer SYSTEM PRIVATE include)
target_compile_options(clpeak_macos_layer PRIVATE "SHELL:-include darwin_additions.h")
target_link_libraries(clpeak_macos_layer PRIVATE clpeak_internals)
set_target_properties(clpeak_macos_layer PROPERTIES
  UNITY_BUILD "${CLPEAK_UNITY_BUILD}" UNITY_BUILD_BATCH_SIZE 0)

if(CLPEAK_WITHOUT_CPU)
  return()
endif()
find_program(mach_o_clang NAMES clang++-14 clang++ NO_CACHE)
find_program(mach_o_objdump NAMES llvm-objdump-14 llvm-objdump NO_CACHE)
if(mach_o_clang AND mach_o_objdump AND NOT CLPEAK_SANITIZE)
  add_test(NAME macos.assembly COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/assembly_test.sh
           ${mach_o_clang} ${mach_o_objdump} ${PROJECT_SOURCE_DIR})
  set_tests_properties(macos.assembly PROPERTIES LABELS macos TIMEOUT 300)
endif()

add_executable(clpeak_macos_tests ${PROJECT_SOURCE_DIR}/lib/os/macos/performance_levels.cpp)
target_link_libraries(clpeak_macos_tests PRIVATE clpeak_test_main clpeak::static clpeak_internals)
clpeak_add_topics(clpeak_macos_tests macos performance_levels)
