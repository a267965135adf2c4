export void cannon_row(const uniform float a[], const uniform float b[], uniform float sum[],
                       uniform int n, uniform int pitch, uniform int y)
{
    foreach (x = 0 ... n)
        sum[x] = 0;
    for (uniform int step = 0; step < n; step++) {
        const uniform float *uniform b_row = b + ((y + step) & (n - 1)) * pitch;
        foreach (x = 0 ... n)
            sum[x] += a[x + step] * b_row[x];
    }
}
