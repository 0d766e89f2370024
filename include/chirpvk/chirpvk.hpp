#pragma once

#include "chirpvk/audio.hpp"
#include "chirpvk/convolve.hpp"
#include "chirpvk/fft.hpp"
#include "chirpvk/image.hpp"
