/* The frames that a program records of its plural variables. When a film is full, every second
   frame is dropped, and from then on half as many are kept. The last is always kept. */
#ifndef MPL_PROFILE_FILM_H
#define MPL_PROFILE_FILM_H

#include "profile/picture.h"

enum { MPL_MOST_FILMS = 4, MPL_MOST_FRAMES = 100 };

typedef struct MplFrame {
    float low, high;
    bool is_whole; /* all its values are integers */
    /* 1 to 255 stand for `low` to `high`, and 0 for an inactive PE or a value that is not finite.
     */
    uint8_t cells[MPL_PICTURE_CELLS];
} MplFrame;

typedef struct MplFilm {
    char *name;
    int64_t calls, every; /* frame i is from call i * every */
    int64_t count;
    MplFrame *frames;
    float *latest; /* by cell, from the last call; NaN for an inactive PE */
} MplFilm;

typedef struct MplFilms {
    int64_t count;
    bool has_refused; /* there was a name too many */
    MplFilm items[MPL_MOST_FILMS];
} MplFilms;

void mpl_films_add(MplFilms *films, const MplPicture *picture, const char *name,
                   const float *values);
void mpl_films_free(MplFilms *films);

/* Makes a frame of the last call. */
void mpl_film_draw(const MplFilm *film, const MplPicture *picture, MplFrame *frame);

#endif
