# Answers in higher precision for the tests and the benchmark.
pkg_check_modules(chirpvk_fftw REQUIRED IMPORTED_TARGET fftw3 fftw3l)
add_library(chirpvk_oracle STATIC transforms.cpp arrays.cpp convolution.cpp filter_model.cpp audio_model.cpp)
target_include_directories(chirpvk_oracle PUBLIC ..)
target_link_libraries(chirpvk_oracle PUBLIC chirpvk_strict PRIVATE PkgConfig::chirpvk_fftw)
