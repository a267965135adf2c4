/* The operator is DIAGONAL less the four neighbours, on a torus. Each run starts afresh. */
#define DIAGONAL 4.01
#define SOURCE(pe) (noise_fraction(pe, 0) - 0.5)
