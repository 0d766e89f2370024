#pragma once

#include "chirpvk/fft.hpp"
#include "chirpvk/image/texels.hpp"
#include "chirpvk/vk/image.hpp"
