find_package(GTest REQUIRED)

# Each file has a namespace of its own, so that they can be compiled and linted together.
file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(chirpvk_tests support/spy.cpp support/trial.cpp ${tests})
target_link_libraries(chirpvk_tests PRIVATE chirpvk_oracle chirpvk_files chirpvk_volk GTest::gtest_main)
target_compile_definitions(chirpvk_tests PRIVATE CHIRPVK_CLI="$<TARGET_FILE_NAME:chirpvk_cli>")
# Most of the time goes to the driver, so more optimisation would only slow the build.
target_compile_options(chirpvk_tests PRIVATE -O1)
target_precompile_headers(chirpvk_tests PRIVATE support/fixture.hpp)
# The library has a shader of the same name.
chirpvk_add_hook(chirpvk_tests NAME plain_hook SOURCE hooks/common.glsl)
chirpvk_add_hook(chirpvk_tests NAME marking_hook SOURCE hooks/marking.glsl
  INPUT std::int8_t OUTPUT "std::array<float, 4>" EXTRA std::uint16_t PARAMETERS "float scale" "int shift" "uint bins")
set_source_files_properties(manual_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
include(manual.cmake)
add_manual_tests(chirpvk_tests)
add_dependencies(chirpvk_tests chirpvk_cli)

# Each suite is a process, so that they run side by side.
function(add_suites limits)
  foreach(suite IN LISTS ARGN)
    add_test(NAME ${suite}.${limits} COMMAND chirpvk_tests --gtest_brief=1 --gtest_filter=${suite}.*)
    set_tests_properties(${suite}.${limits} PROPERTIES ENVIRONMENT CHIRPVK_TEST_LIMITS=${limits})
  endforeach()
endfunction()
set(twice Layouts Shapes Images Steps Convolution Filters FftLengths RealFft Fft Audio AudioEdges Stream Reference
  Context Threads Faults BadInput)
add_suites(native Planner Cli OpenCv Manual Guest Tuning Programs ${twice})
# The slow suites run only at the lowered limits, which is where they split the most.
add_suites(minimum FilterPitfalls Hooks Pitfalls LargeShapes LargeConvolution ${twice})

add_test(NAME Bounds COMMAND chirpvk_tests --gtest_brief=1 --gtest_filter=Hooks.*)
set_tests_properties(Bounds PROPERTIES ENVIRONMENT "CHIRPVK_TEST_LIMITS=minimum;CHIRPVK_TEST_VALIDATION=bounds")

foreach(example transforms embedded speech_features ocean reverb bloom radio)
  add_test(NAME example.${example} COMMAND example_${example})
endforeach()

foreach(way routes g++ clang++ windows)
  add_test(NAME Package.${way}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/consumer/check.sh" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}" ${way})
  set_tests_properties(Package.${way} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

if(TARGET chirpvk_bench)
  add_test(NAME Benchmark COMMAND chirpvk_bench --input-mib 4 --warm-up 0 "--benchmark_filter=f32 (512|32 32)/(c[ho]|in)|one clip|split|fftshift|256 RGBA8|hook 256|33 taps|4K image: Sobel")
endif()
