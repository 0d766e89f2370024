// Numbers that the image filter's C++ and GLSL share. The includer defines CHIRPVK_NUMBER(name, value).
CHIRPVK_NUMBER(border_reflect101, 0)
CHIRPVK_NUMBER(border_reflect, 1)
CHIRPVK_NUMBER(border_replicate, 2)
CHIRPVK_NUMBER(border_wrap, 3)
CHIRPVK_NUMBER(border_constant, 4)
CHIRPVK_NUMBER(uniform_quads, 1024)  // The vec4s that Vulkan guarantees a uniform buffer.
// How an end holds its colours.
CHIRPVK_NUMBER(coding_plain, 0)
CHIRPVK_NUMBER(coding_srgb, 1)
CHIRPVK_NUMBER(coding_srgb_format, 2)  // The device decodes them as it samples.
