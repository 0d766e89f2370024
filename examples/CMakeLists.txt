add_subdirectory(cli)

foreach(example transforms embedded speech_features demo_signal ocean reverb)
  add_executable(example_${example} ${example}.cpp)
  target_link_libraries(example_${example} PRIVATE chirpvk_strict)
endforeach()
target_link_libraries(example_embedded PRIVATE chirpvk_volk)
target_link_libraries(example_demo_signal PRIVATE chirpvk_files)
target_link_libraries(example_ocean PRIVATE chirpvk_files)
