/* The part of the plane to draw, and when to give up on a point. */
#define LEFT (-2.0f)
#define TOP (-1.5f)
#define SPAN 3.0f
#define LIMIT 256
