cmake_minimum_required(VERSION 3.21)
project(consumer CXX)
enable_testing()

if(DEFINED REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(chirpvk GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(chirpvk)
else()
  find_package(chirpvk 0.1 REQUIRED)
endif()

add_compile_options(-Wall -Wextra -Wconversion -Werror)
function(add_consumer name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE chirpvk::chirpvk)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_consumer(plain main.cpp round_trip.cpp)
if(NOT DEFINED EXAMPLES)
  return()
endif()

find_library(loader vulkan REQUIRED)
add_consumer(own_allocator own_allocator.cpp)
target_link_libraries(own_allocator PRIVATE "${loader}")
add_consumer(vulkan_hpp vulkan_hpp.cpp)
target_link_libraries(vulkan_hpp PRIVATE "${loader}")

add_consumer(volk "${EXAMPLES}/embedded.cpp")
target_compile_definitions(volk PRIVATE VOLK_IMPLEMENTATION)

add_consumer(no_exceptions no_exceptions.cpp)
target_compile_options(no_exceptions PRIVATE -fno-exceptions -fno-rtti)

add_consumer(hook "${EXAMPLES}/radio.cpp")
chirpvk_add_hook(hook NAME radio_levels SOURCE "${EXAMPLES}/radio_levels.glsl"
  INPUT "std::array<std::int16_t, 2>" OUTPUT float EXTRA float PARAMETERS "float floor_db")
