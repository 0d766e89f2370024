cmake_minimum_required(VERSION 3.21)
project(consumer CXX)

if(DEFINED REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(chirpvk GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(chirpvk)
else()
  find_package(chirpvk 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp round_trip.cpp)
target_link_libraries(consumer PRIVATE chirpvk::chirpvk)
