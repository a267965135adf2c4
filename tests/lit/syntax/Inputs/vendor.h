/* A system header that knows nothing of MPL, and uses what mplc lacks. */
struct proc {
    int all, plural, visible;
    struct proc *router;
};
static inline int total(const struct proc *proc)
{
    int all = proc->all;
    return all + proc->plural;
}
#define ALL_OF(p) ((p)->all)

typedef float quad __attribute__((vector_size(16)));
_Complex double rotate(_Complex double);
extern _Atomic int counter;
static inline unsigned __int128 widen(unsigned long x)
{
    return (unsigned __int128)x * x;
}
static inline unsigned long high(unsigned long x)
{
    return widen(x) >> 64;
}
static inline void fence(void)
{
    __asm__ __volatile__("mfence" : : : "memory");
}
static inline int jump(void)
{
    void *to = &&end;
    goto *to;
end:
    return 0;
}
int elsewhere(void) __attribute__((ms_abi));
