include("${CMAKE_CURRENT_LIST_DIR}/shaders.cmake")

# chirpvk_add_hook(TARGET NAME name SOURCE file [INPUT type] [OUTPUT type] [EXTRA type] [PARAMETERS "float gain"...])
# Compiles the file's load and store into the FFT, and gives TARGET the header <name.hpp> with the type `name`.
function(chirpvk_add_hook target)
  cmake_parse_arguments(PARSE_ARGV 1 hook "" "NAME;SOURCE;INPUT;OUTPUT;EXTRA" "PARAMETERS")
  if(hook_UNPARSED_ARGUMENTS OR NOT hook_SOURCE OR NOT hook_NAME MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
    message(FATAL_ERROR "chirpvk_add_hook needs a target, a NAME that is an identifier, and a SOURCE, but got: ${ARGV}")
  endif()
  foreach(end INPUT OUTPUT)
    if(NOT hook_${end})
      set(hook_${end} "std::complex<float>")
    endif()
  endforeach()
  set(definitions -DHOOK_HAS_EXTRA)
  if(NOT hook_EXTRA)
    set(hook_EXTRA void)
    set(definitions "")
  endif()

  set(cpp_float float)
  set(cpp_int std::int32_t)
  set(cpp_uint std::uint32_t)
  set(cpp_members "")
  set(glsl_members "")
  foreach(parameter IN LISTS hook_PARAMETERS)
    if(NOT parameter MATCHES "^(float|int|uint) +([A-Za-z_][A-Za-z0-9_]*)$")
      message(FATAL_ERROR "Each parameter is a float, int or uint in a string of its own, as in PARAMETERS \"float gain\" \"int shift\", but one is \"${parameter}\"")
    endif()
    string(APPEND cpp_members "    ${cpp_${CMAKE_MATCH_1}} ${CMAKE_MATCH_2} = 0;\n")
    string(APPEND glsl_members "${parameter}; ")
  endforeach()
  if(NOT glsl_members)
    set(glsl_members "uint none;")
  endif()

  cmake_path(ABSOLUTE_PATH hook_SOURCE NORMALIZE)
  cmake_path(GET hook_SOURCE PARENT_PATH source_folder)
  cmake_path(GET hook_SOURCE FILENAME source_name)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/chirpvk_hooks/${target}")
  set(stem "${folder}/${hook_NAME}")
  file(CONFIGURE OUTPUT "${stem}.hook.comp" @ONLY CONTENT [[
#version 460
#extension GL_GOOGLE_include_directive : require
#define HOOK_PARAMETERS @glsl_members@
#include "hook/before.glsl"
#include "@source_name@"
#include "hook/after.glsl"
]])
  chirpvk_embed_shader("${stem}.hook.comp" hook_${hook_NAME} "${stem}_spirv.hpp" --depfile "${stem}.d" ${definitions}
                       "-I${source_folder}" "-I${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../shaders")
  file(READ "${stem}.d" sources)
  string(REGEX REPLACE "^[^ ]*: " "" sources "${sources}")
  separate_arguments(sources UNIX_COMMAND "${sources}")
  list(FILTER sources EXCLUDE REGEX "(:|\\.hook\\.comp)$")
  foreach(source IN LISTS hook_SOURCE sources)
    # Ninja refuses a file that is listed under two spellings.
    cmake_path(NORMAL_PATH source)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  endforeach()

  file(CONFIGURE OUTPUT "${stem}.hpp" @ONLY CONTENT [[
#pragma once

// Generated from @source_name@.

#include <chirpvk/fft/hook_plan.hpp>

#include "@hook_NAME@_spirv.hpp"

struct @hook_NAME@ {
  using input = @hook_INPUT@;
  using output = @hook_OUTPUT@;
  using extra = @hook_EXTRA@;
  struct parameters {
@cpp_members@  };
  static constexpr chirpvk::detail::spirv code = chirpvk::detail::hook_@hook_NAME@_spirv;
};
]])
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
endfunction()
