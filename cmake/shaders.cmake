# Compiles shaders while CMake configures, so that the library needs no build step and stays header-only.
find_program(CHIRPVK_GLSLANG NAMES glslang glslangValidator HINTS "$ENV{VULKAN_SDK}/bin" REQUIRED)

# Writes `header`, which defines chirpvk::detail::<name>_spirv. An unchanged header keeps its timestamp.
function(chirpvk_embed_shader source name header)
  set(words_file "${CMAKE_CURRENT_BINARY_DIR}/${name}.words")
  execute_process(
    COMMAND "${CHIRPVK_GLSLANG}" --target-env vulkan1.1 -g0 -x "-I${chirpvk_SOURCE_DIR}/include" -o "${words_file}"
            "${source}"
    RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(failed)
    message(FATAL_ERROR "glslang could not compile ${source}:\n${log}")
  endif()
  file(READ "${words_file}" words)
  file(CONFIGURE OUTPUT "${header}" @ONLY CONTENT [[
#pragma once

// Generated from @name@.comp.

#include <cstdint>

namespace chirpvk::detail {
inline constexpr std::uint32_t @name@_spirv[] = {
@words@};
}  // namespace chirpvk::detail
]])
endfunction()
