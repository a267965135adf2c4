#include <math.h>

typedef struct Body {
    double x, y, vx, vy;
} Body;

static void drift(Body *bodies, int count, double time)
{
    for (Body *b = bodies; b < bodies + count; b++) {
        b->x += b->vx * time;
        b->y += b->vy * time;
    }
}

/* One leapfrog step, visiting each pair once. */
void leapfrog(Body *bodies, int count, double time, double softening)
{
    drift(bodies, count, time / 2);
    for (Body *a = bodies; a < bodies + count; a++) {
        for (Body *b = bodies; b < a; b++) {
            double dx = b->x - a->x, dy = b->y - a->y;
            double kick = time / count * pow(dx * dx + dy * dy + softening * softening, -1.5);
            a->vx += kick * dx;
            a->vy += kick * dy;
            b->vx -= kick * dx;
            b->vy -= kick * dy;
        }
    }
    drift(bodies, count, time / 2);
}
