#version 460
#extension GL_GOOGLE_include_directive : require
// The spectrum of a long filter's next blocks: each partition's spectrum times that of the input so many blocks ago.
// A row is one channel of one block. Several invocations share a bin, each with some of the partitions.
#pragma variant sum_partitions_double DOUBLE
#include "common.glsl"

layout(push_constant) uniform Arguments {
  uvec3 first_group;
#include "chirpvk/plan/shared/batch_arguments.inc"
#include "chirpvk/plan/shared/partition_arguments.inc"
}
pass;

layout(constant_id = 1) const uint sharers = 1;

layout(binding = 0) readonly buffer History { complex history[]; };
layout(binding = 1) writeonly buffer Sink { complex sink[]; };
shared complex partial[small_kernel_threads];

void main() {
  const uint lanes = threads / sharers;
  uint id = gl_LocalInvocationID.x, bin = (gl_WorkGroupID.x + pass.first_group.x) * lanes + id % lanes;
  uint row = gl_WorkGroupID.y + pass.first_group.y, block = row / pass.channels, channel = row % pass.channels;
  uint slot = pass.first_slot + block,
       count = bin < pass.columns ? min(pass.partitions, pass.blocks_before + block + 1) : 0;
  complex sum = complex(0);
  for (uint age = id / lanes; age < count; age += sharers) {
    uint past = age > slot ? slot + pass.slots - age : slot - age;
    sum = multiply_add(history[(past * pass.channels + channel) * pass.columns + bin],
                       tables[channel * pass.kernel_distance + age * pass.columns + bin], sum);
  }
  partial[id] = sum;
  barrier();
  if (id >= lanes || bin >= pass.columns) return;
  FOR(other, sharers - 1) sum += partial[id + (other + 1) * lanes];
  // The sign turns the block by half its length, so that the valid outputs come first.
  sink[row * pass.columns + bin] = bin % 2 == 0 ? sum : -sum;
}
