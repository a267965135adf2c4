// The QCD sample's solver alone, which is the work that the Connection Machine's figures are for.
// docs/profile.md gives its share of communication, and the figures of the models.
// RUN: %profiled %mplc run --profile -O0 %s
// RUN: %python %S/Inputs/manual.py %t.json %root/docs/profile.md
#include "../../../samples/qcd/quark.m"

void mpl_choose_shape(int argc, char **argv, int *width, int *height)
{
    mpl_news_shape(AXES, (int[]){8, 8, 8, 8}, width, height);
}

int main(void)
{
    static plural Gauge u;
    plural Spinor source = {0}, quark;
    MplNews grid;

    mpl_news_init(&grid, AXES, (int[]){8, 8, 8, 8});
    for (int mu = 0; mu < AXES; mu++)
        for (int i = 0; i < 3; i++)
            u.link[mu].row[i].c[i].re = 1;
    proc[0].source.spin[0].c[0].re = 1;
    return quark_solve(&grid, &u, 0.1, &quark, &source, 1e-6) < 0;
}
