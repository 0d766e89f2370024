find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
chirpvk_embed_shader("${CMAKE_CURRENT_SOURCE_DIR}/copy.comp" copy "${CMAKE_CURRENT_BINARY_DIR}/copy_spirv.hpp")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS copy.comp cases.txt)
file(READ cases.txt default_cases)
file(CONFIGURE OUTPUT default_cases.hpp @ONLY CONTENT "inline constexpr char default_cases[] = R\"(@default_cases@)\";\n")

add_executable(chirpvk_bench main.cpp rig.cpp fft_case.cpp case_table.cpp random_cases.cpp planning.cpp
  calls.cpp hook.cpp features.cpp convolution.cpp filters.cpp audio.cpp)
chirpvk_add_hook(chirpvk_bench NAME radio_levels SOURCE ../examples/radio_levels.glsl
  INPUT "std::array<std::int16_t, 2>" OUTPUT float EXTRA float PARAMETERS "float floor_db")
target_include_directories(chirpvk_bench PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(chirpvk_bench PRIVATE chirpvk_oracle chirpvk_volk benchmark::benchmark CLI11::CLI11)

find_package(CUDAToolkit QUIET)
if(TARGET CUDA::cufft)
  target_sources(chirpvk_bench PRIVATE cufft_peer.cpp)
  target_compile_definitions(chirpvk_bench PRIVATE CHIRPVK_WITH_CUFFT)
  target_link_libraries(chirpvk_bench PRIVATE CUDA::cufft CUDA::cudart_static)
endif()

find_path(CHIRPVK_NPP_DIR nppi_filtering_functions.h HINTS ${CUDAToolkit_INCLUDE_DIRS})
if(TARGET CUDA::nppif AND CHIRPVK_NPP_DIR)
  target_sources(chirpvk_bench PRIVATE npp_peer.cpp)
  target_compile_definitions(chirpvk_bench PRIVATE CHIRPVK_WITH_NPP)
  target_include_directories(chirpvk_bench SYSTEM PRIVATE "${CHIRPVK_NPP_DIR}")
  target_link_libraries(chirpvk_bench PRIVATE CUDA::nppif CUDA::nppc CUDA::cudart_static)
endif()

find_path(CHIRPVK_VKFFT_DIR vkFFT.h)
pkg_check_modules(chirpvk_glslang QUIET IMPORTED_TARGET spirv glslang)
if(CHIRPVK_VKFFT_DIR AND chirpvk_glslang_FOUND)
  target_sources(chirpvk_bench PRIVATE vkfft_peer.cpp)
  # Its host code only writes shaders, and takes minutes to optimise.
  set_source_files_properties(vkfft_peer.cpp PROPERTIES COMPILE_OPTIONS -O0)
  target_compile_definitions(chirpvk_bench PRIVATE CHIRPVK_WITH_VKFFT)
  target_include_directories(chirpvk_bench SYSTEM PRIVATE "${CHIRPVK_VKFFT_DIR}")
  target_link_libraries(chirpvk_bench PRIVATE PkgConfig::chirpvk_glslang glslang-default-resource-limits)
endif()
