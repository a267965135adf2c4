static plural int total = 100;

visible void deposit(plural int v) { total += v; }
visible plural int balance(void) { return total; }

visible void scale(plural double *v, int k, double by)
{
    for (int i = 0; i < k; i++)
        v[i] *= by;
}

visible plural int divide(plural int *count, plural int by)
{
    ++*count;
    return 60 / by;
}

visible int corner(int row) { return proc[row][0].total; }
visible plural int share(plural int v, int whole, int ways) { return v + whole / ways; }
