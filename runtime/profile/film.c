#include "profile/film.h"

#include "machine/active.h"
#include "profile/zeroed.h"

#include <math.h>

static MplFilm *film_named(MplFilms *films, const char *name)
{
    for (MplFilm *film = films->items; film < films->items + films->count; film++)
        if (strcmp(film->name, name) == 0)
            return film;
    if (films->count == MPL_MOST_FILMS) {
        films->has_refused = true;
        return NULL;
    }
    size_t size = strlen(name) + 1;
    films->items[films->count] = (MplFilm){.name = memcpy(mpl_resize(NULL, size), name, size),
                                           .every = 1,
                                           .frames = MPL_ZEROED(MplFrame, MPL_MOST_FRAMES)};
    return &films->items[films->count++];
}

static float value_at(const MplPicture *picture, const float *values, int32_t cell)
{
    int64_t pe = picture->samples[cell];
    return mpl_is_active(pe) && isfinite(values[pe]) ? values[pe] : NAN;
}

static void draw_frame(MplFrame *frame, const MplPicture *picture, const float *values)
{
    int64_t cells = mpl_shape_pes(picture->cells);
    float *shown = MPL_ZEROED(float, cells), low = INFINITY, high = -INFINITY;

    for (int32_t cell = 0; cell < cells; cell++) {
        shown[cell] = value_at(picture, values, cell);
        low = shown[cell] < low ? shown[cell] : low;
        high = shown[cell] > high ? shown[cell] : high;
    }
    frame->low = low <= high ? low : 0;
    frame->high = low <= high ? high : 0;
    double scale = low < high ? (UINT8_MAX - 1) / ((double)high - low) : 0;
    for (int32_t cell = 0; cell < cells; cell++)
        frame->cells[cell] =
            isnan(shown[cell]) ? 0 : (uint8_t)(((double)shown[cell] - low) * scale + 1.5);
    free(shown);
}

void mpl_films_add(MplFilms *films, const MplPicture *picture, const char *name,
                   const float *values)
{
    MplFilm *film = film_named(films, name);
    if (!film || film->calls++ % film->every)
        return;
    if (film->count == MPL_MOST_FRAMES) {
        film->count /= 2;
        film->every *= 2;
        for (int64_t i = 1; i < film->count; i++)
            film->frames[i] = film->frames[2 * i];
    }
    draw_frame(&film->frames[film->count++], picture, values);
}

void mpl_films_free(MplFilms *films)
{
    for (MplFilm *film = films->items; film < films->items + films->count; film++) {
        free(film->name);
        free(film->frames);
    }
}
