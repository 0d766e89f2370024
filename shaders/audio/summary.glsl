// What the whole-clip steps know of a clip, or with normalization of each of its bands.
struct Summary {
  real peak;
  real mean;
  real factor;
  uint valid_frames;
};
