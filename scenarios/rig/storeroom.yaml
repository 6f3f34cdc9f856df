image: storeroom.pgm
mode: trinary
resolution: 0.2
origin: [-6.0, -4.0, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
