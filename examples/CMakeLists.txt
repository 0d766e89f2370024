add_subdirectory(cli)

foreach(example transforms embedded speech_features demo_signal ocean reverb bloom radio)
  add_executable(example_${example} ${example}.cpp)
  target_link_libraries(example_${example} PRIVATE chirpvk_strict)
endforeach()
target_link_libraries(example_embedded PRIVATE chirpvk_volk)
target_link_libraries(example_demo_signal PRIVATE chirpvk_files)
target_link_libraries(example_ocean PRIVATE chirpvk_files)
target_link_libraries(example_bloom PRIVATE chirpvk_files)
chirpvk_add_hook(example_radio NAME radio_levels SOURCE radio_levels.glsl
  INPUT "std::array<std::int16_t, 2>" OUTPUT float EXTRA float PARAMETERS "float floor_db")
