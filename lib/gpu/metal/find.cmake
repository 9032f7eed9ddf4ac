if(APPLE)
  enable_language(OBJCXX)
  list(APPEND CLPEAK_SYSTEM_LIBRARIES
       "-framework Foundation" "-framework Metal" "-framework MetalPerformanceShaders")
else()
  set(CLPEAK_WITHOUT_METAL "Metal is on macOS alone")
endif()
