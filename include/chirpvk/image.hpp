#pragma once

#include "chirpvk/fft.hpp"
#include "chirpvk/image/filter_plan.hpp"
#include "chirpvk/image/texels.hpp"
#include "chirpvk/vk/image.hpp"
