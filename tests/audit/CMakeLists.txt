find_package(Python3 3.11 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(STATUS "No kernel audit: it needs Python 3.11 or later")
  return()
endif()

# Builds clpeak_export_<kernels>. Further arguments are the readers of what it writes.
function(clpeak_add_audit kernels)
  set(exporter clpeak_export_${kernels})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${kernels})
  add_executable(${exporter} export_${kernels}.cpp)
  target_link_libraries(${exporter} PRIVATE clpeak::static clpeak_internals)
  add_test(NAME audit.export_${kernels} COMMAND ${exporter} ${folder})
  set_tests_properties(audit.export_${kernels} PROPERTIES LABELS audit FIXTURES_SETUP ${kernels})

  foreach(reader IN LISTS ARGN)
    set(options --reader ${reader} --tools ${CLPEAK_TOOLS_DIR})
    add_test(NAME audit.${reader}
             COMMAND ${Python3_EXECUTABLE} -B -m kernel_audit ${folder} ${options})
    add_test(NAME audit.${reader}.bad_kernels
             COMMAND ${Python3_EXECUTABLE} -B bad_kernels_test.py ${options})
    set_tests_properties(audit.${reader} PROPERTIES FIXTURES_REQUIRED ${kernels})
    set_tests_properties(audit.${reader} audit.${reader}.bad_kernels PROPERTIES
      LABELS audit TIMEOUT 600 SKIP_RETURN_CODE 77 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  endforeach()
endfunction()

if(NOT CLPEAK_WITHOUT_CPU AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SIZEOF_VOID_P EQUAL 8
   AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|aarch64)$")
  clpeak_add_audit(cpu_kernels ${CMAKE_SYSTEM_PROCESSOR})
  target_compile_definitions(clpeak_export_cpu_kernels PRIVATE
    CLPEAK_AUDIT_ARCHITECTURE="${CMAKE_SYSTEM_PROCESSOR}")
endif()

# A sanitizer changes nothing in the GPU kernels.
if(CLPEAK_SANITIZE)
  return()
endif()

set(readers "")
set(definitions "")
if(NOT CLPEAK_WITHOUT_CUDA)
  list(APPEND readers sass)
  list(APPEND definitions CLPEAK_AUDIT_PTX)
endif()
if(NOT CLPEAK_WITHOUT_VULKAN)
  list(APPEND readers spirv)
  list(APPEND definitions CLPEAK_AUDIT_SPIRV)
  get_directory_property(has_matrices DIRECTORY ${PROJECT_SOURCE_DIR}/lib
                         DEFINITION CLPEAK_VULKAN_MATRICES)
  if(has_matrices)
    list(APPEND definitions CLPEAK_VULKAN_MATRICES)
  endif()
endif()
if(NOT CLPEAK_WITHOUT_ONEAPI)
  list(APPEND readers xe)
  list(APPEND definitions CLPEAK_AUDIT_XE $<$<BOOL:${CLPEAK_WITHOUT_OPENCL}>:CLPEAK_WITHOUT_OPENCL>)
endif()
if(CLPEAK_HIP_COMPILED_TARGETS)
  list(APPEND readers amdgpu)
  list(JOIN CLPEAK_HIP_COMPILED_TARGETS " " targets)
  list(APPEND definitions CLPEAK_AUDIT_HIP="${targets}")
endif()
if(NOT readers)
  return()
endif()
clpeak_add_audit(kernels ${readers})
target_compile_definitions(clpeak_export_kernels PRIVATE ${definitions})
target_link_libraries(clpeak_export_kernels PRIVATE nlohmann_json::nlohmann_json)
