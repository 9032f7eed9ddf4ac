# CPack's tarball and .deb, each with the whole install tree.

set(CPACK_PACKAGE_NAME libclpeak)
set(CPACK_PACKAGE_VERSION ${CLPEAK_VERSION})
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
set(CPACK_PACKAGE_FILE_NAME libclpeak-${CLPEAK_VERSION}-${system}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The libclpeak project" CACHE STRING "The .deb's Maintainer field")
set(CPACK_PACKAGE_VENDOR libclpeak)
set(CPACK_PACKAGE_DESCRIPTION
"A library with a C API, its headers and the clpeak command. They measure
arithmetic, matrix engines, bandwidth and latency. This is an independent
implementation, not the program in the package clpeak.")
set(CPACK_STRIP_FILES ON)
if(CMAKE_HOST_UNIX)
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/PackagePermissions.cmake)
endif()
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/build(-[^/]*)?/" "/\\.(git|tools|venv-lint|[a-z]+_cache)(/|$)")
set(CPACK_VERBATIM_VARIABLES ON)

# include(CPack) overwrites CPACK_GENERATOR, and the tests need the list.
set(CLPEAK_PACKAGE_FORMATS TGZ)
# Without these two there would be no Depends. They cannot read another architecture's needs.
find_program(CLPEAK_DPKG_SHLIBDEPS dpkg-shlibdeps NO_CACHE)
find_program(CLPEAK_FILE file NO_CACHE)
if(CLPEAK_DPKG_SHLIBDEPS AND CLPEAK_FILE AND NOT CMAKE_CROSSCOMPILING AND NOT WIN32 AND NOT APPLE)
  list(APPEND CLPEAK_PACKAGE_FORMATS DEB)
endif()
set(CPACK_GENERATOR ${CLPEAK_PACKAGE_FORMATS})

# Debian's versions start with a digit, and give - and : a meaning.
string(REGEX REPLACE "[-_:]" "+" CPACK_DEBIAN_PACKAGE_VERSION ${CLPEAK_VERSION})
if(NOT CPACK_DEBIAN_PACKAGE_VERSION MATCHES "^[0-9]")
  string(PREPEND CPACK_DEBIAN_PACKAGE_VERSION ${PROJECT_VERSION}+)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# Both own /usr/bin/clpeak.
set(CPACK_DEBIAN_PACKAGE_CONFLICTS clpeak)

# These are opened at run time, so dpkg-shlibdeps cannot see them.
set(loaders "")
set(blas_libraries "")
if(NOT CLPEAK_WITHOUT_CPU)
  list(APPEND blas_libraries libopenblas0)
endif()
if(NOT CLPEAK_WITHOUT_OPENCL)
  list(APPEND loaders "ocl-icd-libopencl1 | libopencl1")
  list(APPEND blas_libraries libclblast1)
endif()
if(NOT CLPEAK_WITHOUT_VULKAN)
  list(APPEND loaders libvulkan1)
endif()
if(NOT CLPEAK_WITHOUT_ONEAPI)
  list(APPEND loaders libze1)
endif()
list(JOIN loaders ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
list(JOIN blas_libraries ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

include(CPack)
