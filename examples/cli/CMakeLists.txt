find_package(CLI11 REQUIRED)
pkg_check_modules(chirpvk_media REQUIRED IMPORTED_TARGET sndfile libmpg123 ogg soxr stb libexif)

add_library(chirpvk_files STATIC files.cpp npy.cpp sound.cpp picture.cpp canvas.cpp plots.cpp)
target_include_directories(chirpvk_files PUBLIC .)
target_link_libraries(chirpvk_files PUBLIC PkgConfig::chirpvk_media PRIVATE chirpvk_strict)

add_executable(chirpvk_cli main.cpp fft_command.cpp fft_picture.cpp convolve_command.cpp filter_command.cpp
  audio_commands.cpp tune_command.cpp)
set_target_properties(chirpvk_cli PROPERTIES OUTPUT_NAME chirpvk)
target_compile_definitions(chirpvk_cli PRIVATE CHIRPVK_VERSION="${PROJECT_VERSION}")
target_link_libraries(chirpvk_cli PRIVATE chirpvk_strict chirpvk_files CLI11::CLI11)
if(CHIRPVK_INSTALL)
  install(TARGETS chirpvk_cli OPTIONAL)
endif()
