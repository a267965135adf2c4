/* The D2Q9 lattice, and a channel with walls and a cylinder. */
#define EASTWARD {0, 1, 0, -1, 0, 1, -1, -1, 1}
#define SOUTHWARD {0, 0, 1, 0, -1, 1, 1, -1, -1}
#define OPPOSITES {0, 3, 4, 1, 2, 7, 8, 5, 6}
#define WEIGHTS \
    {4.F / 9, 1.F / 9, 1.F / 9, 1.F / 9, 1.F / 9, 1.F / 36, 1.F / 36, 1.F / 36, 1.F / 36}
#define INFLOW 0.08F
#define OMEGA 1.8F

#define SQUARED(a) ((a) * (a))
#define IS_SOLID(x, y, width, height) \
    ((y) == 0 || (y) == (height) - 1 || \
     SQUARED((x) - (width) / 5) + SQUARED((y) - (height) / 2 - 2) < SQUARED((height) / 9))
