# Compiles shaders while CMake configures, so that the library needs no build step and stays header-only.

# Writes `header`, which defines chirpvk::detail::<name>_spirv. Further arguments go to glslang. An unchanged header
# keeps its timestamp.
function(chirpvk_embed_shader source name header)
  find_program(CHIRPVK_GLSLANG NAMES glslang glslangValidator HINTS "$ENV{VULKAN_SDK}/bin" REQUIRED)
  set(words_file "${CMAKE_CURRENT_BINARY_DIR}/${name}.words")
  execute_process(
    COMMAND "${CHIRPVK_GLSLANG}" --target-env vulkan1.1 -g0 -x "-I${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../include"
            -o "${words_file}" ${ARGN} "${source}"
    RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(failed)
    message(FATAL_ERROR "glslang could not compile ${source}:\n${log}")
  endif()
  # Compilers read one string many times faster than an array of as many numbers.
  file(STRINGS "${words_file}" words REGEX "0x")
  list(TRANSFORM words REPLACE "[\t,]" "")
  list(TRANSFORM words REPLACE "0x" "\\\\x")
  list(JOIN words "\"\nU\"" words)
  file(CONFIGURE OUTPUT "${header}" @ONLY CONTENT [[
#pragma once

// Generated from a shader.

#include "chirpvk/vk/spirv.hpp"

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Woverlength-strings"
#endif
namespace chirpvk::detail {
inline constexpr char32_t @name@_words[] =
U"@words@";
inline constexpr spirv @name@_spirv{{@name@_words, sizeof(@name@_words) / sizeof(char32_t) - 1}, "@name@"};
}  // namespace chirpvk::detail
#ifdef __clang__
#pragma clang diagnostic pop
#endif
]])
endfunction()

# Embeds a shader in `folder` under its own name, and again for each of its lines "#pragma variant NAME MACRO...".
function(chirpvk_embed_variants source folder)
  cmake_path(GET source STEM name)
  chirpvk_embed_shader("${source}" ${name} "${folder}/${name}.hpp")
  file(STRINGS "${source}" variants REGEX "^#pragma variant ")
  foreach(variant IN LISTS variants)
    string(REGEX MATCHALL "[A-Za-z_]+" words "${variant}")
    list(POP_FRONT words pragma keyword name)
    list(TRANSFORM words PREPEND -D)
    chirpvk_embed_shader("${source}" ${name} "${folder}/${name}.hpp" ${words})
  endforeach()
endfunction()
