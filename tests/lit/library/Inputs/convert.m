/* Usage: convert IN CHANNELS GAIN OUT BITS. Prints the pixels of IN, and saves them times GAIN. */
#include <mpl/image.h>
#include <stdio.h>
#include <stdlib.h>

static void require(int status)
{
    if (status != 0) {
        fprintf(stderr, "%s\n", mpl_image_error());
        exit(1);
    }
}

void mpl_choose_shape(int argc, char **argv, int *width, int *height)
{
    if (!getenv("MPL_SHAPE"))
        require(mpl_image_size(argv[1], width, height));
}

int main(int argc, char **argv)
{
    plural float pixel[4];
    int channels = atoi(argv[2]);

    if (iproc == 0)
        require(mpl_image_load(argv[1], pixel, channels));
    for (int p = 0; p < nproc; p++)
        for (int i = 0; i < channels; i++)
            printf("%.9g\n", proc[p].pixel[i]);
    for (int i = 0; i < channels; i++)
        pixel[i] *= (float)atof(argv[3]);
    if (iproc == 0)
        require(mpl_image_save(argv[4], pixel, channels, atoi(argv[5])));
}
