// What is counted for each kind of statement, and that no option changes it.
// RUN: env MPL_PROFILE=%t.slow %mplc run --profile -O0 -g --shape=8x8 %s
// RUN: %profiled MPL_SHAPE=8x8 %mplc run --profile %s
// RUN: %counts %s
// RUN: cmp %t.json %t.slow.json

typedef struct {
    int word[6];
} Block;

plural int global, row[8];
plural Block block;
int table[100], three = 3;

static plural int twice(plural int x)
{
    return x + x; //= 3 add i32 50%
}

static void arithmetic(plural int i, plural float x, plural double d, plural long long wide, int k)
{
    i = i + 1 - k;      //= 2 add i32 100%
    i = i * i / k % 7;  //= 1 multiply i32 100%, 2 divide i32 100%
    i = ~i << k & 5;    //= 3 logic i32 100%
    x = x * x + 1;      //= 1 multiply f32 100%, 1 add f32 100%
    d = d / x;          //= 1 divide f64 100%, 1 convert f64 100%
    i = x < k;          //= 1 compare f32 100%, 1 convert f32
    wide *= wide;       //= 1 multiply i64 100%
    i = (plural long)i * k; //= 1 multiply i32 100%
    k = k * k + 1;      //= 1 multiply i32, 1 add i32
    plural int unset;   //=
}

static void memory(plural int i, plural int *p, int k)
{
    plural int local[8];
    global = *p;         //= 1 load i32 100%, 1 store i32 100%
    local[k] = row[k];   //= 2 add i32, 1 load i32 100%, 1 local store i32 100%
    row[i] = local[i];   //= 2 add i32 100%, 1 indexed load i32 100%, 1 indexed store i32 100%
    plural Block copy = block; //= 6 load i32 100%, 6 local store i32 100%
    i = table[i];        //= 1 add i32 100%, 1 table i32 rounds=8 100%
    three++;             //= 1 load i32, 1 add i32, 1 store i32
}

static void control(plural int i)
{
    if (iproc < 16) //= 1 compare i32 100%, 1 branch 100%
        i += 2;     //= 1 add i32 25%
    else
        i *= 2; //= 1 multiply i32 75%
    if (iproc < 0)
        i++; //=
    for (int n = 0; n < 3; n++) //= 4 compare i32, 4 branch, 3 add i32
        if (ixproc & 1)
            i = twice(i); //= 3 call
    i = ixproc;
    while (i > 0) //= 8 compare i32 56.25%, 8 branch 56.25%
        i--;      //= 7 add i32 50%
    for (int n = 0;; n++) { //= 7 add i32
        if (ixproc == n)
            break;
        if (iyproc & 1)
            continue;
        all i++; //= 7 add i32 100%
        i++;     //= 7 add i32 25%
    }
    int k = 0;
    goto inside;
    while (k < 2) { //= 2 compare i32, 2 branch
        i--;        //= 1 add i32 100%
    inside:
        k++; //= 2 add i32
    }
}

static void networks(plural int i, plural char c, plural double d, int far)
{
    i = xnetN[1].i;         //= 1 xnet i32 distance=1 100%
    c = xnetSE[far].c;      //= 1 xnet i8 distance=5d 100%
    d = xnetpW[-2].d;       //= 1 xnetp i64 distance=2 100%
    i = xnetE[1000].(i + i); //= 1 xnet i32 distance=8 100%, 1 add i32 100%
    xnetS[1].i += 1;        //= 2 xnet i32 distance=1 100%, 1 add i32 100%
    if (ixproc == 0)
        xnetcE[8].i = i;    //= 1 xnetc i32 distance=8 12.5%
    plural Block b = xnetE[1].block; //= 1 xnet i192 distance=1 100%, 6 load i32 100%, 6 local store i32 100%
    i = router[iproc].i;    //= 1 router i32 rounds=16 100%
    router[0].c = c;        //= 1 router i8 rounds=64 jammed=48 100%
    far = proc[1][2].i;     //= 1 proc i32
}

static void library(plural int i, plural float x, plural double d)
{
    globalor(i);               //= 1 globalor i32 100%
    reduceMaxd(d);             //= 1 reduce f64 100%
    scanAdd32(i, 0);           //= 1 scan i32 100%
    enumerate();               //= 1 scan i32 100%
    rankf(x);                  //= 1 sort f32 100%
    sendwithAddd(d, 5);        //= 1 add f64 100%, 1 router i64 rounds=64 jammed=48 100%
    connected(i);              //= 1 connect 100%
    ss_xfetch(0, -3, row, &block, 24); //= 1 load i192 100%, 1 xnet i192 distance=3 100%, 1 store i192 100%
    ss_rsend(iproc, row, &block, 8);   //= 1 load i64 100%, 1 router i64 rounds=16 100%, 1 store i64 100%
    p_memcpy(row, &block, ixproc);     //= 1 load i56 100%, 1 store i56 100%
    fp_sqrt(x);                //= 1 sqrt f32 100%
    p_atan2(d, p_log10(d));    //= 2 maths f64 100%
    p_random();                //= 1 random i32 100%
    p_strlen("");              //= 1 indexed load i128 100%
    p_printf("");              //= 1 io 100%
    p_free(p_malloc(4));       //= 2 allocate 100%
}

int main(void)
{
    arithmetic(1, 2, 3, 4, 5); //= 1 call
    memory(ixproc, &global, 2);
    control(1);
    networks(1, 2, 3, 5);
    library(1, 2, 3);
}
