#include "profile/film.h"

#include "array/active.h"
#include "host/zeroed.h"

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
                                           .frames = MPL_ZEROED(MplFrame, MPL_MOST_FRAMES),
                                           .latest = MPL_ZEROED(float, MPL_PICTURE_CELLS)};
    return &films->items[films->count++];
}

/* Any call may be the last, so this is all that most of them do. */
static void keep_latest(float *restrict latest, const MplPicture *picture, const float *values)
{
    int64_t cells = mpl_shape_pes(picture->cells);
    bool is_full = mpl_machine()->active == MPL_EVERYONE;
    if (is_full && cells == mpl_machine()->nproc) {
        memcpy(latest, values, cells * sizeof *latest);
        return;
    }
    const uint64_t *active = mpl_active_set();
    for (int64_t cell = 0; cell < cells; cell++) {
        int64_t pe = picture->samples[cell];
        latest[cell] = is_full || mpl_set_has(active, pe) ? values[pe] : NAN;
    }
}

void mpl_film_draw(const MplFilm *film, const MplPicture *picture, MplFrame *frame)
{
    int64_t cells = mpl_shape_pes(picture->cells);
    const float *values = film->latest;
    float low = INFINITY, high = -INFINITY;

    frame->is_whole = true;
    for (int64_t cell = 0; cell < cells; cell++) {
        if (!isfinite(values[cell]))
            continue;
        low = values[cell] < low ? values[cell] : low;
        high = values[cell] > high ? values[cell] : high;
        frame->is_whole = frame->is_whole && values[cell] == truncf(values[cell]);
    }
    frame->low = low <= high ? low : 0;
    frame->high = low <= high ? high : 0;
    double scale = low < high ? (UINT8_MAX - 1) / ((double)high - low) : 0;
    for (int64_t cell = 0; cell < cells; cell++)
        frame->cells[cell] =
            isfinite(values[cell]) ? (uint8_t)(((double)values[cell] - low) * scale + 1.5) : 0;
}

void mpl_films_add(MplFilms *films, const MplPicture *picture, const char *name,
                   const float *values)
{
    MplFilm *film = film_named(films, name);
    if (!film)
        return;
    keep_latest(film->latest, picture, values);
    if (film->calls++ % film->every)
        return;
    if (film->count == MPL_MOST_FRAMES) {
        film->count /= 2;
        film->every *= 2;
        for (int64_t i = 1; i < film->count; i++)
            film->frames[i] = film->frames[2 * i];
    }
    mpl_film_draw(film, picture, &film->frames[film->count++]);
}

void mpl_films_free(MplFilms *films)
{
    for (MplFilm *film = films->items; film < films->items + films->count; film++) {
        free(film->name);
        free(film->frames);
        free(film->latest);
    }
}
