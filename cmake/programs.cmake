# Settings for the project's own programs: examples, tests and the benchmark.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_package(PkgConfig REQUIRED)

add_library(chirpvk_strict INTERFACE)
target_link_libraries(chirpvk_strict INTERFACE chirpvk::chirpvk)
target_compile_options(chirpvk_strict INTERFACE
  "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wall;-Wextra;-Wconversion;-Wshadow;-Werror>")

# Debian ships volk as two files and no library; volk.h includes volk.c on request.
find_path(CHIRPVK_VOLK_DIR volk.h HINTS "$ENV{VULKAN_SDK}/include" PATH_SUFFIXES volk REQUIRED)
file(CONFIGURE OUTPUT volk.cpp CONTENT "#define VOLK_IMPLEMENTATION\n#include <volk.h>\n")
add_library(chirpvk_volk STATIC "${PROJECT_BINARY_DIR}/volk.cpp")
target_include_directories(chirpvk_volk SYSTEM PUBLIC "${CHIRPVK_VOLK_DIR}")
target_compile_definitions(chirpvk_volk PUBLIC VK_NO_PROTOTYPES)
target_link_libraries(chirpvk_volk PUBLIC Vulkan::Headers ${CMAKE_DL_LIBS})
