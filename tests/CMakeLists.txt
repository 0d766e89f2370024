find_package(GTest REQUIRED)

add_executable(chirpvk_tests
  support/spy.cpp support/trial.cpp layouts_test.cpp shapes_test.cpp images_test.cpp steps_test.cpp convolution_test.cpp filter_test.cpp filter_pitfalls_test.cpp planner_test.cpp context_test.cpp fft_test.cpp real_fft_test.cpp bad_input_test.cpp
  audio_test.cpp audio_edges_test.cpp stream_test.cpp reference_test.cpp cli_test.cpp cli_filter_test.cpp)
target_link_libraries(chirpvk_tests PRIVATE chirpvk_oracle chirpvk_files chirpvk_volk GTest::gtest_main)
target_compile_definitions(chirpvk_tests PRIVATE CHIRPVK_CLI="$<TARGET_FILE_NAME:chirpvk_cli>")
# Most of the time goes to the driver, so more optimisation would only slow the build.
target_compile_options(chirpvk_tests PRIVATE -O1)
target_precompile_headers(chirpvk_tests PRIVATE support/fixture.hpp)
add_dependencies(chirpvk_tests chirpvk_cli)

# Each suite is a process, so that they run side by side.
foreach(suite Planner Cli)
  add_test(NAME ${suite} COMMAND chirpvk_tests --gtest_brief=1 --gtest_filter=${suite}.*)
endforeach()
# The slow suites run only at the lowered limits, which is where they split the most.
foreach(suite Pitfalls LargeShapes LargeConvolution)
  add_test(NAME ${suite}.minimum COMMAND chirpvk_tests --gtest_brief=1 --gtest_filter=${suite}.*)
  set_tests_properties(${suite}.minimum PROPERTIES ENVIRONMENT CHIRPVK_TEST_LIMITS=minimum)
endforeach()
foreach(suite Layouts Shapes Images Steps Convolution Filters FilterPitfalls OpenCv FftLengths RealFft Fft Audio AudioEdges Stream Reference Context BadInput)
  foreach(limits native minimum)
    add_test(NAME ${suite}.${limits} COMMAND chirpvk_tests --gtest_brief=1 --gtest_filter=${suite}.*)
    set_tests_properties(${suite}.${limits} PROPERTIES ENVIRONMENT CHIRPVK_TEST_LIMITS=${limits})
  endforeach()
endforeach()

foreach(example transforms embedded speech_features ocean reverb bloom)
  add_test(NAME example.${example} COMMAND example_${example})
endforeach()

add_test(NAME Package COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/consumer/check.sh" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")

if(TARGET chirpvk_bench)
  add_test(NAME Benchmark COMMAND chirpvk_bench --input-mib 4 --warm-up 0 "--benchmark_filter=f32 (512|32 32)/(c[ho]|in)|one clip|split|fftshift|256 RGBA8|33 taps|4K image: Sobel")
endif()
