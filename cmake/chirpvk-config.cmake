include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/vulkan_headers.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/chirpvk-targets.cmake")
